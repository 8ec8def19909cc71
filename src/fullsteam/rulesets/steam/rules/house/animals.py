"""House: the animals' turn, in which each herd reacts and then moves, charges or stampedes."""

from math import dist
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import Point, gap_to_segment, offset, within
from fullsteam.engine.rules import Chapter
from fullsteam.engine.sweeps import run_to_contact
from fullsteam.engine.terrain import on_table
from fullsteam.engine.throws import D6, Lookup, Sum
from fullsteam.rulesets.steam.model.courses import CLEARANCE, compass
from fullsteam.rulesets.steam.model.herds import (
    herd_of,
    in_herds,
    is_on_top,
    name_of,
    roaming,
    species_of,
)
from fullsteam.rulesets.steam.model.options import Reaction
from fullsteam.rulesets.steam.model.secrets import audience
from fullsteam.rulesets.steam.model.state import (
    Animal,
    Hunter,
    Member,
    Piece,
    Safari,
    Vehicle,
)
from fullsteam.rulesets.steam.model.table import gap_between, nearest_to, radius_of, touching
from fullsteam.rulesets.steam.model.units import every, find, the
from fullsteam.rulesets.steam.rules.dinosaur_encounters import climb_onto, collide, gnaw
from fullsteam.rulesets.steam.rules.house.reactions import DOINGS, Party, provocations, react
from fullsteam.rulesets.steam.rules.house.spotting import blunder_into
from fullsteam.rulesets.steam.rules.house.wounds import maul

CHAPTER = Chapter("steam.animals", "Animals")

SWINGS: Final = (0, 40, -40, 80, -80, 130, -130, 180)  # Degrees off its line, as it tries them.


def stir(safari: Safari, ctx: Context) -> None:
    if not (herds := in_herds(roaming(safari))):
        return
    party = Party(safari)
    for herd in herds:
        ctx.begin_action()
        stir_herd(safari, ctx, herd, party)


def stir_herd(safari: Safari, ctx: Context, herd: list[Animal], party: Party) -> None:
    free = [a for a in herd if is_open_to_reason(safari, a, meat=_smells_meat(safari, a, party))]
    if free:
        _set_moods(safari, ctx, free, party)
    for animal in herd:
        animal.trail = ()
        _act(safari, ctx, animal, party)


def _smells_meat(safari: Safari, animal: Animal, party: Party) -> bool:
    close = safari.options.temper.close
    return animal.mood == "gnaw" and any(
        isinstance(member, Hunter) and within(gap_between(safari, animal, member), close)
        for member in party.exposed
    )


def is_open_to_reason(safari: Safari, animal: Animal, *, meat: bool) -> bool:
    """`meat` is whether a hunter on foot is close enough to draw it off a vehicle."""
    if animal.bidden:
        return False
    if animal.mood == "gnaw":
        return meat or find(safari, Vehicle, animal.gnawing) is None
    if animal.mood == "leave":
        return animal.stung
    return not (animal.mood == "stampede" and animal.panic)


KEEPER = CHAPTER.rule(
    "house",
    "keeper",
    "A scenario's keeper says each turn what each spotted herd does, or leaves it to the chart. A "
    "stampede cannot be called off, and hidden herds still follow our charts.",
    says="{herd} {does}",
)


def can_be_bidden(animal: Animal) -> bool:
    return not (animal.mood == "stampede" and animal.panic)


def bid(safari: Safari, ctx: Context, herd: list[Animal], mood: Reaction, aim: str) -> None:
    """`aim` is a heading to wander or stampede on, or the id of something to go for."""
    ctx.emit(KEEPER, herd[0], herd=name_of(safari, herd), does=DOINGS[mood])
    for animal in herd:
        animal.bidden, animal.mood, animal.gnawing = True, mood, None
        if mood == "wander":
            animal.heading = float(aim)
        elif mood in ("stalk", "charge"):
            animal.prey = aim
    if mood == "stampede":
        start_stampede(safari, ctx, herd, float(aim))


def _set_moods(safari: Safari, ctx: Context, herd: list[Animal], party: Party) -> None:
    """A herd reacts as one, to whatever alarm is nearest to any of it."""
    alarms = [(animal, cause) for animal in herd for cause in party.alarms(animal)]
    if not alarms:
        leave_in_peace(herd)
        return
    nearest, cause = min(alarms, key=lambda alarm: gap_between(safari, *alarm))
    gap, gunfire = gap_between(safari, nearest, cause), any(member.fired for _, member in alarms)
    if rouse(safari, ctx, herd, nearest, gap, gunfire=gunfire, quarry=bool(party.quarry(nearest))):
        veer = roll_veer(safari, ctx, nearest)
        start_stampede(safari, ctx, herd, nearest.bearing_to(cause) + veer)


def leave_in_peace(herd: list[Animal]) -> None:
    for animal in herd:
        animal.gnawing = None
        animal.mood = "wander" if animal.mood == "wander" else "graze"


