"""The author's "Bombing": small bombs, large bombs and satchel charges.

Their figures are `[bombs]` in `data/combat.toml`. His last point is in `zeppelins`, and the table
under it is in `large_objects`.
"""

from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import Point, within
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import on_table
from fullsteam.engine.throws import D10, Hits, Sum
from fullsteam.engine.wording import counted
from fullsteam.rulesets.pulp.model.bases import Base, Riders, base_of, large_bases, set_down
from fullsteam.rulesets.pulp.model.forces import culprit, detach, finishing
from fullsteam.rulesets.pulp.model.options import BOMB, Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, large_objects, zeppelins

CHAPTER = Chapter("pulp.bombing", "Bombing")

TARGETS = CHAPTER.rule(
    "source", "targets", "Bombs and charges affect only large objects, such as carriers and bases."
)
_ATTACKS = "{unit} attacks {target} with a {title}: {dice}, {hits:a hit|a miss}"
_BOMBS = "{unit} attacks {target} with a {title}"


def _check_target(target: Base) -> None:
    if not target.kind.large:
        raise BadInput(f"{target.model.name} is not a large object. {TARGETS.text}")


def explode(ctx: Context, options: Options, bomber: Model, name: str, target: Model) -> bool:
    """Attack with one of the options' `bombs`: roll to hit, then damage. Returns whether it hit."""
    bomb = options.bombs[name]
    rule = {"small": SMALL, "satchel": SATCHEL}.get(name, LARGE)
    if bomb.needs is not None:
        hit = ctx.roll(Hits(1, D10, bomb.needs), rule, bomber) > 0
        ctx.emit(rule, bomber, target=target, title=bomb.title, hits=int(hit))
        if not hit:
            return False
    before = target.damage
    damage = max(0, ctx.roll(Sum.of(bomb.damage), rule, bomber))
    line = rule.saying("The {title} goes off on {target}: {dice}, for {damage} damage")
    ctx.emit(line, bomber, target=target, title=bomb.title, damage=damage)
    if damage:
        target.damage += damage
        target.hurt_by = bomber.id
        zeppelins.roll_extra_die(ctx, options, bomber, target, explosive=True)
    large_objects.reckon_damage(ctx, options, target, before)
    return True


def use_up(bomber: Model, name: str) -> bool:
    """Cross one of the options' `bombs` off a card, and say whether there was one."""
    rack = {"small": "small_bombs", "large": "large_bombs", "satchel": "satchels"}.get(name)
    held = getattr(bomber, rack) if rack else 0
    if rack and held:
        setattr(bomber, rack, held - 1)
    return bool(held)


SMALL = CHAPTER.rule(
    "source",
    "small-bomb",
    'A small bomb attacks a target {small_bomb_reach}" ahead, hits on {bombs[small].needs}+ and does '
    "{bombs[small].damage} damage.",
    says=_ATTACKS,
    headline=_BOMBS,
    reads=("bombs.small",),
    kind="attacked",
)


def bomb_line(options: Options, bomber: Base) -> tuple[Point, Point]:
    return bomber.ahead(bomber.radius), bomber.ahead(bomber.radius + options.small_bomb_reach)


def under_bomb_line(options: Options, bomber: Base, target: Base) -> bool:
    start, end = bomb_line(options, bomber)
    return within(target.gap_to_line(start, end), 0)


def check_small_bomb(options: Options, bomber: Base, target: Base) -> None:
    _check_target(target)
    if not bomber.model.small_bombs:
        raise Illegal(f"{bomber.model.name} has no small bomb.", RELEASE)
    if not under_bomb_line(options, bomber, target):
        line = f'the {options.small_bomb_reach:g}" line ahead of {bomber.model.name}'
        raise Illegal(f"{target.model.name} does not touch {line}.", RELEASE)


def drop_small_bomb(ctx: Context, options: Options, bomber: Model, target: Model) -> None:
    use_up(bomber, "small")
    explode(ctx, options, bomber, "small", target)


LARGE = CHAPTER.rule(
    "source",
    "large-bomb",
    "A large bomb flies on at the bomber's speed for up to {large_bomb_turns:turn/turns}. It hits on "
    "{bombs[large].needs}+ and does {bombs[large].damage} damage.",
    says=_ATTACKS,
    headline=_BOMBS,
    reads=("bombs.large",),
    kind="attacked",
)
RELEASE = CHAPTER.rule(
    "ruling",
    "release",
    "One bomb a turn may be dropped, in the firing phase and instead of guns. A small bomb's target "
    "must touch the line straight ahead of the base. A large bomb's owner says on release how many "
    "turns it will fly.",
    says="{unit} releases a large bomb, to fly for {turns:turn/turns}",
    reads=("small_bomb_reach", "large_bomb_turns"),
    headline="{unit} releases a large bomb",
)


def check_only_attack(bomber: Model, attacks: int) -> None:
    if attacks > 1:
        raise Illegal(f"{bomber.name} may drop one bomb a turn, instead of guns.", RELEASE)


