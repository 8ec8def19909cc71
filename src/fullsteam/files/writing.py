"""Scenario and house-rules files, written with comments for whoever is to edit them."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any, Final

import tomlkit

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.files import pictures
from fullsteam.files.document import Document
from fullsteam.files.fields import Field, describe, measure_of, switches
from fullsteam.files.options import FORMAT, stock_files, stock_options
from fullsteam.files.scenarios import Game
from fullsteam.files.values import as_written

MAP_FILE: Final = f"map{pictures.SUFFIX}"

_WIDTH: Final = 98
_ALWAYS: Final = ("title", "turns", "width", "height")


def scenario_content(game: Game, map_file: str = MAP_FILE) -> dict[str, Any]:
    """What differs from the defaults and from stock options, as plain values.

    `read_game(Document(name, content))` reads it back to an equal game. An imported roster is now
    among the units, and walls among the terrain. A picture is named as `map_file`, so attach
    `game.picture.data` under that name.
    """
    content = {"format": FORMAT, "ruleset": game.rules.name, **as_written(game.scenario)}
    if game.picture:
        size = {"width": game.picture.width, "height": game.picture.height}
        content["map"] = {"file": map_file, **size}
        content |= {"width": game.scenario.width, "height": game.scenario.height}
    if options := as_written(game.options, stock_options(game.rules)):
        content["options"] = options
    return content


def scenario_text(game: Game, map_file: str = MAP_FILE) -> str:
    """`scenario_content` as commented TOML."""
    return "\n".join(_lines(game, scenario_content(game, map_file))) + "\n"


def house_rules_text(rules: AnyRuleSet) -> str:
    """A house-rules file that changes nothing yet: every stock figure, as a comment."""
    keys, tables = [], []
    for path in stock_files(rules):
        text = Document.open(path).text
        # Keys that are in no table have to come before the first.
        first = re.search(r"\A(#.*\n|\n)*\[|^(#.*\n)*\[|\Z", text, re.M)
        assert first
        keys.append(text[: first.start()].strip())
        tables.append(text[first.start() :].strip())
    stock = "\n\n".join(part for part in (*keys, *tables) if part)
    advice = _comment(
        f"House rules for {rules.title}. Remove the # from a line to change it, and from the "
        '[heading] above it. A new entry may begin as a copy of another: like = "its-name". '
        "Use the file with --rules, after running `fullsteam check` on it."
    )
    header = [_pair("format", FORMAT), _pair("ruleset", rules.name)]
    return "\n".join([*advice, *header, "", textwrap.indent(stock, "# "), ""])


def _lines(game: Game, content: dict[str, Any]) -> Iterator[str]:
    unit = {"in": "inches", "m": "metres"}[measure_of(game.rules)]
    yield from _comment(
        f"A scenario for {game.rules.title}. Edit it, then run `fullsteam check` on it. "
        f'A bare distance is in {unit}; or write "20 cm" or "8 in". '
        "x runs right and y down, from the top left corner of the table."
    )
    yield from (_pair(key, content[key]) for key in ("format", "ruleset"))
    fields = describe(type(game.scenario), game.options)
    listed = {field.name: field.fields for field in fields if field.many and field.fields}
    for field in fields:
        if field.name in listed:
            continue
        remark = f" # {field.about}{_choices(field)}" if field.about else ""
        if field.name in content or field.name in _ALWAYS:
            value = content.get(field.name, getattr(game.scenario, field.name))
            yield _pair(field.name, value) + remark
        else:
            yield f"# {_pair(field.name, 'none' if field.default is None else field.default)}{remark}"
    yield '# roster = "forces.csv" # More units, from a CSV, XLSX or ODS file beside this one'
    if "map" in content:
        yield from _tables(("map",), content["map"])
    else:
        yield '# map = { file = "table.png", width = "6 ft" } # A picture or a Universal VTT file'
    yield from _options(game, content.get("options", {}))
    for name, keys in listed.items():
        yield f"\n# Each [[{name}]] entry may have:"
        yield from _key_list(keys, "  ")
        for entry in content.get(name, ()):
            yield f"\n[[{name}]]"
            yield from (_pair(key, value) for key, value in entry.items())


def _options(game: Game, changed: dict[str, Any]) -> Iterator[str]:
    yield ""
    yield from _comment(
        "House rules for this scenario. Remove the # from a switch to change it; "
        f"`fullsteam rules {game.rules.name}` shows every other figure."
    )
    yield "[options]"
    in_force = {switch.name: switch for switch in switches(game.options)}
    for name, switch in in_force.items():
        yield from _comment(switch.about + _choices(switch) + ".")
        yield ("" if name in changed else "# ") + _pair(name, getattr(game.options, name))
    others = {name: value for name, value in changed.items() if name not in in_force}
    yield from _tables(("options",), others, headed=True)


def _tables(path: tuple[str, ...], table: dict[str, Any], headed: bool = False) -> Iterator[str]:
    inner = {key: value for key, value in table.items() if isinstance(value, dict)}
    if not headed and (len(inner) < len(table) or not table):
        yield f"\n[{'.'.join(map(_key, path))}]"
    yield from (_pair(key, value) for key, value in table.items() if key not in inner)
    for key, value in inner.items():
        yield from _tables((*path, key), value)


def _key_list(fields: list[Field], indent: str) -> Iterator[str]:
    for field in fields:
        yield from _comment(_explained(field), indent)
        yield from _key_list(field.fields, indent + "  ")


def _explained(field: Field) -> str:
    about = field.about or ("a list" if field.many else "")
    needed = " (needed)" if field.required else ""
    return f"{field.name}{needed}" + (f": {about}" if about else "") + _choices(field)


def _choices(field: Field) -> str:
    return f": {', '.join(field.choices)}" if field.choices else ""


def _comment(text: str, indent: str = "") -> list[str]:
    first, later = f"# {indent}", f"# {indent}" + "    " * bool(indent)
    return textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()


def _pair(key: str, value: object) -> str:
    line = f"{_key(key)} = {_inline(value)}"
    if len(line) > _WIDTH and isinstance(value, str):
        folded = re.sub(r"(.{80,}? )(?=\S)", "\\1\\\\\n", _inline(value)[1:-1])
        return f'{_key(key)} = """\n{folded}"""'
    if len(line) > _WIDTH and isinstance(value, list):
        rows = [""]
        for item in map(_inline, value):
            if rows[-1] and len(rows[-1] + item) > _WIDTH - 6:
                rows.append("")
            rows[-1] += f" {item},"
        return "\n   ".join([f"{_key(key)} = [", *rows]) + "\n]"
    return line


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(k)} = {_inline(item)}' for k, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return str(tomlkit.item(int(value) if whole else value).as_string())
