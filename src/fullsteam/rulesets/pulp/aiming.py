"""Who may fire what at whom."""

from collections import Counter
from typing import Final

from fullsteam.engine.errors import BadInput, Illegal, unknown
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.wording import fill
from fullsteam.rulesets.pulp import bombs
from fullsteam.rulesets.pulp.bases import Base, Survey, base_of
from fullsteam.rulesets.pulp.boarding import HOLD, enemy_named, may_attack
from fullsteam.rulesets.pulp.damage import MISSING_TABLES
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.shooting import SHOOTING
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.traits import Gun

RANGE = SHOOTING.rule(
    "ruling",
    "range",
    "Range is measured from edge to edge, and the limit is in range. Each figure fires one weapon, "
    "and each weapon has one target. There is no ammunition to count.",
)
ARCS = SHOOTING.rule(
    "ruling",
    "arcs",
    "All fly at one height, and nothing blocks fire. A fixed gun covers {fixed_arc} degrees ahead "
    "of the base's centre, and may fire at any base that this touches. Other weapons fire all round.",
    reads=("fixed_arc",),
)

SMALL_BOMB: Final = "small-bomb"
LARGE_BOMB: Final = "large-bomb"
SATCHEL: Final = "satchel"
_HOLD: Final = Option(HOLD, "Hold fire")


class Aim:
    """So many of one weapon at one target; for a large bomb, `at` is its turns of flight."""

    def __init__(self, pick: str, number: int) -> None:
        self.weapon, _, self.at = pick.partition(":")
        self.number = number


def gunners(model: Model, weapon: str) -> int:
    """How many of a weapon this model can fire."""
    main = weapon != model.sidearm
    return 0 if main and weapon != model.gun else manned(model, main)


def manned(model: Model, main: bool) -> int:
    """How many of its main guns a model can fire, or else how many sidearms."""
    return min(model.guns, len(model.crew)) if main else len(model.crew)


def aims(model: Model, order: Order) -> list[Aim]:
    """An order's picks, gathered. One pick stands for all who can make it."""
    choice = order.choice
    if " " in choice:
        return [Aim(pick, count) for pick, count in Counter(order.picks).items() if pick != HOLD]
    aim = Aim(choice, 1)
    aim.number = max(1, gunners(model, aim.weapon))
    return [] if choice == HOLD else [aim]


def fire_prompts(sky: Sky) -> list[Prompt]:
    options, survey, prompts = sky.options, Survey(sky), []
    large = [base for base in survey.bases if base.traits.large]
    for base in survey.bases:
        model = base.model
        if not model.crew or model.foe or not may_attack(options, model):
            continue
        shots = _gun_options(survey, base)
        default = shots[0].value if shots else HOLD
        attacks = shots + _bomb_options(options, base, large) if large else shots
        if attacks:
            count = manned(model, main=not model.sidearm)
            attacks.append(_HOLD)
            choice = Choice(tuple(attacks), max(1, count), open=True)
            prompts.append(Prompt("fire", model.seat, model.id, "Fire", choice, default))
    return prompts


def _gun_options(survey: Survey, own: Base) -> list[Option]:
    """The best weapon that bears on each enemy: the main gun's targets first, nearest first."""
    model, traits = own.model, own.traits
    main, sidearm = model.gun, model.sidearm
    guns = [traits.gun(main, main=True)] if main and manned(model, main=True) else []
    if sidearm:
        guns.append(traits.gun(sidearm, main=False))
    reach = max(guns[0].range, guns[-1].range) if guns else 0.0
    shots: list[tuple[int, int, int, Option]] = []
    for foe in survey.enemies_near(own, reach):
        for rank, gun in enumerate(guns):
            if _bar_to(gun, own, foe) is None:
                # In millionths, so that rounding does not decide between equal gaps.
                gap = int(max(0.0, own.gap(foe)) * 1e6 + 0.5)
                shots.append((rank, gap, len(shots), _shot(gun, foe.model, gap)))
                break
    shots.sort()
    return [shot[3] for shot in shots]


def _shot(gun: Gun, foe: Model, gap: int) -> Option:
    target, tenths = foe.id, (gap + 50_000) // 100_000  # Formatting a float costs more than aiming.
    label = f'{gun.title} at {foe.name}, {tenths // 10}.{tenths % 10}"'
    return Option(f"{gun.weapon}:{target}", label, target)


def _bar_to(gun: Gun, own: Base, foe: Base) -> Rule | None:
    """The rule that forbids a shot, if any."""
    if not foe.traits.shootable:
        return bombs.FLIGHT if foe.traits.role == "bomb" else MISSING_TABLES
    if not own.reaches(foe, gun.range):
        return RANGE
    if gun.arc < 360 and not own.covers(foe, gun.arc):
        return ARCS
    return None