def check_release(options: Options, bomber: Model, turns: int) -> None:
    if not bomber.large_bombs:
        raise Illegal(f"{bomber.name} has no large bomb.", RELEASE)
    if turns > options.large_bomb_turns:
        most = counted(options.large_bomb_turns, "turn")
        raise Illegal(f"A large bomb flies for {most} at most.", LARGE)


def release(sky: Sky, ctx: Context, bomber: Model, turns: int) -> None:
    ctx.begin_action()
    use_up(bomber, "large")
    bomb = detach(sky, bomber, BOMB, "bomb")
    bomb.speed = bomber.speed
    bomb.until = sky.turn + turns
    ctx.emit(RELEASE, bomber, turns=turns)


FLIGHT = CHAPTER.rule(
    "ruling",
    "flight",
    "A large bomb moves after everything else, keeping the bomber's heading, and attacks the first "
    "large object on its path, friend or foe. It can be fought in melee, but not shot.",
    says="{unit} {spent:meets nothing, and falls away|flies on}",
    kind="moved",
)
_ARRIVES = FLIGHT.saying("", kind="moved")


class Impact(NamedTuple):
    run: float
    target: Model


def first_in_path(bomb: Base, run: float, objects: list[Base]) -> Impact | None:
    """The first of the large objects that a bomb would meet within `run`."""
    first: Impact | None = None
    for each in objects:
        far = bomb.run_to(each, run)
        if far is not None and (first is None or far < first.run):
            first = Impact(far, each.model)
    return first


def in_flight(sky: Sky) -> list[Model]:
    return [model for model in sky.units.values() if model.type == BOMB and not model.gone]


def fly_on(sky: Sky, ctx: Context, bomb: Model) -> None:
    ctx.begin_action()
    base = base_of(sky, bomb)
    impact = first_in_path(base, bomb.speed, large_bases(sky))
    bomb.x, bomb.y = base.ahead(impact.run if impact else bomb.speed)
    off_table = not on_table(sky.scenario, bomb.x, bomb.y)
    end_flight(sky, ctx, bomb, impact.target if impact else None, off_table=off_table)


def end_flight(
    sky: Sky, ctx: Context, bomb: Model, target: Model | None, *, off_table: bool
) -> None:
    """A bomb has made this turn's move, and has met a `target` or not."""
    if target:
        bomb.gone = "spent"
        ctx.emit(_ARRIVES, bomb)
        explode(ctx, sky.options, sky.units[culprit(bomb)], "large", target)
        aboard.clear_up(sky, ctx, target, Riders(sky))
    else:
        spent = sky.turn >= bomb.until or off_table
        bomb.gone = "spent" if spent else None
        ctx.emit(FLIGHT, bomb, spent=spent)


SATCHEL = CHAPTER.rule(
    "source",
    "satchel",
    "American Rocketeers carry satchel charges. One takes a turn without moving to set, and does "
    "{bombs[satchel].damage} damage.",
    says=_ATTACKS,
    headline=_BOMBS,
    reads=("bombs.satchel",),
    kind="attacked",
)
WHO_CARRIES = CHAPTER.rule(
    "ruling",
    "who-carries",
    "A Rocketeer of any side sets out with {units[rocketeer].satchels:satchel/satchels}, unless the "
    "scenario says otherwise.",
)
SETTING = CHAPTER.rule(
    "ruling",
    "setting",
    "A Rocketeer in contact lands instead of firing, and rides the target through the next turn "
    "without firing. At that turn's end the charge goes off with no roll to hit, and he jumps clear. "
    "Dying or being sent home first cancels it.",
    says="{unit} lands on {target} to set a charge",
    kind="moved",
    headline="{unit} lands on {target} to set a charge",
)
_GOES_OFF = SETTING.saying(
    "The charge that {unit} set on {target} goes off",
    kind="attacked",
    headline="{unit}'s charge goes off on {target}",
)


def check_charge(sapper: Base, target: Base) -> None:
    _check_target(target)
    if not sapper.model.satchels:
        raise Illegal(f"{sapper.model.name} has no satchel.", WHO_CARRIES)
    if not sapper.touches(target):
        raise Illegal(f"{sapper.model.name} is not in contact with {target.model.name}.", SETTING)


def land_with_charge(sky: Sky, ctx: Context, sapper: Model, target: Model) -> None:
    ctx.begin_action()
    set_down(sapper, base_of(sky, target))
    sapper.errand = "setting"
    sapper.until = sky.turn + 1
    ctx.emit(SETTING, sapper, target=target)


def set_off_charges(sky: Sky, ctx: Context) -> None:
    sappers = finishing(sky, "setting")
    charges = [(sapper, sky.units[sapper.host]) for sapper in sappers if sapper.host]
    for sapper in sappers:  # All jump clear before the first goes off.
        sapper.errand = "fighting"
        sapper.host = None
    for sapper, target in charges:
        if not target.gone and target.side != sapper.side:
            ctx.begin_action()
            sapper.satchels = max(0, sapper.satchels - 1)
            ctx.emit(_GOES_OFF, sapper, target=target)
            explode(ctx, sky.options, sapper, "satchel", target)
            aboard.clear_up(sky, ctx, target, Riders(sky))
