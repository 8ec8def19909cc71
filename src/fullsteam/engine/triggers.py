"""Applies users' triggers and conditions, by standing between the rules and their context."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Final, NamedTuple, TypeVar, TypeVarTuple

from msgspec import structs

from fullsteam.engine import conditions, cures
from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.engine.house_dice import DiceWatcher, Naturals, Needing
from fullsteam.engine.house_rules import TURN_END, TURN_START, Sort, Trigger, When, within
from fullsteam.engine.house_wording import deeds, rule_of
from fullsteam.engine.prompts import Order
from fullsteam.engine.quantities import plain
from fullsteam.engine.referee import Referee
from fullsteam.engine.rules import Rule
from fullsteam.engine.scenario import ONLOOKER, Options
from fullsteam.engine.state import AnyState, Outcome, Spell, Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.wording import listed

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Ts = TypeVarTuple("Ts")

MOST_ROUNDS: Final = 50  # Of wounds that set off more wounds.


def take_step(rules: Referee[Any], state: AnyState, orders: Sequence[Order], ctx: Context) -> None:
    """`rules.apply`, under whatever triggers and conditions are in force."""
    if not state.options.has_own_rules:
        rules.apply(state, orders, ctx)
        return
    umpire = Umpire(rules, state, ctx)
    if conditions.has_turn_to_open(state):
        umpire.open_turn()
    else:
        rules.apply(state, _with_the_forbidden(rules, state, orders), umpire)
    umpire.finish()


def _with_the_forbidden(
    rules: Referee[Any], state: AnyState, orders: Sequence[Order]
) -> Sequence[Order]:
    """Each prompt that was not asked has its plain default."""
    if not any(unit.conditions for unit in state.units.values()):
        return orders
    prompts, given = rules.prompts(state), {order.prompt.id: order for order in orders}
    assert not isinstance(prompts, Outcome)
    return [given.get(prompt.id) or Order(prompt, prompt.default) for prompt in prompts]


class Upshot(NamedTuple):
    """All that triggers did in one step or ruling."""

    given: frozenset[tuple[str, str]] = frozenset()  # Each unit's name, with a condition's.
    wounds: int = 0
    points: int = 0

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(sorted({condition for _, condition in self.given}))


def umpired(
    rules: Referee[Any], state: AnyState, ctx: Context, ruling: Callable[[Context], T]
) -> tuple[T, Upshot]:
    """Make a ruling under the triggers in force. They change no unit that is not in `state`."""
    umpire = Umpire(rules, state, ctx)
    result = ruling(umpire)
    umpire.finish()
    return result, umpire.upshot


class Event(NamedTuple):
    """`names` are what a trigger may be `on` to hear it."""

    names: tuple[str, ...]
    unit: Unit | None
    facts: Mapping[str, object] = {}
    naturals: Naturals = {}


class Umpire(DiceWatcher):
    """Triggers hear only public events, and touch only what an onlooker can see.

    Wounds wait for the end of the step, so that no rule has a unit die in its hands.
    """

    def __init__(self, rules: Referee[Any], state: AnyState, ctx: Context) -> None:
        self.options: Options = state.options
        super().__init__(ctx, self.options.listening)
        self.rules = rules
        self.state = state
        self.upshot = Upshot()
        self._turn = state.turn
        self._turn_ended = False
        self._wounds: list[tuple[Trigger, Unit, Unit | None]] = []
        self._stand_ins: dict[str, Unit] = {}
        self._felt: set[tuple[str, str]] = set()  # Each trigger and unit, since the last throw.
        self._weapon: object = None  # Of this action's attack, and so of the harm that follows.

    def roll(
        self, throw: Throw[T], rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None
    ) -> T:
        self._felt.clear()
        return super().roll(throw, rule, unit, seen_by)

    def merged(self, rolls: Callable[[Context, *Ts], H], *args: *Ts) -> H:
        self._felt.clear()
        return super().merged(rolls, *args)

    def ask(self, rule: Rule, unit: Unit, options: Mapping[str, str], default: str) -> str:
        return self.ctx.ask(rule, unit, options, default)

    def begin_action(self) -> None:
        self._hear_untold_dice()
        self._felt.clear()
        self._weapon = None
        self.ctx.begin_action()

    def emit(
        self, rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None, **facts: object
    ) -> None:
        self.ctx.emit(rule, unit, seen_by, **facts)
        if seen_by is None:
            if unit:
                self._whole(unit)  # A ruling's stand-in may yet be a culprit.
            naturals: Naturals = {}
            if rule.says:  # As in the journal, dice go with the next line.
                naturals, self.naturals = self.naturals, {}
            if rule.kind == "attacked":
                self._weapon = facts.get("weapon")
            facts = {"weapon": self._weapon} | facts
            self._hear(Event((rule.slug, rule.kind), unit, facts, naturals))

    def open_turn(self) -> None:
        self.state.opened = self.state.turn
        self._each_unit_hears(TURN_START)
        self._do_wounds()
        for unit in self._in_sight():
            cures.offer(self.ctx, self.rules.latitude, self.options, unit, self._turn)

    def end_turn(self) -> None:
        self._turn_ended = True
        self._hear_untold_dice()
        self._do_wounds()
        self._each_unit_hears(TURN_END)
        self._do_wounds()
        for unit in self._in_sight():
            for slug in cures.wear_off(self.ctx, self.options, unit, self._turn):
                self._hear(Event((slug,), unit))
        self._do_wounds()

    def finish(self) -> None:
        self._hear_untold_dice()
        if self.state.turn > self._turn and not self._turn_ended:  # It has no `phases.Turn`.
            self.end_turn()
        self._do_wounds()

    # Hearing.

    def _hear_untold_dice(self) -> None:
        if naturals := self.naturals:
            self.naturals = {}
            self._hear(Event((), self.thrower, naturals=naturals))

    def _each_unit_hears(self, moment: str) -> None:
        triggers = self.listening.get(moment, ())
        self._apply([each for each in triggers if each.is_herald], Event((moment,), None))
        if personal := [each for each in triggers if not each.is_herald]:
            for unit in self._in_sight():
                self.ctx.begin_action()
                self._apply(personal, Event((moment,), unit))

    def _hear(self, event: Event) -> None:
        if event.naturals or not self.listening.keys().isdisjoint(event.names):
            self._apply([each for each in self.options.triggers if _hears(each, event)], event)

    def _apply(self, triggers: Sequence[Trigger], event: Event) -> None:
        """All are tested before any takes effect, so that their order does not matter."""
        unit = event.unit and self._whole(event.unit)
        due = [
            (trigger, affected)
            for trigger in triggers
            if _is_met(trigger.when, unit, event, self._turn) and self._is_news(trigger, event)
            for affected in self._affected(trigger, unit, event)
        ]
        for trigger, affected in due:
            self._take_effect(trigger, affected, event)

    def _is_news(self, trigger: Trigger, event: Event) -> bool:
        """One throw hurts a unit once, though a line tells of the wound and another of the leak."""
        if not (event.unit and "hurt" in event.names and "hurt" in trigger.on):
            return True
        felt = trigger.slug, event.unit.id
        is_news = felt not in self._felt
        self._felt.add(felt)
        return is_news

    def _affected(self, trigger: Trigger, unit: Unit | None, event: Event) -> list[Unit | None]:
        if unit is None:
            return [None] if trigger.is_herald else []
        target, culprit = event.facts.get("target"), event.facts.get("by")
        if trigger.to == "unit":
            found = [unit]
        elif trigger.to == "target":
            found = [self._whole(target)] if isinstance(target, Unit) else []
        elif trigger.to == "culprit":
            known = [*self._in_sight(gone=True), *self._stand_ins.values()]
            found = [each for each in known if each.id == culprit]
        else:
            found = [
                each for each in self._in_sight() if each.side == unit.side and each is not unit
            ]
        return [each for each in found if _is_of(trigger.only, each)]

    # Taking effect.

    def _take_effect(self, trigger: Trigger, unit: Unit | None, cause: Event) -> None:
        doing = self._what_is_left(trigger, unit) if unit else trigger
        if not (doing.acts or doing.say):
            return
        rule, when = rule_of(trigger), trigger.when
        if when.roll and when.on and not self.ctx.roll(Needing(when.roll, when.on), rule, unit):
            self.ctx.emit(
                rule.saying("{title}: nothing{unit: happens to {unit}|}"), unit, title=rule.title
            )
            return
        if unit:
            self._change(doing, unit, self._to_blame(trigger, cause))
        line = "{title}: {deeds}"
        told = rule.saying(line, kind="hurt" if doing.wounds else "", headline=line)
        self.ctx.emit(told, unit, title=rule.title, deeds=deeds(self.options, doing, unit))
        self._hear(Event((rule.slug,), unit, cause.facts))

    def _what_is_left(self, trigger: Trigger, unit: Unit) -> Trigger:
        """A trigger less what it cannot do to this unit. If that is all that it does, it is silent."""
        fit, held = not unit.gone, unit.conditions
        left = structs.replace(
            trigger,
            give=tuple(name for name in dict.fromkeys(trigger.give) if fit and name not in held),
            clear=tuple(name for name in trigger.clear if fit and name in held),
            wounds=trigger.wounds if fit and self.rules.latitude.can_be_wounded(unit) else 0,
            score=trigger.score if unit.side or not self.state.scenario.sides else 0,
        )
        return structs.replace(left, say="") if trigger.acts and not left.acts else left

    def _to_blame(self, trigger: Trigger, cause: Event) -> Unit | None:
        """For a trigger's wounds: whoever attacked, or did the harm that set it off."""
        by = cause.unit.id if trigger.to == "target" and cause.unit else cause.facts.get("by")
        return None if trigger.to == "culprit" else self.state.units.get(str(by))

    def _change(self, doing: Trigger, unit: Unit, by: Unit | None) -> None:
        cures.take_away(unit, (*doing.clear, *doing.give))
        unit.conditions += doing.give
        unit.spells += tuple(Spell(name, self._turn) for name in doing.give)
        if doing.wounds:
            self._wounds.append((doing, unit, by))
        if doing.score and unit.side:
            awarded = self.state.awarded
            self.state.awarded = awarded | {unit.side: awarded.get(unit.side, 0) + doing.score}
        given, wounds, points = self.upshot
        given |= {(unit.name, name) for name in doing.give}
        self.upshot = Upshot(given, wounds + doing.wounds, points + doing.score)

    def _do_wounds(self) -> None:
        state, wound = self.state, self.rules.latitude.wound
        for _ in range(MOST_ROUNDS):
            due, self._wounds = self._wounds, []
            if not (due and wound) or self._is_over():
                return
            for trigger, unit, by in due:
                if state.units.get(unit.id) is unit and not unit.gone:
                    self.begin_action()
                    wound(state, self, unit, trigger.wounds, by)
        titles = listed(sorted({repr(trigger.title) for trigger, *_ in due}))
        raise BadInput(
            f"The wounds of {titles} keep setting off more. Change or remove the trigger."
        )

    def _is_over(self) -> bool:
        return bool(self.state.scenario.sides) and isinstance(
            self.rules.prompts(self.state), Outcome
        )

    # Finding units.

    def _whole(self, unit: Unit) -> Unit:
        """The state's own unit for one that a rule has named; or, if it has none, a copy."""
        if unit.id in self.state.units:
            own: Unit = self.state.units[unit.id]
            return own
        if unit.id not in self._stand_ins:
            self._stand_ins[unit.id] = copy_of(unit)
        return self._stand_ins[unit.id]

    def _in_sight(self, gone: bool = False) -> list[Unit]:
        seen = (self.state.units[key] for key in self.rules.seen_by(self.state, ONLOOKER).units)
        return [unit for unit in seen if gone or not unit.gone]


def _hears(trigger: Trigger, event: Event) -> bool:
    if trigger.when.natural:
        return event.naturals.get(trigger.slug, 0) >= trigger.when.at_least
    return trigger.slug in event.naturals or any(name in trigger.on for name in event.names)


def _is_met(when: When, unit: Unit | None, event: Event, turn: int) -> bool:
    facts = event.facts
    return (
        (unit is None or _is_of(when, unit))
        and (not when.turn or within(turn, when.turn))
        and (not when.weapon or facts.get("weapon") in when.weapon)
        and all(
            _came_to(facts.get(name.replace("-", "_")), wanted)
            for name, wanted in when.results.items()
        )
    )


def _came_to(fact: object, wanted: str) -> bool:
    if wanted.lstrip("-")[:1].isdigit():
        return isinstance(fact, int | float) and within(fact, wanted)
    return isinstance(fact, str) and plain(fact) == wanted


def _is_of(sort: Sort, unit: Unit) -> bool:
    return (
        (not sort.type or unit.type in sort.type)
        and (not sort.side or unit.side in sort.side)
        and all(name in unit.conditions for name in sort.has)
        and not any(name in unit.conditions for name in sort.lacks)
    )