def _bomb_options(options: Options, own: Base, large: list[Base]) -> list[Option]:
    model, found = own.model, []
    foes = [foe for foe in large if foe.side != own.side]
    for foe in foes:
        target = foe.model
        if model.small_bombs and bombs.under_bomb_line(options, own, foe):
            found.append(
                Option(f"{SMALL_BOMB}:{target.id}", f"small bomb on {target.name}", target.id)
            )
        if model.satchels and own.reaches(foe, 0):
            found.append(
                Option(f"{SATCHEL}:{target.id}", f"land a charge on {target.name}", target.id)
            )
    # Targets move too, so a release is offered from a turn's flight farther off.
    reach = (options.large_bomb_turns + 1) * model.speed
    if model.large_bombs and any(own.reaches(foe, reach) for foe in foes):
        for turns in range(1, options.large_bomb_turns + 1):
            facts = {"turns": turns, "run": turns * model.speed}
            label = fill('release the large bomb, to fly {turns:turn/turns}, {run:.1f}"', facts)
            found.append(Option(f"{LARGE_BOMB}:{turns}", label))
    return found


def check_fire(sky: Sky, order: Order) -> None:
    options, own = sky.options, base_of(sky, sky.units[order.prompt.unit])
    model, ordered = own.model, aims(own.model, order)
    for aim in ordered:  # What makes no sense comes first, since that cannot be allowed.
        if aim.weapon == LARGE_BOMB:
            if aim.at not in list("123456789"):
                raise BadInput(f"Say how many turns the bomb flies, as in {LARGE_BOMB}:1.")
        elif aim.weapon in options.weapons or aim.weapon in (SMALL_BOMB, SATCHEL):
            enemy_named(sky, model, aim.at)
        else:
            known = [*options.weapons, SMALL_BOMB, LARGE_BOMB, SATCHEL]
            raise BadInput(f"{unknown('weapon', aim.weapon, known)} Write weapon:target.")
    for aim in ordered:
        if aim.weapon in options.weapons:
            firing = sum([each.number for each in ordered if each.weapon == aim.weapon])
            gun = own.traits.gun(aim.weapon, main=aim.weapon == model.gun)
            _check_gun(gun, own, firing, base_of(sky, sky.units[aim.at]))
        elif len(ordered) > 1 or aim.number > 1:
            raise Illegal(f"{model.name} may drop one bomb a turn, instead of guns.", bombs.RELEASE)
        else:
            _check_bomb(sky, own, aim)


def _check_gun(gun: Gun, own: Base, firing: int, foe: Base) -> None:
    name, target = own.model.name, foe.model.name
    if firing > (able := gunners(own.model, gun.weapon)):
        raise Illegal(f"{name} has {f'only {able}' if able else 'no'} {gun.title} to fire.", RANGE)
    bar = _bar_to(gun, own, foe)
    if bar is RANGE:
        reach = f'the {gun.title} reaches {gun.range:g}"'
        raise Illegal(f'{target} is {own.gap(foe):.2f}" away, and {reach}.', bar)
    if bar is ARCS:
        arc = f"the {gun.arc:g} degrees that {name}'s {gun.title} covers"
        raise Illegal(f"{target} is outside {arc}.", bar)
    if bar:
        raise Illegal(f"Guns cannot hurt {target}.", bar)


def _check_bomb(sky: Sky, own: Base, aim: Aim) -> None:
    options, model = sky.options, own.model
    carried = {
        SMALL_BOMB: model.small_bombs,
        LARGE_BOMB: model.large_bombs,
        SATCHEL: model.satchels,
    }
    foe = None if aim.weapon == LARGE_BOMB else base_of(sky, sky.units[aim.at])
    if foe and not foe.kind.large:
        raise BadInput(f"{foe.model.name} is not a large object. {bombs.TARGETS.text}")
    if not carried[aim.weapon]:
        raise Illegal(f"{model.name} has no {aim.weapon.replace('-', ' ')}.", bombs.RELEASE)
    if foe is None:
        if int(aim.at) > options.large_bomb_turns:
            most = fill("{n:turn/turns}", {"n": options.large_bomb_turns})
            raise Illegal(f"A large bomb flies for {most} at most.", bombs.LARGE)
    elif aim.weapon == SATCHEL:
        if not own.reaches(foe, 0):
            raise Illegal(f"{model.name} is not in contact with {foe.model.name}.", bombs.SETTING)
    elif not bombs.under_bomb_line(options, own, foe):
        line = f'the {options.small_bomb_reach:g}" line ahead of {model.name}'
        raise Illegal(f"{foe.model.name} does not touch {line}.", bombs.RELEASE)
