"""The first point of "Boarding and Hand to Hand": who may start a melee, and who is in it.

Monkeys' leaps are in `flying_monkeys`, and the fight itself is in `hand_to_hand`.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp.model.bases import Base, Riders, Survey
from fullsteam.rulesets.pulp.model.options import Kind, Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import flying_monkeys, hand_to_hand, return_to_base, wounds

CHAPTER = Chapter("pulp.boarding", "Boarding and hand to hand: contact")

CONTACT = CHAPTER.rule(
    "source",
    "contact",
    "Figures that end the turn in contact may melee. Whoever starts a melee does not fire.",
    says="{unit} closes with {target}, hand to hand",
    words=("ram", "collide", "collision", "dogfight"),
)


def foes_in_reach(options: Options, survey: Survey, own: Base) -> list[Model]:
    """The enemies that a model touches, or that its monkeys can leap at."""
    near = survey.enemies_near(own, flying_monkeys.leap_from(options, own.kind))
    return [foe.model for foe in near if can_be_fought(foe.kind)]


def can_be_fought(kind: Kind) -> bool:
    return kind.role != "base"


def may_start_melee(sky: Sky, model: Model) -> bool:
    options = sky.options
    return (
        not hand_to_hand.is_bomb(options, model)  # It may only defend.
        and hand_to_hand.pool(options, model) > 0
        and not wounds.is_adrift(options, model)
        and return_to_base.may_attack(options, model)
        and _enemy_underfoot(sky, model) is None
    )


def check_melees(options: Options, own: Base, foes: list[Base]) -> None:
    for foe in foes:
        if not can_be_fought(foe.kind):
            raise BadInput(f"There is nobody to fight in {foe.model.name}.")
    leap = flying_monkeys.leap_from(options, own.kind)
    for foe in foes:
        if not own.reaches(foe, leap):
            apart = f'{foe.model.name} is {own.gap(foe):.2f}" from {own.model.name}'
            if leap:
                raise Illegal(f'{apart}, and monkeys leap {leap:g}".', flying_monkeys.LEAP)
            raise Illegal(f"{apart}, and a melee needs contact.", CONTACT)


def start_melee(sky: Sky, ctx: Context, model: Model, foe: Model, monkeys: int) -> None:
    """Send so many monkeys from a carpet. Anything else goes in itself."""
    ctx.begin_action()
    if flying_monkeys.leap_from(sky.options, sky.options.kinds[model.type]):
        flying_monkeys.leap(sky, ctx, model, monkeys, foe)
    else:
        model.foe = foe.id
        ctx.emit(CONTACT, model, target=foe)


def may_fire(options: Options, model: Model) -> bool:
    """Whether it has figures to fire, and has not started a melee."""
    return bool(model.crew) and model.foe is None and return_to_base.may_attack(options, model)


def start_forced_melees(sky: Sky, ctx: Context) -> None:
    """Monkeys who have fled onto an enemy have no choice."""
    for model in sky.units.values():
        host = _enemy_underfoot(sky, model)
        if host and not model.gone:
            ctx.begin_action()
            model.foe = host.id
            ctx.emit(flying_monkeys.CORNERED, model, target=host)


def _enemy_underfoot(sky: Sky, model: Model) -> Model | None:
    if model.host is None or sky.options.kinds[model.type].role != "troop":
        return None
    host = sky.units[model.host]
    return host if host.side != model.side and can_be_fought(sky.options.kinds[host.type]) else None


DECLARE = CHAPTER.rule(
    "ruling",
    "declare",
    "Contact is judged once all have moved. Melees are optional and declared together; one side's "
    "wish is enough. All who are linked by declarations fight one melee. It lapses if no opponent "
    "outlives the firing.",
    says="{unit} finds nobody left to fight",
)


def gather_melees(sky: Sky, ctx: Context) -> list[list[str]]:
    """Group all who are still linked by a declaration, each group led by one who started it."""
    riders = Riders(sky)
    melees: dict[int, list[str]] = {}
    melee_of: dict[str, int] = {}
    for number, model in enumerate(sky.units.values()):
        if model.foe is None or model.gone:
            continue
        foe = sky.units[model.foe]
        if foe.gone:
            ctx.begin_action()
            ctx.emit(DECLARE, model)
        elif hand_to_hand.pool(sky.options, model):
            joining = [model.id, *[each.id for each in hand_to_hand.defenders(foe, riders)]]
            members = []
            for linked in sorted({melee_of[name] for name in joining if name in melee_of}):
                members += melees.pop(linked)
            melees[number] = list(dict.fromkeys(members + joining))
            melee_of.update(dict.fromkeys(melees[number], number))
    return list(melees.values())
