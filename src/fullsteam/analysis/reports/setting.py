"""What every report says of how its games were played, and the words that they share."""

import shlex
import textwrap
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from msgspec import to_builtins

from fullsteam.analysis.previews import percent
from fullsteam.analysis.reports.layout import Report, Section
from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.estimates import Estimate
from fullsteam.analysis.simulation.records import Played, Triggered
from fullsteam.analysis.simulation.tally import Standing
from fullsteam.engine.house_wording import meaning
from fullsteam.engine.wording import listed
from fullsteam.files.fields import spelled, switches

NEVER_ENDED = "The game did not end."


class Setting:
    """A fixture, and the words after `fullsteam play` that load its game."""

    def __init__(self, fixture: Fixture, loaded_by: Sequence[str]) -> None:
        self.game = fixture.game
        self.bots = fixture.bots
        self.sides: dict[str, str] = {side.id: side.title for side in self.game.scenario.sides}
        usual = self.game.rules.bot_names()[0]
        others = [f"--bot={seat}={bot}" for seat, bot in self.bots.items() if bot != usual]
        self.replay = shlex.join(["fullsteam", "play", *loaded_by, "--bots", "all", *others])

    def side(self, side_id: str) -> str:
        return self.sides.get(side_id, side_id or "Run by the rules")

    def rulings(self) -> dict[str, str]:
        """The value of every switch, and of every other option that was changed."""
        options = self.game.options
        paths = dict.fromkeys([*(field.name for field in switches(options)), *options.changed])
        stored = to_builtins(options)
        found = {path: spelled(reduce(_entry, path.split("."), stored)) for path in paths}
        if "triggers" in found:
            found["triggers"] = ", ".join(trigger.title for trigger in options.triggers)
        for name, condition in options.conditions.items():
            found[f"conditions.{name}"] = meaning(self.game.rules.latitude, condition)
        return found

    def report(
        self, kind: str, finding: str, warnings: Iterable[str | None], method: str, *parts: Section
    ) -> Report:
        bots = set(self.bots.values())
        seated = [f"{bot} for {seat}" for seat, bot in self.bots.items()]
        who = listed(seated) if len(bots) > 1 else f"{bots.pop()} in every seat"
        return Report(
            f"{self.game.scenario.title}: {kind}",
            finding,
            [warning for warning in warnings if warning],
            f"{method} These figures come from bots ({who}) under the rules of "
            f"{self.game.rules.title}. People will play differently.",
            list(self.sides),
            [part for part in (*parts, self._rulings()) if part.rows or part.chart],
        )

    def _rulings(self) -> Section:
        options = self.game.options
        questions = {field.name: field.about for field in switches(options)}
        rows: list[tuple[str, ...]] = [
            (path, _in_lines(value, path in options.changed), questions.get(path, ""))
            for path, value in self.rulings().items()
        ]
        return Section("Rulings in force", header=("Option", "Value", "Decides"), rows=rows)


def _in_lines(value: str, changed: bool) -> str:
    return textwrap.fill(f"{value} (changed)" if changed else value, 60)


def _entry(table: Any, key: str) -> Any:
    return table.get(key) if isinstance(table, dict) else None


def interval(share: Estimate) -> str:
    return f"{percent(share.low)} to {percent(share.high)}"


def with_interval(share: Estimate) -> str:
    return f"{percent(share.value)} ({interval(share)})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def average(turns: float | None) -> str:
    return "" if turns is None else f"{turns:.1f}"


def unfinished(standings: Iterable[Standing]) -> str | None:
    games = sum(standing.errors + standing.timeouts for standing in standings)
    if not games:
        return None
    return f"{counted(games, 'game')} raised an error or did not end, and nobody won them."


def how_often(triggers: Iterable[tuple[str, Triggered, int]]) -> Section:
    """Each trigger, with any words to go before its title, and the games that were played."""
    rows: list[tuple[str, ...]] = [
        (before + each.title, percent(each.games / games), f"{each.times / games:.2f}")
        for before, each, games in triggers
        if games
    ]
    note = (
        "How often each of your triggers took effect. One that never did may be testing too much."
    )
    return Section("Your house rules", note, ("Trigger", "In games", "Times a game"), rows)


def fault(game: Played) -> tuple[str, str, str]:
    return str(game.seed), str(game.turns), game.error or NEVER_ENDED
