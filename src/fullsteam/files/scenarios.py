"""Scenarios, stock or a user's own, loaded with the options they are to be played under."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options, Scenario
from fullsteam.files.document import Document
from fullsteam.files.options import HEADER, amend, ruleset_of, stock_options, with_house_rules
from fullsteam.files.reader import Reader
from fullsteam.files.registry import find_ruleset, ruleset_names


@dataclass(frozen=True)
class Game:
    """All that is needed to start playing, but for a seed and players."""

    rules: AnyRuleSet
    scenario: Scenario[Any, Any]
    options: Options

    def setup(self, ctx: Context) -> Any:
        return self.rules.setup(self.scenario, self.options, ctx)


def stock_scenarios(rules: AnyRuleSet | None = None) -> dict[str, Path]:
    """The file of each scenario that comes with one rule set, or with any, by its id."""
    return {
        f"{each.name}/{path.stem}": path
        for each in ([rules] if rules else map(find_ruleset, ruleset_names()))
        for path in sorted((each.folder / "scenarios").glob("*.toml"))
    }


def find_scenario(name: str | Path) -> Path:
    """The file that a stock id or a path stands for."""
    ruleset = str(name).lower().partition("/")[0]
    if ruleset in ruleset_names():
        stock = stock_scenarios(find_ruleset(ruleset))
        if str(name).lower() in stock:
            return stock[str(name).lower()]
    if Path(name).suffix or Path(name).is_file():
        return Path(name)
    raise BadInput(unknown("scenario", name, stock_scenarios()))


def load_game(
    scenario: str | Path, house_rules: Iterable[Path | str] = (), settings: Iterable[str] = ()
) -> Game:
    """Load a scenario by id or path, under house-rules files and `switch=value` settings."""
    return read_game(Document.open(find_scenario(scenario)), house_rules, settings)


def read_game(
    document: Document, house_rules: Iterable[Path | str] = (), settings: Iterable[str] = ()
) -> Game:
    rules = ruleset_of(document)
    options = stock_options(rules)
    if (own := document.get("options")) is not None:
        options = amend(options, document, own, ("options",))
    options = with_house_rules(rules, options, house_rules, settings)
    reader = Reader()
    scenario = reader.read(document.without(*HEADER, "options"), rules.scenario)
    document.refuse(reader.problems(options))
    document.refuse(scenario.problems(options))
    game = Game(rules, scenario, options)
    try:
        game.setup(Context())
    except BadInput as error:
        raise document.error([((), cause) for cause in error.args]) from None
    return game


def mapless_game(
    ruleset: str, house_rules: Iterable[Path | str] = (), settings: Iterable[str] = ()
) -> Game:
    """A rule set with no sides and nothing on the table: for procedures, rosters and rulebooks."""
    rules = find_ruleset(ruleset)
    options = with_house_rules(rules, stock_options(rules), house_rules, settings)
    return Game(rules, rules.scenario(title="Roster"), options)
