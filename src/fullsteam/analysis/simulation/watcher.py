"""Plays one game and takes notes, knowing no more of its rules than the `kind` of each event."""

from collections.abc import Mapping, Sequence
from typing import Final

from fullsteam.analysis.simulation.notebook import Career, Notebook
from fullsteam.analysis.simulation.records import Played, Result, Seated
from fullsteam.engine.context import SeenBy
from fullsteam.engine.house_rules import USER
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Outcome, Unit
from fullsteam.files.scenarios import Game
from fullsteam.play.playout import Playout

BOARDERS: Final = "boarders"  # Who are no unit, and so have no type.


class Chair:
    """Counts the turns in which a seat had something to decide, and those in which it saw action."""

    def __init__(self) -> None:
        self._last_asked = self._last_decided = self._last_fought = 0
        self._deciding = self._fighting = self._first_fight = 0

    def ask(self, turn: int, prompt: Prompt) -> None:
        self._last_asked = turn
        if turn != self._last_decided and not prompt.routine:
            self._last_decided = turn
            self._deciding += 1

    def fight(self, turn: int) -> None:
        if turn != self._last_fought:
            self._last_fought = turn
            self._fighting += 1
            self._first_fight = self._first_fight or turn

    def after(self, turns: int) -> Seated:
        out_early = 3 * (turns - self._last_asked) >= turns
        first_fight = self._first_fight or turns + 1
        return Seated(out_early, turns - self._deciding, turns - self._fighting, first_fight)


class Watcher(Playout):
    def __init__(self, game: Game, bots: Mapping[str, str], seed: int, notebook: Notebook) -> None:
        self._notebook = notebook
        self._chairs = {seat: Chair() for seat in bots}
        # By identity: a hidden animal gets a new id when it is seen, and a spent bomb's is reused.
        self._careers: dict[int, Career] = {}
        self._first_shot: int | None = None
        self._applied: set[str] = set()
        self._triggered: list[str] = []
        self.turn = 1
        """The turn of the latest step: the state's may be one ahead when the game ends."""
        super().__init__(game, bots, seed)
        for unit in self.state.in_play():
            self._career(unit).starter = unit.id if unit.seat else ""

    def watch(self) -> Played:
        """Play the game. What its units did goes in the notebook only if it comes to an end."""
        outcome = self.play()
        if outcome is None:
            return Played(self.seed, "timeout", self.turn)
        self._note_positions()
        for career in self._careers.values():
            self._notebook.add(career)
        self._notebook.add_rules(self._applied, self._triggered)
        seats = {seat: chair.after(self.turn) for seat, chair in self._chairs.items()}
        winners, scores = outcome.winners, outcome.scores
        return Played(
            self.seed, _result(outcome), self.turn, winners, scores, self._first_shot, seats
        )

    def step(self, prompts: Sequence[Prompt]) -> None:
        if self.turn != self.keys.turn:
            self._note_positions()
            self.turn = self.keys.turn
        if prompts:
            for prompt in prompts:
                self._chairs[prompt.seat].ask(self.turn, prompt)
        super().step(prompts)

    def emit(
        self, rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None, **facts: object
    ) -> None:
        kind = rule.kind
        self._applied.add(rule.slug)
        if unit is not None and kind == "attacked":
            self._note_shot(unit, facts.get("target"))
        elif unit is not None and kind == "lost":
            self._note_loss(unit, rule, facts.get("by"), captured=bool(facts.get("captured")))
        elif "deeds" in facts and rule.origin == USER:
            self._triggered.append(rule.slug)

    def _career(self, unit: Unit) -> Career:
        career = self._careers.get(id(unit))
        if career is None:
            own: Unit = self.state.units.get(unit.id, unit)  # One of its crew may act in its name.
            career = self._careers.setdefault(id(own), Career(own))
        return career

    def _note_shot(self, unit: Unit, target: object) -> None:
        self._career(unit).attacks += 1
        if self._first_shot is None:
            self._first_shot = self.turn
        self._note_action(unit.seat)
        self._note_action(getattr(target, "seat", ""))

    def _note_action(self, seat: str) -> None:
        if (chair := self._chairs.get(seat)) is not None:
            chair.fight(self.turn)

    def _note_loss(self, unit: Unit, rule: Rule, by: object, captured: bool) -> None:
        victim = self._career(unit)
        if victim.fate is not None:  # Captured, and now destroyed as well.
            return
        units = self.state.units
        culprit = self._career(units[by]) if isinstance(by, str) and by in units else None
        if culprit is not None and culprit.side != victim.side:
            culprit.kills += 1
        how = unit.gone or ("captured" if captured else "put out of action")
        victim.fate = how, rule.slug, culprit.type if culprit else BOARDERS if captured else ""
        victim.fell_in = self._notebook.grid.square(unit.x, unit.y)

    def _note_positions(self) -> None:
        for unit in self.state.in_play():
            self._career(unit).squares.append(self._notebook.grid.square(unit.x, unit.y))


def _result(outcome: Outcome) -> Result:
    return "win" if outcome.winners else "loss" if outcome.lost else "draw"
