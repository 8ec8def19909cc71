"""Options, laid one over another: stock figures, the scenario, house rules, then `--set`."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final

from msgspec import structs, to_builtins

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options
from fullsteam.engine.schema import Place
from fullsteam.files.document import Document
from fullsteam.files.reader import Reader
from fullsteam.files.registry import find_ruleset

FORMAT: Final = 1
HEADER: Final = ("format", "ruleset")

_stock: dict[Path, Options] = {}


def stock_options(rules: AnyRuleSet) -> Options:
    if rules.folder not in _stock:
        content: dict[str, Any] = {}
        for path in sorted((rules.folder / "data").glob("*.toml")):
            content |= Document.open(path).content
        document = Document(f"the data of {rules.name}", content)
        _stock[rules.folder] = _read(document, content, rules.options, None, ())
    return _stock[rules.folder]


def ruleset_of(document: Document, expected: AnyRuleSet | None = None) -> AnyRuleSet:
    """The rule set that a file is for, refusing one written for another or for a later version."""
    version, name = document.get("format"), document.get("ruleset")
    if version is not None and str(version) != str(FORMAT):
        cause = f"is {quoted(version)}, and this version of Full Steam reads format {FORMAT}."
        document.refuse([(("format",), cause)])
    if name is None and expected:
        return expected
    try:
        if name is None:
            raise BadInput('is missing. Begin the file with a line such as ruleset = "pulp".')
        rules = find_ruleset(str(name))
        if expected and rules.name != expected.name:
            raise BadInput(f"this file is for {rules.name}, and the game is {expected.name}.")
    except BadInput as error:
        raise document.error([(("ruleset",), str(error))]) from None
    return rules


def amend(options: Options, document: Document, raw: object, place: Place = ()) -> Options:
    """`options` with `raw` laid over them, and a note of which were changed."""
    return noting_changes(options, _read(document, raw, type(options), options, place))


def with_house_rules(
    rules: AnyRuleSet,
    options: Options,
    house_rules: Iterable[Path | str] = (),
    settings: Iterable[str] = (),
) -> Options:
    for path in house_rules:
        document = Document.open(Path(path))
        ruleset_of(document, rules)
        options = amend(options, document, document.without(*HEADER))
    for setting in settings:
        document = Document.of_settings("--set", [setting])
        options = amend(options, document, document.content)
    return options


def noting_changes(before: Options, after: Options) -> Options:
    paths = (path for path, _, _ in differences(to_builtins(before), to_builtins(after)))
    return structs.replace(after, changed=tuple(dict.fromkeys([*before.changed, *paths])))


def differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each dotted path at which two plain values differ, with the old and the new."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif old != new:
        yield path, old, new


def _read(
    document: Document, raw: object, kind: type[Options], base: Options | None, place: Place
) -> Options:
    reader = Reader()
    options = reader.read(raw, kind, base, place)
    document.refuse(reader.problems(None if options is base else options))
    document.refuse(((*place, *where), cause) for where, cause in options.problems())
    return options
