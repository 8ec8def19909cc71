"""One ruling with no map: a procedure's keys, and a single run of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from msgspec import Struct, defstruct, structs

from fullsteam.engine.chance import RollKeys, new_seed, split_faces
from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.house_rules import TURN_END, TURN_START
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Rule
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.schema import DiceText
from fullsteam.engine.state import AnyState
from fullsteam.engine.throws import Sum
from fullsteam.engine.triggers import umpired
from fullsteam.files.document import Document
from fullsteam.files.reader import Reader
from fullsteam.files.scenarios import Game
from fullsteam.play.journal import Entry
from fullsteam.play.scribe import Scribe, TypedScribe

ROLL = Rule("dice.roll", "house", "Any dice, added up.", says="Rolled {dice}")


class Roll(Struct, frozen=True):
    dice: DiceText


class Total(Struct, frozen=True):
    total: int


def _roll(state: AnyState, keys: Roll, ctx: Context) -> Total:
    total = ctx.roll(Sum.of(dice(keys.dice)), ROLL)
    ctx.emit(ROLL)
    return Total(total)


PLAIN_ROLL = Procedure("roll", "Any dice, added up.", Roll, _roll, example="dice=2d6+1")


def procedures(rules: AnyRuleSet) -> list[Procedure]:
    return [*rules.procedures, PLAIN_ROLL]


@cache
def _widened(kind: type[Struct], *names: str) -> type[Struct]:
    fields = [(name, Any) for name in names]
    return defstruct(kind.__name__, fields, bases=(kind,), kw_only=True, frozen=True)


@dataclass(frozen=True)
class Resolved:
    """A procedure's result, and the lines that explain it."""

    result: Any
    log: list[Entry]


@dataclass(frozen=True)
class Case:
    """A procedure with its keys read, ready to be run on copies of a state."""

    rules: AnyRuleSet
    procedure: Procedure
    keys: Struct
    state: AnyState

    @classmethod
    def of(cls, game: Game, name: str, words: Iterable[str]) -> "Case":
        return cls.read(game.rules, game.setup(Context()), name, words)

    @classmethod
    def read(cls, rules: AnyRuleSet, state: AnyState, name: str, words: Iterable[str]) -> "Case":
        known = {procedure.name: procedure for procedure in procedures(rules)}
        if (procedure := known.get(name.lower())) is None:
            raise BadInput(unknown("procedure", name, known))
        given = list(words)
        if procedure is PLAIN_ROLL and given and "=" not in "".join(given):
            given = [f"dice={' '.join(given)}"]
        document = Document.of_settings(f"{rules.name} {procedure.name}", given)
        reader = Reader()
        keys = reader.read(document.content, procedure.keys)
        document.refuse(reader.problems(state.options, [unit.id for unit in state.in_play()]))
        return cls(rules, procedure, keys, state)

    def run(self, ctx: Context) -> Struct:
        ctx.suggest = self.rules.suggest
        state = copy_of(self.state) if self.state.units else self.state
        return self.run_on(state, ctx)

    def run_on(self, state: AnyState, ctx: Context) -> Struct:
        """With triggers in force, the result says what they did too."""
        run, options = partial(self.procedure.run, state, self.keys), state.options
        if not options.listening:
            return run(ctx)
        result, upshot = umpired(self.rules, state, ctx, run)
        added: dict[str, object] = {"conditions": upshot.conditions}
        if any(trigger.wounds for trigger in options.triggers):
            added["extra_wounds"] = upshot.wounds
        if any(trigger.score for trigger in options.triggers):
            added["extra_points"] = upshot.points
        return _widened(type(result), *added)(**structs.asdict(result) | added)

    @property
    def unread(self) -> tuple[Rule, ...]:
        """The rolls that cannot change the result; though a trigger might hear of any."""
        heard = self.state.options.listening.keys() - {TURN_START, TURN_END}
        return () if heard else self.procedure.unread

    def resolve(self, faces: str | None = None, seed: int | None = None) -> Resolved:
        """Run once, with typed faces or from a seed."""
        keys, changed = RollKeys(1, {}), self.state.options.changed
        if faces is None:
            scribe = Scribe(new_seed() if seed is None else seed, keys, changed)
            return Resolved(self.run(scribe), scribe.entries())
        typed = TypedScribe(split_faces(faces), keys, changed)
        result = self.run(typed)
        typed.check_all_used()
        return Resolved(result, typed.entries())
