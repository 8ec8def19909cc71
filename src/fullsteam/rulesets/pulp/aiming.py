"""Who may fire what at whom."""

from collections import Counter
from typing import Final, NamedTuple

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


class Aim(NamedTuple):
    """So many of one weapon at one target; for a large bomb, `at` is its turns of flight."""

    weapon: str
    at: str
    number: int


def gunners(model: Model, weapon: str) -> int:
    """How many of a weapon this model can fire."""
    if weapon == model.sidearm:
        return len(model.crew)
    return min(model.guns, len(model.crew)) if weapon == model.gun else 0


def aims(model: Model, order: Order) -> list[Aim]:
    """An order's picks, gathered. One pick stands for all who can make it."""
    counts = Counter([pick for pick in order.picks if pick != HOLD])
    found = []
    for pick, count in counts.items():
        weapon, _, at = pick.partition(":")
        together = pick == order.choice
        found.append(Aim(weapon, at, max(1, gunners(model, weapon)) if together else count))
    return found


def fire_prompts(sky: Sky) -> list[Prompt]:
    options, survey, prompts = sky.options, Survey(sky), []
    large = [base for base in survey.bases if base.kind.large]
    for base in survey.bases:
        model = base.model
        if not model.crew or model.foe or not may_attack(options, base.kind, model):
            continue
        shots = _gun_options(options, survey, base)
        attacks = shots + _bomb_options(options, base, large) if large else shots
        if attacks:
            count = len(model.crew) if model.sidearm else gunners(model, model.gun or "")
            choice = Choice((*attacks, _HOLD), max(1, count), open=True)
            default = shots[0].value if shots else HOLD
            prompts.append(Prompt("fire", model.seat, model.id, "Fire", choice, default))
    return prompts


def _gun_options(options: Options, survey: Survey, own: Base) -> list[Option]:
    """The best weapon that bears on each enemy, nearest first."""
    model = own.model
    weapons = [name for name in (model.gun, model.sidearm) if name and gunners(model, name)]
    if not weapons:
        return []
    shots = []
    for foe in survey.enemies_near(own, max([options.weapons[name].range for name in weapons])):
        for name in weapons:
            if _bar_to_gun(options, own, name, foe) is None:
                shots.append((max(0.0, own.gap(foe)), name, foe.model))
                break
    shots.sort(key=lambda shot: (shot[1] != model.gun, round(shot[0], 6)))
    return [
        Option(
            f"{name}:{foe.id}", f'{options.weapons[name].title} at {foe.name}, {gap:.1f}"', foe.id
        )
        for gap, name, foe in shots
    ]


def _bar_to_gun(options: Options, own: Base, weapon: str, foe: Base) -> Rule | None:
    """The rule that forbids a shot, if any."""
    if foe.kind.table is None:
        return bombs.FLIGHT if foe.kind.role == "bomb" else MISSING_TABLES
    if not own.reaches(foe, options.weapons[weapon].range):
        return RANGE
    if own.kind.fixed and weapon == own.model.gun and not own.covers(foe, options.fixed_arc):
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
        elif aim.weapon in (*options.weapons, SMALL_BOMB, SATCHEL):
            enemy_named(sky, model, aim.at)
        else:
            known = [*options.weapons, SMALL_BOMB, LARGE_BOMB, SATCHEL]
            raise BadInput(f"{unknown('weapon', aim.weapon, known)} Write weapon:target.")
    for aim in ordered:
        if aim.weapon in options.weapons:
            firing = sum([each.number for each in ordered if each.weapon == aim.weapon])
            _check_gun(options, own, aim.weapon, firing, base_of(sky, sky.units[aim.at]))
        elif len(ordered) > 1 or aim.number > 1:
            raise Illegal(f"{model.name} may drop one bomb a turn, instead of guns.", bombs.RELEASE)
        else:
            _check_bomb(sky, own, aim)


def _check_gun(options: Options, own: Base, weapon: str, firing: int, foe: Base) -> None:
    name, target, arm = own.model.name, foe.model.name, options.weapons[weapon]
    if firing > (able := gunners(own.model, weapon)):
        raise Illegal(f"{name} has {f'only {able}' if able else 'no'} {arm.title} to fire.", RANGE)
    bar = _bar_to_gun(options, own, weapon, foe)
    if bar is RANGE:
        reach = f'the {arm.title} reaches {arm.range:g}"'
        raise Illegal(f'{target} is {own.gap(foe):.2f}" away, and {reach}.', bar)
    if bar is ARCS:
        arc = f"the {options.fixed_arc:g} degrees that {name}'s {arm.title} covers"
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
