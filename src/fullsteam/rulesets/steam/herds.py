"""The animals' turn: each herd reacts, moves and attacks."""

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import Point, offset, within
from fullsteam.engine.quantities import dice
from fullsteam.engine.throws import D6, Lookup, Sum
from fullsteam.rulesets.steam.collisions import collide, gnaw, heeds_vehicles, is_on_top
from fullsteam.rulesets.steam.courses import compass, run_to_contact
from fullsteam.rulesets.steam.reactions import ANIMALS, provocations, react
from fullsteam.rulesets.steam.roaming import amble, close_in, move, open_run
from fullsteam.rulesets.steam.secrets import audience, called
from fullsteam.rulesets.steam.spotting import blunder_into
from fullsteam.rulesets.steam.state import Animal, Hunter, Member, Safari, Vehicle, in_herds
from fullsteam.rulesets.steam.wounds import maul

MOVES = ANIMALS.rule(
    "house",
    "moves",
    "Animals go round steep slopes and through everything else. They wander at {temper.wander:.0%} "
    'of their speed, stalk at {temper.stalk:.0%} to within {temper.stalks_to:g}", and flee at full '
    "speed. Those that flee, stampede or wander off can leave the table, for good.",
    says="{unit} leaves the table",
    reads=("temper",),
)
CHARGE = ANIMALS.rule(
    "house",
    "charge",
    "A charge goes at full speed for the nearest thing that the animal heeds, however far off, and "
    "attacks on contact; with nothing to go for, the herd stays put. "
    "A whole pack charges, but only one of any other herd: the worst wounded, or else the nearest. "
    'Predators prefer a hunter on foot, and will leave a vehicle for one within {temper.close:g}".',
    says="{herd} finds nothing to go for, and stays put",
    reads=("temper",),
)
STAMPEDE = ANIMALS.rule(
    "house",
    "stampede",
    "A stampede runs blind at full speed for {stampede_turns} turns. Each animal attacks every "
    "hunter in its path, and ends its run at the first vehicle or steep slope.",
    says="{herd} thunders {direction} for {turns:turn/turns}",
    reads=("stampede_turns", "stampede_veer"),
)
VEER = ANIMALS.rule(
    "house",
    "veer",
    "A d6 says how far a stampede veers from whatever startled it.",
    reads=("stampede_veer",),
)


def stir(safari: Safari, ctx: Context) -> None:
    herds = in_herds(safari.roaming())
    party: list[Member] = [*safari.on_foot(), *safari.every(Vehicle)]
    exposed = [member for member in party if not safari.in_camp(member)] if herds else []
    guns = [member for member in party if member.fired]
    for herd in herds:
        if free := [animal for animal in herd if _is_open_to_reason(safari, animal, exposed)]:
            _decide(safari, ctx, free, exposed, guns)
        for animal in herd:
            animal.trail = ()
            _act(safari, ctx, animal, exposed, guns)


def _is_open_to_reason(safari: Safari, animal: Animal, exposed: list[Member]) -> bool:
    if animal.mood == "gnaw":
        close = safari.options.temper.close
        meat = any(isinstance(m, Hunter) and within(safari.gap(animal, m), close) for m in exposed)
        return meat or safari.find(Vehicle, animal.gnawing) is None
    if animal.mood == "leave":
        return animal.stung
    return not (animal.mood == "stampede" and animal.panic)


def _quarry(safari: Safari, animal: Animal, exposed: list[Member]) -> Member | None:
    """What a roused animal goes for. One shot at from afar looks farther than it otherwise would."""
    return _noticed(safari, animal, exposed) or _heeded(safari, animal, exposed)


def _noticed(safari: Safari, animal: Animal, exposed: list[Member]) -> Member | None:
    notice = safari.options.temper.notice
    return _heeded(safari, animal, [m for m in exposed if within(safari.gap(animal, m), notice)])


def _heeded(safari: Safari, animal: Animal, members: list[Member]) -> Member | None:
    species = safari.species(animal)
    heeded: list[Member] = [m for m in members if isinstance(m, Hunter) and not m.gone]
    if heeds_vehicles(species) and not (heeded and species.predator):
        heeded += [m for m in members if isinstance(m, Vehicle) and m.upright]
    return safari.nearest(animal, heeded)


def _alarms(
    safari: Safari, animal: Animal, exposed: list[Member], guns: list[Member]
) -> list[Member]:
    """The guns that an animal has heard, and what it has noticed."""
    notice = safari.options.temper.notice
    heard = [gun for gun in guns if animal.stung or within(safari.gap(animal, gun), notice)]
    return [*heard, quarry] if (quarry := _noticed(safari, animal, exposed)) else heard


