"""Scenarios, stock or a user's own, loaded with the options they are to be played under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options, Scenario
from fullsteam.files.budgets import overspending
from fullsteam.files.document import Document
from fullsteam.files.options import (
    HEADER,
    HouseRules,
    against_stock,
    amend,
    ruleset_of,
    stock_options,
    with_house_rules,
)
from fullsteam.files.pictures import Picture
from fullsteam.files.positions import point_out_unplaced
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.review import Review


@dataclass(frozen=True)
class Game:
    """All that is needed to start playing, but for a seed and players."""

    rules: AnyRuleSet
    scenario: Scenario[Any, Any]
    options: Options
    picture: Picture | None = None

    def setup(self, ctx: Context) -> Any:
        return self.rules.setup(self.scenario, self.options, ctx)


def stock_scenarios(rules: AnyRuleSet | None = None) -> dict[str, Path]:
    """The file of each scenario that comes with one rule set, or with any, by its id."""
    return {
        f"{each.name}/{path.stem}": path
        for each in ([rules] if rules else map(find_ruleset, ruleset_names()))
        for path in sorted((each.folder / "scenarios").glob("*.toml"))
    }


def guided_games() -> dict[str, Path]:
    """The same for each rule set's first game, which teaches it."""
    paths = {name: find_ruleset(name).folder / "guide/first-game.toml" for name in ruleset_names()}
    return {f"{name}/{path.stem}": path for name, path in paths.items() if path.is_file()}


def find_scenario(name: str | Path) -> Path:
    """The file that a stock id or a path stands for."""
    ruleset = str(name).lower().partition("/")[0]
    if ruleset in ruleset_names():
        stock = stock_scenarios(find_ruleset(ruleset))
        if str(name).lower() not in stock:
            stock = guided_games()
        if str(name).lower() in stock:
            return stock[str(name).lower()]
    if Path(name).suffix or Path(name).is_file():
        return Path(name)
    raise BadInput(unknown("scenario", name, stock_scenarios()))


def open_scenario(name: str | Path, encoding: str | None = None) -> Document:
    path = find_scenario(name)
    is_stock = path != Path(name)  # Then there is nothing to guess, which is quicker.
    return Document.open(path, "utf-8" if is_stock else encoding)


def load_game(
    scenario: str | Path,
    house_rules: HouseRules = (),
    settings: Iterable[str] = (),
    *,
    encoding: str | None = None,
) -> Game:
    """Load a scenario by id or path, under house-rules files and `switch=value` settings.

    `encoding` is that of the scenario, and of its roster unless it names another.
    """
    return read_game(open_scenario(scenario, encoding), house_rules, settings)


def read_game(
    document: Document,
    house_rules: HouseRules = (),
    settings: Iterable[str] = (),
    attachments: Mapping[str, bytes] | None = None,
) -> Game:
    """Read a scenario, or refuse it with every problem in it and in the files that go with it.

    A roster or map that it names is taken from `attachments`, by file name. Failing that it is read
    from the document's folder, which an upload does not have.
    """
    from fullsteam.files.imports import WithImports  # Rulings with no map start sooner without it.

    rules = ruleset_of(document)
    options = stock_options(rules)
    with Review.within(None) as review:
        if (own := document.get("options")) is not None:
            options = amend(rules, options, document, own, ("options",), review)
        options = with_house_rules(rules, options, house_rules, settings, review)
        options = against_stock(rules, options)
        whole = WithImports(document, rules, attachments or {}, review)
        raw = whole.without(*HEADER, "options")
        scenario = review.read(
            whole, raw, rules.scenario, lambda new: new.problems(options), options=options
        )
    assert scenario is not None
    whole.refuse(overspending(rules, scenario, options))
    point_out_unplaced(whole, scenario, options)
    game = Game(rules, scenario, options, whole.picture)
    try:
        game.setup(Context())
    except BadInput as error:
        raise document.error([((), cause) for cause in error.args]) from None
    return game


def mapless_game(ruleset: str, house_rules: HouseRules = (), settings: Iterable[str] = ()) -> Game:
    """A rule set with no sides and nothing on the table: for procedures, rosters and rulebooks."""
    rules = find_ruleset(ruleset)
    options = with_house_rules(rules, stock_options(rules), house_rules, settings)
    return Game(rules, rules.scenario(title="Roster"), against_stock(rules, options))
