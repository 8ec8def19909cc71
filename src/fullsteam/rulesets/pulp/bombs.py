"""Small bombs, large bombs in flight, and satchel charges."""

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import Point, within
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D10, Hits, Sum
from fullsteam.rulesets.pulp.bases import Base, base_of, large_objects, on_table, set_down
from fullsteam.rulesets.pulp.damage import catch_fire, reckon
from fullsteam.rulesets.pulp.forces import detach
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.options import BOMB, Options
from fullsteam.rulesets.pulp.state import Model, Sky

BOMBING = Chapter("pulp.bombing", "Bombing")
TARGETS = BOMBING.rule(
    "source", "targets", "Bombs and charges affect only large objects: carriers and bases."
)
SMALL = BOMBING.rule(
    "source",
    "small-bomb",
    'A small bomb attacks a target {small_bomb_reach}" ahead, hits on {bombs[small].needs}+ and does '
    "{bombs[small].damage} damage.",
    reads=("bombs.small",),
)
LARGE = BOMBING.rule(
    "source",
    "large-bomb",
    "A large bomb flies on at the bomber's speed for up to {large_bomb_turns:turn/turns}. It hits on "
    "{bombs[large].needs}+ and does {bombs[large].damage} damage.",
    reads=("bombs.large",),
)
SATCHEL = BOMBING.rule(
    "source",
    "satchel",
    "A satchel charge takes a turn without moving to set, and does {bombs[satchel].damage} damage.",
    reads=("bombs.satchel",),
)
RELEASE = BOMBING.rule(
    "ruling",
    "release",
    "One bomb a turn may be dropped, in the firing phase and instead of guns. A small bomb's target "
    "must touch the line straight ahead of the base. A large bomb's owner says on release how many "
    "turns it will fly.",
    says="{unit} releases a large bomb, to fly for {turns:turn/turns}",
    reads=("small_bomb_reach", "large_bomb_turns"),
)
FLIGHT = BOMBING.rule(
    "ruling",
    "flight",
    "A large bomb moves after everything else, keeping the bomber's heading, and attacks the first "
    "large object on its path, friend or foe. It can be fought in melee, but not shot.",
    says="{unit} {spent:meets nothing, and falls away|flies on}",
)
SETTING = BOMBING.rule(
    "ruling",
    "setting",
    "A Rocketeer in contact lands instead of firing, and rides the target through the next turn "
    "without firing. At that turn's end the charge goes off with no roll to hit, and he jumps clear. "
    "Dying or being sent home first cancels it.",
    says="{unit} lands on {target} to set a charge",
)

_HITS = "{unit} attacks {target} with a {title}: {dice}, {hit:a hit|a miss}"
_DOES = "The {title} does {damage} damage to {target}"
_LINES = {
    name: (rule.saying(_HITS, counts="shot"), rule.saying(_DOES))
    for name, rule in (("small", SMALL), ("large", LARGE), ("satchel", SATCHEL))
}
_GOES_OFF = SETTING.saying("The charge that {unit} set on {target} goes off", counts="shot")


def explode(ctx: Context, options: Options, bomber: Model, bomb: str, target: Model) -> bool:
    """Attack with one bomb or charge, and return whether it hit."""
    figures = options.bombs[bomb]
    attack, result = _LINES.get(bomb, _LINES["large"])
    if figures.needs is not None:
        hit = bool(ctx.roll(Hits(1, D10, figures.needs), attack, bomber))
        ctx.emit(attack, bomber, target=target, title=figures.title, hit=hit)
        if not hit:
            return False
    before = target.damage
    damage = max(0, ctx.roll(Sum.of(dice(figures.damage)), result, bomber))
    ctx.emit(result, bomber, target=target, title=figures.title, damage=damage)
    if damage:
        target.damage += damage
        target.hurt_by = bomber.id
        catch_fire(ctx, options, bomber, target, bomb=True)
    reckon(ctx, options, target, before)
    return True


def bomb_line(options: Options, bomber: Base) -> tuple[Point, Point]:
    return bomber.ahead(bomber.radius), bomber.ahead(bomber.radius + options.small_bomb_reach)


def under_bomb_line(options: Options, bomber: Base, target: Base) -> bool:
    start, end = bomb_line(options, bomber)
    return within(target.gap_to_line(start, end), 0)


def release(sky: Sky, ctx: Context, bomber: Model, turns: int) -> None:
    bomber.large_bombs = max(0, bomber.large_bombs - 1)
    bomb = detach(sky, bomber, BOMB, "bomb")
    bomb.speed, bomb.until = bomber.speed, sky.turn + turns
    ctx.emit(RELEASE, bomber, turns=turns)


def first_in_path(bomb: Base, run: float, objects: list[Base]) -> tuple[float, Base] | None:
    """The first large object that a bomb would meet, and how far off it is."""
    met = [(far, each) for each in objects if (far := bomb.run_to(each, run)) is not None]
    return min(met, key=lambda pair: pair[0], default=None)


def in_flight(sky: Sky) -> list[Model]:
    return [model for model in sky.units.values() if model.type == BOMB and not model.gone]


def fly_bombs(sky: Sky, ctx: Context) -> None:
    for bomb in in_flight(sky):
        base = base_of(sky, bomb)
        met = first_in_path(base, bomb.speed, large_objects(sky))
        bomb.x, bomb.y = base.ahead(met[0] if met else bomb.speed)
        if met or sky.turn >= bomb.until or not on_table(sky, bomb.x, bomb.y):
            bomb.gone = "spent"
        if met:
            explode(ctx, sky.options, sky.units[bomb.parent or bomb.id], "large", met[1].model)
            clear_up(sky, ctx, met[1].model)
        else:
            ctx.emit(FLIGHT, bomb, spent=bomb.gone)


def land_with_charge(sky: Sky, ctx: Context, model: Model, target: Model) -> None:
    set_down(model, base_of(sky, target))
    model.errand, model.until = "setting", sky.turn + 1
    ctx.emit(SETTING, model, target=target)


def set_off_charges(sky: Sky, ctx: Context) -> None:
    due = [
        m
        for m in sky.units.values()
        if m.errand == "setting" and m.until <= sky.turn and not m.gone
    ]
    charges = [(model, sky.units[model.host]) for model in due if model.host]
    for model in due:  # All jump clear before the first goes off.
        model.errand, model.host = "fighting", None
    for model, target in charges:
        if not target.gone and target.side != model.side:
            model.satchels = max(0, model.satchels - 1)
            ctx.emit(_GOES_OFF, model, target=target)
            explode(ctx, sky.options, model, "satchel", target)
            clear_up(sky, ctx, target)