def _decide(
    safari: Safari, ctx: Context, herd: list[Animal], exposed: list[Member], guns: list[Member]
) -> None:
    alarms = [(a, cause) for a in herd for cause in _alarms(safari, a, exposed, guns)]
    if not alarms:
        for animal in herd:
            animal.mood, animal.gnawing = "wander" if animal.mood == "wander" else "graze", None
        return
    nearest, cause = min(alarms, key=lambda alarm: safari.gap(*alarm))
    wounded, gunfire = any(a.damage for a in herd), any(each.fired for _, each in alarms)
    gap = safari.gap(nearest, cause)
    reaction = react(
        safari, ctx, herd, provocations(safari.options, gap, wounded=wounded, gunfire=gunfire)
    )
    if reaction in ("stalk", "charge") and not _quarry(safari, nearest, exposed):
        reaction = "graze"
        ctx.emit(CHARGE, nearest, audience(nearest), herd=called(safari, herd))
    champion = max([nearest, *herd], key=lambda animal: animal.damage)
    for animal in herd:
        stands = reaction == "charge" and animal is not champion
        animal.mood = "graze" if stands and not safari.species(animal).predator else reaction
        animal.gnawing = None
    if reaction == "stampede":
        veer = ctx.roll(Lookup(safari.options.veer_table, D6), VEER, nearest, audience(nearest))
        start_stampede(safari, ctx, herd, nearest.bearing_to(cause) + veer)


def start_stampede(safari: Safari, ctx: Context, herd: list[Animal], heading: float) -> None:
    leader = herd[0]
    blunder_into(safari, ctx, leader)
    turns = max(1, ctx.roll(Sum.of(dice(safari.options.stampede_turns)), STAMPEDE, leader))
    for animal in herd:
        animal.mood, animal.panic, animal.heading = "stampede", turns, heading % 360
    ctx.emit(STAMPEDE, leader, herd=called(safari, herd), direction=compass(heading), turns=turns)


def stampede_run(safari: Safari, animal: Animal) -> Point:
    """Where a stampeding animal will end, if it meets no vehicle."""
    run = open_run(safari, animal, animal.heading, safari.species(animal).speed * animal.panic)
    return offset(*animal.at, animal.heading, run)


def _act(
    safari: Safari, ctx: Context, animal: Animal, exposed: list[Member], guns: list[Member]
) -> None:
    speed, temper = safari.species(animal).speed, safari.options.temper
    match animal.mood:
        case "wander":
            amble(safari, animal, animal.heading, speed * temper.wander, may_leave=False)
        case "leave":
            amble(safari, animal, animal.heading, speed * temper.stalk, may_leave=True)
        case "flee":
            cause = safari.nearest(
                animal, _alarms(safari, animal, exposed, guns) or guns or exposed
            )
            away = cause.bearing_to(animal) if cause else animal.heading
            amble(safari, animal, away, speed, may_leave=True)
        case "stalk" if quarry := _quarry(safari, animal, exposed):
            run = min(speed * temper.stalk, safari.gap(animal, quarry) - temper.stalks_to)
            amble(safari, animal, animal.bearing_to(quarry), run, may_leave=False)
        case "charge" if quarry := _quarry(safari, animal, exposed):
            if close_in(safari, animal, quarry, speed):
                _attack(safari, ctx, animal, quarry)
        case "gnaw" if not is_on_top(safari, animal):
            close_in(safari, animal, safari.the(Vehicle, animal.gnawing or ""), speed)
        case "stampede":
            _stampede(safari, ctx, animal, exposed)
    if not safari.scenario.on_table(animal.at):
        animal.gone = "got away"
        ctx.emit(MOVES, animal, audience(animal))


def _attack(safari: Safari, ctx: Context, animal: Animal, quarry: Member) -> None:
    blunder_into(safari, ctx, animal)
    if isinstance(quarry, Hunter):
        maul(ctx, safari.options, animal, quarry)
    elif isinstance(quarry, Vehicle) and not safari.species(animal).predator:
        collide(safari, ctx, animal, quarry)
    elif isinstance(quarry, Vehicle):
        gnaw(safari, ctx, animal, quarry)
        if is_on_top(safari, animal):
            perch = offset(*quarry.at, quarry.bearing_to(animal), 0.7 * safari.radius(quarry))
            animal.x, animal.y = safari.scenario.nearest_on_table(perch)


def _stampede(safari: Safari, ctx: Context, animal: Animal, exposed: list[Member]) -> None:
    speed, radius = safari.species(animal).speed, safari.radius(animal)
    run = open_run(safari, animal, animal.heading, speed)
    if run < speed:
        animal.panic = 0
    met = [
        (run_to_contact(animal.at, animal.heading, m.at, radius + safari.radius(m)), m)
        for m in exposed
        if not m.gone
    ]
    for reached, member in sorted(met, key=lambda each: each[0]):
        if reached > run:
            break
        blunder_into(safari, ctx, animal)
        if isinstance(member, Vehicle):
            move(animal, animal.heading, reached)
            collide(safari, ctx, animal, member)
            return
        _attack(safari, ctx, animal, member)
    move(animal, animal.heading, run)