def rouse(
    safari: Safari,
    ctx: Context,
    herd: list[Animal],
    nearest: Animal,
    gap: float,
    *,
    gunfire: bool,
    quarry: bool,
) -> bool:
    """Roll a herd's reaction to an alarm so far from its `nearest`, and say if it stampedes."""
    wounded = any(animal.damage for animal in herd)
    modifiers = provocations(safari.options, gap, wounded=wounded, gunfire=gunfire)
    reaction = react(safari, ctx, herd, modifiers)
    if reaction in ("stalk", "charge") and not quarry:
        reaction = "graze"
        ctx.emit(CHARGE, nearest, audience(nearest), herd=name_of(safari, herd))
    champion = max([nearest, *herd], key=lambda animal: animal.damage)
    for animal in herd:
        stands_by = reaction == "charge" and animal is not champion
        animal.mood = "graze" if stands_by and not species_of(safari, animal).predator else reaction
        animal.gnawing = None
    return reaction == "stampede"


def roll_veer(safari: Safari, ctx: Context, animal: Animal) -> float:
    return ctx.roll(Lookup(safari.options.veer_table, D6), VEER, animal, audience(animal))


MOVES = CHAPTER.rule(
    "house",
    "moves",
    "Animals go round steep slopes and vehicles, and through everything else. They wander at "
    "{temper.wander:.0%} of their speed, stalk at {temper.stalk:.0%} to within "
    '{temper.stalks_to:g}", and flee at full speed. Those that flee, stampede or wander off can '
    "leave the table, for good.",
    reads=("temper",),
    kind="moved",
)
LEAVES = MOVES.saying("{unit} leaves the table", kind="moved")


def _act(safari: Safari, ctx: Context, animal: Animal, party: Party) -> None:
    speed, temper = species_of(safari, animal).speed, safari.options.temper
    match animal.mood:
        case "wander":
            _amble(safari, ctx, animal, animal.heading, speed * temper.wander, may_leave=False)
        case "leave":
            _amble(safari, ctx, animal, animal.heading, speed * temper.stalk, may_leave=True)
        case "flee":
            cause = nearest_to(safari, animal, party.alarms(animal) or party.guns or party.exposed)
            away = cause.bearing_to(animal) if cause else animal.heading
            _amble(safari, ctx, animal, away, speed, may_leave=True)
        case "stalk" if quarry := party.quarry(animal):
            run = min(speed * temper.stalk, gap_between(safari, animal, quarry) - temper.stalks_to)
            _amble(safari, ctx, animal, animal.bearing_to(quarry), run, may_leave=False)
        case "charge" if quarry := party.quarry(animal):
            if _close_in(safari, ctx, animal, quarry, speed):
                attack(safari, ctx, animal, quarry)
        case "gnaw" if not is_on_top(safari, animal):
            _close_in(safari, ctx, animal, the(safari, Vehicle, animal.gnawing or ""), speed)
        case "stampede":
            _stampede(safari, ctx, animal, party)
    if not on_table(safari.scenario, *animal.at):
        leave_the_table(ctx, animal)


def leave_the_table(ctx: Context, animal: Animal) -> None:
    animal.gone = "got away"
    ctx.emit(LEAVES, animal, audience(animal))


def _amble(
    safari: Safari, ctx: Context, animal: Animal, heading: float, run: float, *, may_leave: bool
) -> None:
    """Go as near to `heading` as slopes and vehicles allow."""
    if run <= 0:
        return
    vehicles = every(safari, Vehicle)
    for swing in SWINGS:
        way = heading + swing
        if not may_leave and not on_table(safari.scenario, *offset(*animal.at, way, run)):
            continue
        contacts = [_run_to(safari, animal, way, vehicle) for vehicle in vehicles]
        if within(run, min([_open_run(safari, animal, way, run), *contacts])):
            _move(ctx, animal, way, run)
            return


def _run_to(safari: Safari, animal: Animal, heading: float, member: Member) -> float:
    return run_to_contact(animal.at, heading, member.at, touching(safari, animal, member))


def _open_run(safari: Safari, animal: Animal, heading: float, run: float) -> float:
    """How much of a run there is before a steep slope."""
    steep = safari.scenario.ground.first_steep(animal.at, offset(*animal.at, heading, run))
    return max(0.0, steep.run - CLEARANCE) if steep else run


def _move(ctx: Context, animal: Animal, heading: float, run: float) -> None:
    _go_to(ctx, animal, offset(*animal.at, heading, run), heading)


def _go_to(ctx: Context, animal: Animal, place: Point, heading: float) -> None:
    animal.trail = (animal.at, place)
    animal.x, animal.y = place
    animal.heading = heading % 360
    ctx.emit(MOVES, animal, audience(animal))


CHARGE = CHAPTER.rule(
    "house",
    "charge",
    "A charge goes at full speed for the nearest thing that the animal heeds, however far off, and "
    "attacks on contact, unless a steep slope or another vehicle lies between them; with nothing to "
    "go for, the herd stays put. "
    "A whole pack charges, but only one of any other herd: the worst wounded, or else the nearest. "
    'Predators prefer a hunter on foot, and will leave a vehicle for one within {temper.close:g}".',
    says="{herd} finds nothing to go for, and stays put",
    reads=("temper",),
)


