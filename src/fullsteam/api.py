"""The functions of the public API that need no game in progress."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fullsteam.analysis.odds import Odds, odds_of
from fullsteam.files.document import Document
from fullsteam.files.fields import spelled
from fullsteam.files.scenarios import mapless_game, stock_scenarios
from fullsteam.play.rulings import Case, Resolved


def scenarios() -> dict[str, str]:
    """The title of each stock scenario, by its id."""
    return {name: Document.open(path).get("title") for name, path in stock_scenarios().items()}


def odds(
    ruleset: str,
    procedure: str,
    keys: Mapping[str, object] | None = None,
    *,
    house_rules: Iterable[Path | str] = (),
    settings: Iterable[str] = (),
) -> Odds[Any]:
    """The exact chance of every result of a procedure."""
    return odds_of(Case.of(mapless_game(ruleset, house_rules, settings), procedure, _words(keys)))


def resolve(
    ruleset: str,
    procedure: str,
    keys: Mapping[str, object] | None = None,
    *,
    dice: str | None = None,
    seed: int | None = None,
    house_rules: Iterable[Path | str] = (),
    settings: Iterable[str] = (),
) -> Resolved:
    """Run a procedure once: with the faces in `dice`, from a seed, or by chance."""
    case = Case.of(mapless_game(ruleset, house_rules, settings), procedure, _words(keys))
    return case.resolve(dice, seed)


def _words(keys: Mapping[str, object] | None) -> list[str]:
    return [f"{key}={spelled(value)}" for key, value in (keys or {}).items()]
