"""Stock entries that an earlier release lacked, and whose names its users may have taken."""

from typing import Any

from msgspec import structs

from fullsteam.engine.quantities import id_from
from fullsteam.engine.scenario import Options
from fullsteam.files.document import key_name


def making_way(stock: Options, options: Options, raw: object) -> Options:
    """`options` without any latecomer whose name `raw` gives to a whole thing of its own."""
    for section, name in stock.latecomers:
        entries, usual = getattr(options, section), getattr(stock, section)[name]
        written = {each: _entry(raw, each, name) for each in stock.named_alike}
        if not any(written.values()) or entries.get(name) != usual:
            continue
        needed = {field.name for field in structs.fields(usual) if field.required}
        if needed <= {*map(key_name, written.pop(section))} or any(written.values()):
            others = {key: entry for key, entry in entries.items() if key != name}
            options = structs.replace(options, **{section: others})
    return options


def lacking(kind: type[Options], stored: dict[str, Any]) -> list[tuple[str, str]]:
    """The latecomers whose names are still free in a save's options."""
    return [
        (section, name)
        for section, name in kind.latecomers
        if not any(name in stored[each] for each in kind.named_alike)
    ]


def _entry(raw: object, section: str, name: str) -> dict[str, Any]:
    for key, entries in _tables(raw):
        for given, entry in _tables(entries) if key_name(key) == section else ():
            if id_from(given) == name:
                return entry
    return {}


def _tables(raw: object) -> list[tuple[str, dict[str, Any]]]:
    pairs = raw.items() if isinstance(raw, dict) else ()
    return [(key, value) for key, value in pairs if isinstance(value, dict)]