def _close_in(safari: Safari, ctx: Context, animal: Animal, quarry: Piece, speed: float) -> bool:
    """Run at something, and say whether it was reached."""
    heading, gap = animal.bearing_to(quarry), gap_between(safari, animal, quarry)
    if not within(gap, speed) or not _is_clear(safari, animal.at, quarry.at):
        _amble(safari, ctx, animal, heading, min(speed, gap), may_leave=False)
        return False
    apart = touching(safari, animal, quarry)
    mates = [other for other in herd_of(safari, animal) if other is not animal]
    for swing in SWINGS:
        # Each of a pack takes its own place round the quarry.
        side = heading + 180 + swing
        place = offset(*quarry.at, side, apart)
        taken = any(
            within(gap_between(safari, mate, quarry), 0)
            and dist(mate.at, place) < 1.5 * radius_of(safari, animal)
            for mate in mates
        )
        if taken or not on_table(safari.scenario, *place):
            continue
        if _is_clear(safari, animal.at, place) and _is_clear(safari, place, quarry.at):
            _go_to(ctx, animal, place, side + 180)
            return True
    _move(ctx, animal, heading, gap)
    return True


def _is_clear(safari: Safari, a: Point, b: Point) -> bool:
    """Whether a line meets no steep slope, and no vehicle but one that it starts or ends on."""
    return not safari.scenario.ground.first_steep(a, b) and not any(
        gap_to_segment(vehicle.at, a, b)
        < radius_of(safari, vehicle)
        <= min(dist(vehicle.at, a), dist(vehicle.at, b))
        for vehicle in every(safari, Vehicle)
    )


def attack(safari: Safari, ctx: Context, animal: Animal, quarry: Member) -> None:
    blunder_into(safari, ctx, animal)
    if isinstance(quarry, Hunter):
        maul(ctx, safari.options, animal, quarry)
    elif isinstance(quarry, Vehicle) and not species_of(safari, animal).predator:
        collide(safari, ctx, animal, quarry)
    elif isinstance(quarry, Vehicle):
        gnaw(safari, ctx, animal, quarry)
        if is_on_top(safari, animal):
            climb_onto(safari, animal, quarry)


STAMPEDE = CHAPTER.rule(
    "house",
    "stampede",
    "A stampede runs blind at full speed for {stampede_turns} turns. Each animal attacks every "
    "hunter in its path, and ends its run at the first vehicle or steep slope. It strikes nothing "
    "on the far side of either.",
    says="{herd} thunders {direction} for {turns:turn/turns}",
    reads=("stampede_veer",),
    headline="{herd} stampedes {direction}!",
)
VEER = CHAPTER.rule(
    "house",
    "veer",
    "A d6 says how far a stampede veers from whatever startled it.",
    reads=("stampede_veer",),
)


def start_stampede(
    safari: Safari, ctx: Context, herd: list[Animal], heading: float, way: str = ""
) -> None:
    """`way` is the heading in words, where a point of the compass would not do."""
    leader = herd[0]
    blunder_into(safari, ctx, leader)
    turns = max(1, ctx.roll(Sum.of(safari.options.stampede_turns), STAMPEDE, leader))
    for animal in herd:
        animal.mood, animal.panic = "stampede", turns
        animal.heading = heading % 360
    direction = way or compass(heading)
    ctx.emit(STAMPEDE, leader, herd=name_of(safari, herd), direction=direction, turns=turns)


def _stampede(safari: Safari, ctx: Context, animal: Animal, party: Party) -> None:
    speed = species_of(safari, animal).speed
    run = _open_run(safari, animal, animal.heading, speed)
    if run < speed:
        animal.panic = 0
    met = [(_run_to(safari, animal, animal.heading, m), m) for m in party.exposed if not m.gone]
    for reached, member in sorted(met, key=lambda each: each[0]):
        if reached > run:
            break
        contact = offset(*animal.at, animal.heading, reached)
        if not _is_clear(safari, contact, member.at):
            continue
        if isinstance(member, Vehicle):
            blunder_into(safari, ctx, animal)
            _move(ctx, animal, animal.heading, reached)
        run_into(safari, ctx, animal, member)
        if isinstance(member, Vehicle):
            return
    _move(ctx, animal, animal.heading, run)


def run_into(safari: Safari, ctx: Context, animal: Animal, member: Member) -> None:
    """A stampeding animal meets one of the party."""
    if isinstance(member, Vehicle):
        collide(safari, ctx, animal, member)
    else:
        attack(safari, ctx, animal, member)


def stampede_run(safari: Safari, animal: Animal) -> Point:
    """Where a stampeding animal will end, if it meets no vehicle."""
    run = _open_run(safari, animal, animal.heading, species_of(safari, animal).speed * animal.panic)
    return offset(*animal.at, animal.heading, run)


def calm_down(animal: Animal) -> None:
    """Count off one turn of a stampede, and forget this turn's wounds."""
    animal.stung = animal.bidden = False
    animal.prey = ""
    animal.panic = max(0, animal.panic - 1)
    if animal.mood == "stampede" and not animal.panic:
        animal.mood = "graze"
