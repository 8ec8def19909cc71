"""Declaring melees after movement, and sorting out who fights whom."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, unknown
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.pulp.bases import Base, Survey, base_of, riders
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.melee import fight, pool
from fullsteam.rulesets.pulp.monkeys import LEAP, REFUGE, leap
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import duty

BOARDING = Chapter("pulp.boarding", "Starting a melee")
CONTACT = BOARDING.rule(
    "source",
    "contact",
    "Figures that end their move in contact may melee. Whoever starts a melee does not fire.",
    says="{unit} closes with {target}, hand to hand",
)
DECLARE = BOARDING.rule(
    "ruling",
    "declare",
    "Melees are optional and declared together; one side's wish is enough. All who are linked by "
    "declarations fight one melee. It lapses if no opponent outlives the firing.",
    says="{unit} finds nobody left to fight",
)

_CORNERED = REFUGE.saying("{unit} must fight {target}, on which it took refuge")

HOLD: Final = "hold"
_HOLD: Final = Option(HOLD, "Keep out of it")


def may_attack(options: Options, model: Model) -> bool:
    """Whether a model is fit and free to start a melee or to fire."""
    parked = model.host is not None and options.traits[model.type].role != "troop"
    return not parked and duty(options, model) in ("fighting", "withdrawing")


def melee_prompts(sky: Sky) -> list[Prompt]:
    options, survey, prompts = sky.options, Survey(sky), []
    for base in survey.bases:
        model, reach = base.model, base.traits.leap
        foes = [foe.model for foe in survey.enemies_near(base, reach) if foe.traits.role != "base"]
        if foes and _may_start(sky, base):
            verb, count = ("Leap at", len(model.crew)) if reach else ("Fight", 1)
            ours = pool(options, model)
            attacks = [
                Option(foe.id, f"{verb} {foe.name} (dice: {ours} to {defence(sky, foe)})", foe.id)
                for foe in foes
            ]
            title = "Leap into melee?" if reach else "Start a melee?"
            choice = Choice((_HOLD, *attacks), count, open=True)
            prompts.append(Prompt("melee", model.seat, model.id, title, choice, HOLD))
    return prompts


def _may_start(sky: Sky, base: Base) -> bool:
    model, options = base.model, sky.options
    if base.kind.role == "bomb" or not pool(options, model) or _enemy_underfoot(sky, model):
        return False
    return may_attack(options, model)


def _enemy_underfoot(sky: Sky, model: Model) -> Model | None:
    """The enemy that a troop has fled onto, and must now fight."""
    if model.host is None or sky.options.kinds[model.type].role != "troop":
        return None
    host = sky.units[model.host]
    return host if host.side != model.side and sky.options.kinds[host.type].role != "base" else None


def defenders(sky: Sky, model: Model) -> list[Model]:
    """A model, and the friends aboard who fight with it."""
    return [model, *[rider for rider in riders(sky, model) if rider.side == model.side]]


def defence(sky: Sky, model: Model) -> int:
    return sum([pool(sky.options, each) for each in defenders(sky, model)])


def enemy_named(sky: Sky, model: Model, name: str) -> Model:
    target = sky.units.get(name)
    if target is None:
        enemies = [each.id for each in sky.in_play() if each.side != model.side]
        raise BadInput(unknown("target", name, enemies))
    if target.gone:
        raise BadInput(f"{target.name} is out of play.")
    if target.side == model.side:
        raise BadInput(f"{target.name} is on the same side as {model.name}.")
    return target


def check_melee(sky: Sky, order: Order) -> None:
    own = base_of(sky, sky.units[order.prompt.unit])
    reach = own.traits.leap
    names = [name for name in dict.fromkeys(order.picks) if name != HOLD]
    foes = [base_of(sky, enemy_named(sky, own.model, name)) for name in names]
    for foe in foes:
        if foe.kind.role == "base":
            raise BadInput(f"There is nobody to fight in {foe.model.name}.")
    for foe in foes:
        if not own.reaches(foe, reach):
            apart = f'{foe.model.name} is {own.gap(foe):.2f}" from {own.model.name}'
            if reach:
                raise Illegal(f'{apart}, and monkeys leap {reach:g}".', LEAP)
            raise Illegal(f"{apart}, and a melee needs contact.", CONTACT)


def declare_melees(sky: Sky, ctx: Context, orders: Sequence[Order]) -> None:
    for model in sky.units.values():
        if (host := _enemy_underfoot(sky, model)) and not model.gone:
            _close(ctx, model, host, _CORNERED)
    for order in orders:
        if order.choice == HOLD:
            continue
        model = sky.units[order.prompt.unit]
        for name, count in Counter(order.picks).items():
            if name == HOLD:
                continue
            if sky.options.traits[model.type].leap:
                leap(sky, ctx, model, count, sky.units[name])
            else:
                _close(ctx, model, sky.units[name], CONTACT)


def _close(ctx: Context, model: Model, foe: Model, rule: Rule) -> None:
    model.foe = foe.id
    ctx.emit(rule, model, target=foe)


def gather_melees(sky: Sky, ctx: Context) -> list[list[str]]:
    """Group all who are still linked by a declaration, each group led by one who started it."""
    groups: dict[int, list[str]] = {}
    group_of: dict[str, int] = {}
    for number, model in enumerate(sky.units.values()):
        if model.foe is None or model.gone:
            continue
        foe = sky.units[model.foe]
        if foe.gone:
            ctx.emit(DECLARE, model)
        elif pool(sky.options, model):
            joined = [model.id, *[each.id for each in defenders(sky, foe)]]
            linked = sorted({group_of[name] for name in joined if name in group_of})
            members = [name for earlier in linked for name in groups.pop(earlier)] + joined
            groups[number] = list(dict.fromkeys(members))
            group_of.update(dict.fromkeys(members, number))
    return list(groups.values())


def fight_next(sky: Sky, ctx: Context) -> None:
    members = [sky.units[name] for name in sky.melees.pop(0) if not sky.units[name].gone]
    sides: dict[str, list[Model]] = {}
    for model in members:
        sides.setdefault(model.side, []).append(model)
    if len(sides) > 1:
        fight(ctx, sky.options, list(sides.values()))
        for model in members:
            clear_up(sky, ctx, model)
