"""Plays one game and takes notes, knowing no more of its rules than what each event `counts` as."""

from collections.abc import Mapping, Sequence
from typing import Final

from fullsteam.analysis.simulation.records import Fate, Force, Played, Result, Seated, Sightings
from fullsteam.engine.context import SeenBy
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Outcome, Unit
from fullsteam.files.scenarios import Game
from fullsteam.play.playout import Playout

SQUARES: Final = 36  # Along the longer edge of the table.


class Grid:
    """The table in squares, numbered row by row from the top left."""

    def __init__(self, width: float, height: float) -> None:
        self.columns = max(1, round(SQUARES * width / max(width, height)))
        self.rows = max(1, round(SQUARES * height / max(width, height)))
        self._across = self.columns / width
        self._down = self.rows / height

    def square(self, x: float, y: float) -> int:
        """The square that a point is in, or the nearest if it is off the table."""
        column = min(max(int(x * self._across), 0), self.columns - 1)
        return min(max(int(y * self._down), 0), self.rows - 1) * self.columns + column


class Career:
    """One unit's game. It stays with the force that it began in, whoever captures it."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.force: Force = unit.side, unit.type
        self.attacks = 0
        self.kills = 0
        self.fate: Fate | None = None


class Chair:
    """The turns in which a seat had something to decide, and those in which it saw action."""

    def __init__(self) -> None:
        self.last_asked = 0
        self.deciding: set[int] = set()
        self.fighting: set[int] = set()

    def after(self, turns: int) -> Seated:
        out_early = 3 * (turns - self.last_asked) >= turns
        return Seated(out_early, turns - len(self.deciding), turns - len(self.fighting))


class Watcher(Playout):
    def __init__(self, game: Game, bots: Mapping[str, str], seed: int) -> None:
        self._grid = Grid(game.scenario.width, game.scenario.height)
        self._chairs = {seat: Chair() for seat in bots}
        self._careers: list[Career] = []
        self._by_id: dict[str, Career] = {}
        self._visits: list[tuple[str, int]] = []
        self._falls: list[int] = []
        self._first_shot: int | None = None
        self.turn = 1
        """The turn of the latest step: the state's may be one ahead when the game ends."""
        super().__init__(game, bots, seed)
        for unit in self.state.in_play():
            self._career(unit)

    def watch(self, sightings: Sightings) -> Played:
        """Play the game, and add what its units did to `sightings` if it comes to an end."""
        outcome = self.play()
        if outcome is None:
            return Played(self.seed, "timeout", self.turn)
        if self.state.turn == self.turn:
            self._note_positions()
        self._hand_in(sightings)
        seats = {seat: chair.after(self.turn) for seat, chair in self._chairs.items()}
        winners, scores = outcome.winners, outcome.scores
        return Played(
            self.seed, _result(outcome), self.turn, winners, scores, self._first_shot, seats
        )

    def step(self, prompts: Sequence[Prompt]) -> None:
        self.turn = self.state.turn
        for prompt in prompts:
            chair = self._chairs[prompt.seat]
            chair.last_asked = self.turn
            if not prompt.routine:
                chair.deciding.add(self.turn)
        super().step(prompts)
        if self.state.turn != self.turn:
            self._note_positions()

    def emit(
        self, rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None, **facts: object
    ) -> None:
        if unit is None or not rule.counts:
            return
        if rule.counts == "shot":
            self._note_shot(unit, facts.get("target"))
        else:
            self._note_loss(unit, rule, facts.get("by"))

    def _career(self, unit: Unit) -> Career:
        career = self._by_id.get(unit.id)
        if career is None or career.unit is not unit:  # The id of a spent bomb may be used again.
            career = self._by_id[unit.id] = Career(unit)
            self._careers.append(career)
        return career

    def _note_shot(self, unit: Unit, target: object) -> None:
        self._career(unit).attacks += 1
        if self._first_shot is None:
            self._first_shot = self.turn
        for party in (unit, target):
            if isinstance(party, Unit) and party.seat in self._chairs:
                self._chairs[party.seat].fighting.add(self.turn)

    def _note_loss(self, unit: Unit, rule: Rule, by: object) -> None:
        victim = self._career(unit)
        if victim.fate is not None:  # Captured, and now destroyed as well.
            return
        culprit = self._by_id.get(by) if isinstance(by, str) else None
        if culprit is not None and culprit.force[0] != victim.force[0]:
            culprit.kills += 1
        victim.fate = Fate(unit.gone or "taken", rule.slug, culprit.force[1] if culprit else "")
        self._falls.append(self._grid.square(unit.x, unit.y))

    def _note_positions(self) -> None:
        for unit in self.state.in_play():
            side = self._career(unit).force[0]
            self._visits.append((side, self._grid.square(unit.x, unit.y)))

    def _hand_in(self, sightings: Sightings) -> None:
        for career in self._careers:
            force = career.force
            sightings.fielded[force] += 1
            sightings.attacks[force] += career.attacks
            sightings.kills[force] += career.kills
            if career.fate is not None:
                sightings.fates[force, career.fate] += 1
        sightings.visits.update(self._visits)
        sightings.falls.update(self._falls)


def _result(outcome: Outcome) -> Result:
    return "win" if outcome.winners else "loss" if outcome.lost else "draw"
