"""Options, laid one over another: stock figures, the scenario, house rules, then `--set`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, Final

from msgspec import structs, to_builtins

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, look_up, quoted
from fullsteam.engine.house_checks import house_problems
from fullsteam.engine.house_rules import joined
from fullsteam.engine.quantities import id_from
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options
from fullsteam.engine.schema import Place, Problem
from fullsteam.files.document import Document, key_name
from fullsteam.files.fields import spelled
from fullsteam.files.latecomers import making_way
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.review import Review

FORMAT: Final = 1
HEADER: Final = ("format", "ruleset")
OWN_RULES: Final = ("conditions", "triggers")  # Which have a chapter of the rulebook to themselves.

HouseRules = Iterable[Path | str | Document]

_stock: dict[Path, Options] = {}


def stock_files(rules: AnyRuleSet) -> list[Path]:
    return sorted((rules.folder / "data").glob("*.toml"))


def stock_options(rules: AnyRuleSet) -> Options:
    if rules.folder not in _stock:
        content: dict[str, Any] = {}
        for path in stock_files(rules):
            content |= Document.open(path, "utf-8").content
        document = Document(f"the data of {rules.name}", content)
        with Review.within(None) as review:
            options = review.read(document, content, rules.options, lambda new: new.problems())
        assert options is not None
        _stock[rules.folder] = options
    return _stock[rules.folder]


def stock_house_rules(rules: AnyRuleSet) -> dict[str, Path]:
    """The examples that come with a rule set, by their ids."""
    paths = sorted((rules.folder / "house-rules").glob("*.toml"))
    return {f"{rules.name}/{path.stem}": path for path in paths}


def is_example(name: Path | str) -> bool:
    given = Path(name).as_posix().lower()
    ruleset = given.partition("/")[0]
    return ruleset in ruleset_names() and given in stock_house_rules(find_ruleset(ruleset))


def open_house_rules(name: Path | str) -> Document:
    """A file, or one of the examples."""
    given = Path(name).as_posix().lower()
    ruleset = given.partition("/")[0]
    if ruleset in ruleset_names() and not Path(name).suffix and not Path(name).exists():
        return Document.open(look_up("example", given, stock_house_rules(find_ruleset(ruleset))))
    return Document.open(Path(name))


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


def amend(
    rules: AnyRuleSet,
    options: Options,
    document: Document,
    raw: object,
    place: Place = (),
    review: Review | None = None,
) -> Options:
    """`options` with `raw` laid over them, and a note of which were changed.

    A list of triggers adds to those that there are, where any other list replaces the old.
    """
    keys = raw.items() if isinstance(raw, dict) else ()
    adds = any(key_name(key) == "triggers" and isinstance(value, list) for key, value in keys)
    earlier = options.triggers if adds else ()
    base = structs.replace(options, triggers=()) if earlier else options
    if base.latecomers:
        base = making_way(stock_options(rules), base, raw)

    def judge(new: Options) -> Iterator[Problem]:
        return chain(new.problems(), house_problems(rules, new, earlier))

    with Review.within(review) as reviewing:
        amended = reviewing.read(document, raw, type(options), judge, base=base, place=place)
    if amended is None:
        return options
    if len(triggers := joined(earlier, amended.triggers)) > limits.OWN_RULES:
        document.refuse(
            [((*place, "triggers"), f"are past the limit of {limits.OWN_RULES} in all.")]
        )
    return noting_changes(options, structs.replace(amended, triggers=triggers))


def options_in(rules: AnyRuleSet, document: Document) -> Options:
    """The stock options, under a file's own `[options]`."""
    return amend(rules, stock_options(rules), document, document.get("options") or {}, ("options",))


def with_house_rules(
    rules: AnyRuleSet,
    options: Options,
    house_rules: HouseRules = (),
    settings: Iterable[str] = (),
    review: Review | None = None,
) -> Options:
    with Review.within(review) as reviewing:
        for file in house_rules:
            with reviewing.going_on():
                document = file if isinstance(file, Document) else open_house_rules(file)
                ruleset_of(document, rules)
                options = amend(
                    rules,
                    options,
                    document,
                    document.without(*HEADER, "title", "options"),
                    (),
                    reviewing,
                )
                if (headed := document.get("options")) is not None:  # As in a scenario.
                    options = amend(rules, options, document, headed, ("options",), reviewing)
        for setting in settings:
            with reviewing.going_on():
                document = Document.of_settings("--set", [setting])
                options = amend(rules, options, document, document.content, (), reviewing)
    return options


def sound_house_rules(rules: AnyRuleSet, document: Document) -> tuple[Options, list[str]]:
    """The stock options under as much of a file as is sound, and what is wrong with the rest."""
    review = Review()
    return with_house_rules(rules, stock_options(rules), [document], review=review), review.messages


def against_stock(rules: AnyRuleSet, options: Options) -> Options:
    """`options`, noted as changed just where they differ from stock, however they came to."""
    stock = stock_options(rules)
    return noting_changes(stock, structs.replace(options, changed=())) if options.changed else stock


def changes(rules: AnyRuleSet, options: Options) -> list[tuple[str, str, str]]:
    """Each figure that a user has changed or added: its key, its stock value and theirs, in words."""
    found = differences(
        *(_rows_as_text(to_builtins(each)) for each in (stock_options(rules), options))
    )
    # A save may also differ from stock figures that have been corrected since it began.
    theirs = {path.partition(".")[0] for path in options.changed} - {*OWN_RULES}
    return [
        (path, spelled(old), "added" if old is None and isinstance(new, dict) else spelled(new))
        for path, old, new in found
        if path.partition(".")[0] in theirs
    ]


def _rows_as_text(value: Any) -> Any:
    """A table of rows changes as a whole, since one row's label bears on the next."""
    if not isinstance(value, dict):
        return value
    if value and all(key.lstrip("-")[:1].isdigit() for key in value):
        return ", ".join(f"{label} {spelled(result)}" for label, result in value.items())
    return {key: _rows_as_text(inner) for key, inner in value.items()}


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


def overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Two sets of house rules as one. A table of rows is one whole, and its keys are numbers."""
    merged = dict(under)
    for key, value in over.items():
        is_table = isinstance(value, dict) and isinstance(under.get(key), dict)
        deeper = is_table and not any(name[:1].isdigit() for name in value)
        merged[key] = overlaid(under[key], value) if deeper else value
    if "triggers" in under and "triggers" in over:
        every = [*under["triggers"], *over["triggers"]]
        merged["triggers"] = list({id_from(each["title"]): each for each in every}.values())
    return merged
