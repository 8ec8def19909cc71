"""The context that writes a journal. Subclasses say where its faces come from."""

from collections.abc import Sequence
from math import isfinite
from typing import Any, TypeGuard

from msgspec import structs

from fullsteam.engine.chance import RollKeys, seeded_faces, typed_face
from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.errors import BadInput
from fullsteam.engine.rules import Rule
from fullsteam.engine.scenario import GM
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.wording import fill, quoted_in, sentence
from fullsteam.play.journal import Entry, Rolled, is_changed, plain_kind


class Scribe(Context):
    """Rolls from the seed, and turns events into journal entries."""

    def __init__(self, seed: int, keys: RollKeys, changed: Sequence[str] = ()) -> None:
        self.seed = seed
        self.keys = keys
        self._changed = changed
        self._entries: list[Entry] = []
        self._action = 1
        self._attack: tuple[Unit, SeenBy] | None = None
        self._untold: list[tuple[Rule, Unit | None, SeenBy, Rolled]] = []

    def draw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> list[int]:
        return seeded_faces(self.seed, key, throw.count, throw.sides)

    def faces(self, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy) -> list[int]:
        key = self.keys.next(rule.slug, unit.id if unit else "")
        faces = self.draw(key, throw, rule, unit, seen_by)
        seats = [seat or GM for seat in throw.owners() or [seat_of(unit)] * throw.count]
        rolled = structs.replace(self.as_it_fell(throw, faces, seats), rule=rule.slug)
        self._untold.append((rule, unit, seen_by, rolled))
        return faces

    def as_it_fell(self, throw: Throw[Any], faces: list[int], seats: list[str]) -> Rolled:
        return Rolled(throw.explain(faces), throw.sides, faces, seats)

    def emit(
        self, rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None, **facts: object
    ) -> None:
        if (
            rule.kind and not rule.says
        ):  # It has no line to show dice in, so they wait for the next.
            self._write(rule, unit, seen_by, [], facts)
            return
        rolls = [rolled for *_, seen, rolled in self._untold if seen == seen_by]
        self._untold = [untold for untold in self._untold if untold[2] != seen_by]
        self._write(rule, unit, seen_by, rolls, facts)

    def begin_action(self) -> None:
        self._attack = None
        if self._entries and self._entries[-1].action == self._action:
            self._action += 1

    def note(self, text: str, seen_by: SeenBy = None) -> None:
        """Record something that the game master did."""
        self._entries.append(
            Entry(self.keys.turn, text, seen_by=seen_by, kind="edited", action=self._action)
        )

    def finish(self, turn: int) -> list[Entry]:
        """Every event, with a line or without, now that a step has left the game in `turn`."""
        self._tell_the_untold()
        entries = self._entries
        if turn > self.keys.turn:
            self.begin_action()
            entries.append(Entry(self.keys.turn, "", kind="turn-ended", action=self._action))
        self.keys.begin(turn)
        return entries

    def entries(self) -> list[Entry]:
        """The journal's lines so far."""
        self._tell_the_untold()
        return [entry for entry in self._entries if entry.text]

    def _tell_the_untold(self) -> None:
        """A roll that no event took up gets a line of its own."""
        for rule, unit, seen_by, rolled in self._untold:
            line = rule.saying(f"{rule.title}{' for {unit}' * bool(unit)}: {{dice}}")
            self._write(line, unit, seen_by, [rolled], {})
        self._untold = []

    def _write(
        self,
        rule: Rule,
        unit: Unit | None,
        seen_by: SeenBy,
        rolls: list[Rolled],
        facts: dict[str, object],
    ) -> None:
        dice = "; ".join(rolled.text for rolled in rolls)
        facts = {**facts, "unit": unit, "dice": dice}
        text = fill(rule.says, facts)
        if dice and "{dice}" not in rule.says:
            text += f" ({dice})"
        target, culprit = facts.get("target"), facts.get("by")
        quoted = {name: facts.get(name) for name in quoted_in(rule.says)}
        self._entries.append(
            Entry(
                turn=self.keys.turn,
                text=sentence(text),
                rule=rule.slug,
                origin=rule.origin,
                changed=is_changed((_path(read, facts) for read in rule.reads), self._changed),
                unit=unit.id if unit else None,
                target=target.id if isinstance(target, Unit) else None,
                counts=rule.counts,
                rolls=tuple(rolls),
                seen_by=seen_by,
                kind=rule.kind or plain_kind(rolls),
                action=self._action,
                by=culprit if isinstance(culprit, str) else None,
                figures={name: fact for name, fact in quoted.items() if _is_figure(fact)},
                headline=fill(rule.headline, facts),
                feat=self._feat(rule, unit, seen_by, facts),
            )
        )
        if rule.kind == "attacked":
            self._attack = (unit, seen_by) if unit else None

    def _feat(
        self, rule: Rule, unit: Unit | None, seen_by: SeenBy, facts: dict[str, object]
    ) -> str:
        """An event as the doing of whoever attacked last, if all who see it saw that too."""
        if not rule.feat or self._attack is None:
            return ""
        attacker, saw_it = self._attack
        if saw_it not in (None, seen_by) or (unit and unit.id == attacker.id):
            return ""
        return f"{attacker.name} {fill(rule.feat, facts)}"


class TypedScribe(Scribe):
    """Takes every face, in order, from one list that somebody typed."""

    def __init__(self, words: Sequence[str], keys: RollKeys, changed: Sequence[str] = ()) -> None:
        super().__init__(0, keys, changed)
        self._words = words
        self._used = 0

    def draw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> list[int]:
        words = self._words[self._used : self._used + throw.count]
        if len(words) < throw.count:
            raise BadInput(
                f"Too few faces: after the first {self._used}, the roll for {rule.title.lower()} "
                f"takes {throw.name()}, which needs {throw.count - len(words)} more."
            )
        self._used += throw.count
        return [typed_face(word, throw.sides) for word in words]

    def check_all_used(self) -> None:
        if spare := self._words[self._used :]:
            raise BadInput(
                f"Too many faces: only {self._used} are rolled, which leaves {' '.join(spare)}."
            )


def seat_of(unit: Unit | None) -> str:
    """Who rolls and decides for a unit. The game master stands in where nobody does."""
    return unit.seat if unit and unit.seat else GM


def _is_figure(fact: object) -> TypeGuard[bool | int | float]:
    return type(fact) in (bool, int) or (type(fact) is float and isfinite(fact))


def _path(read: str, facts: dict[str, object]) -> str:
    try:
        return read.format_map(facts)
    except KeyError:
        return read.partition(".{")[0]
