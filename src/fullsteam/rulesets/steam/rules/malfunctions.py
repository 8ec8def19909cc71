"""The author's "Malfunctions": the D100 chart row by row, down to Boom, and then repairs.

The chart itself is `[malfunctions]` in `data/vehicles.toml`, with the rest of his figures.
"""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.engine.paths import Leg, Path
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.tables import Table
from fullsteam.engine.throws import D6, D100, Hits, Lookup, Lookups, Sum
from fullsteam.engine.wording import fill
from fullsteam.rulesets.steam.model.courses import CLEARANCE
from fullsteam.rulesets.steam.model.options import Fault, Injury, Malfunction, Options
from fullsteam.rulesets.steam.model.party import crew_of, is_lame
from fullsteam.rulesets.steam.model.state import STOPPAGES, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import find
from fullsteam.rulesets.steam.rules import movement
from fullsteam.rulesets.steam.rules.crew_and_armament import disembark, has_engineer, set_down
from fullsteam.rulesets.steam.rules.dinosaur_encounters import AFTERMATH
from fullsteam.rulesets.steam.rules.house.wounds import weaken

CHAPTER = Chapter("steam", "Malfunctions")

CHART = CHAPTER.rule(
    "source",
    "malfunctions.chart",
    "Before it moves, a vehicle rolls D100 on the malfunction chart. It has one fault at a time, so "
    "nothing is rolled while one lasts.",
    says="{unit} {sound:is running sweetly|has a malfunction}: {dice}",
    reads=("malfunctions",),
    heading="Malfunction roll",
    words=("breakdown", "fault"),
)
WHEN = CHAPTER.rule(
    "ruling",
    "malfunctions.when-to-roll",
    "The chart is rolled whenever anyone is aboard, even at a standstill, but not for a vehicle that "
    "is disabled for good. By the switch, one that stood still all last turn is spared. A gun left "
    "jammed therefore keeps the boiler safe, and that is legal.",
    reads=("roll_when_parked",),
)


def is_due_a_roll(safari: Safari, vehicle: Vehicle) -> bool:
    if vehicle.fault or vehicle.fate or not crew_of(safari, vehicle):
        return False
    return safari.options.roll_when_parked or not vehicle.parked


def roll_malfunction(safari: Safari, ctx: Context, vehicle: Vehicle) -> Malfunction:
    result = ctx.roll(Lookup(safari.options.malfunction_table, D100), CHART, vehicle)
    ctx.emit(CHART, vehicle, sound=result == "none")
    if result == "boom":
        blow_up(safari, ctx, vehicle, crew_of(safari, vehicle))
    elif result == "gun-jam" and not vehicle.gun and not vehicle.turret:
        ctx.emit(NOTHING_TO_JAM, vehicle)
    elif result != "none":
        break_down(safari, ctx, vehicle, result)
    return result


DURATIONS = CHAPTER.rule(
    "ruling",
    "malfunctions.durations",
    "A fault's turns are rolled once and counted off at the end of each turn, the first included. "
    "Jammed steering, jammed gears, low steam and a leak pass by themselves. The chart is next "
    "rolled in the turn after.",
    says="{cure}",
    kind="mended",
)


def break_down(safari: Safari, ctx: Context, vehicle: Vehicle, fault: Fault) -> None:
    vehicle.fault, vehicle.fault_turns = fault, 0
    vehicle.valve_tried = False
    if fault == "track":
        _throw_track(safari, ctx, vehicle)
    else:
        _roll_turns(safari, ctx, vehicle, FAULTS[fault].rule)
    if fault == "boiler-leak":
        flee_the_steam(safari, ctx, vehicle)


def playable(turns: int) -> int:
    """A fault lasts for the turn that it starts in, and no longer than the longest game."""
    return min(max(1, turns), limits.TURNS)


def _roll_turns(safari: Safari, ctx: Context, vehicle: Vehicle, rule: Rule) -> None:
    vehicle.fault_turns = playable(ctx.roll(Sum.of(safari.options.fault_turns), rule, vehicle))
    ctx.emit(rule, vehicle, turns=vehicle.fault_turns)


STEERING = CHAPTER.rule(
    "source",
    "malfunctions.steering",
    "Jammed steering stops the vehicle changing direction for {fault_turns} turns.",
    says="The steering jams: {unit} cannot change direction for {turns:turn/turns}",
    kind="fault",
)
LOCKED = CHAPTER.rule(
    "ruling",
    "malfunctions.locked-heading",
    "Jammed steering forbids pivots, and going from forwards to backwards or back, even after a "
    "halt. The vehicle may stand still, or go on the way that it last went.",
)


def is_locked_against(vehicle: Vehicle, backwards: bool) -> bool:
    """Whether jammed steering keeps it from going that way."""
    other_way = "forwards" if backwards else "backwards"
    return vehicle.fault == "steering" and vehicle.direction == other_way


def check_steering(options: Options, vehicle: Vehicle, legs: Path) -> None:
    jammed = f"The steering of {vehicle.name} is jammed"
    if vehicle.fault == "steering" and movement.pivots(options, legs):
        raise Illegal(f"{jammed}, so it cannot pivot.", STEERING)
    if any(is_locked_against(vehicle, leg.length < 0) for leg in legs if leg.length):
        raise Illegal(f"{jammed}, so it can only go {vehicle.direction}.", LOCKED)


REVERSE = CHAPTER.rule(
    "source",
    "malfunctions.reverse",
    "Gears jammed in reverse send the vehicle backwards, {speed} a turn, for {fault_turns} turns.",
    says="The gears jam in reverse: {unit} must go backwards for {turns:turn/turns}",
    kind="fault",
)
RUNAWAY = CHAPTER.rule(
    "ruling",
    "malfunctions.runaway",
    "Jammed gears take hold at once, with no halt, and the whole roll must be spent, driven or not. "
    "An engineer may spend up to {runaway_pivots:.0%} of it on pivots. A halt is needed before going "
    "forwards again.",
)


def undriven(vehicle: Vehicle) -> Path:
    """What a vehicle does if it is left to itself."""
    return (Leg(-vehicle.speed),) if vehicle.runaway and vehicle.speed else ()


def oversteers(options: Options, vehicle: Vehicle, legs: Path) -> bool:
    """Whether a runaway would spin on the spot, when it has to go backwards."""
    most = vehicle.speed * options.runaway_pivots
    return vehicle.runaway and not within(movement.cost_of_pivots(options, legs), most)


def check_runaway(options: Options, vehicle: Vehicle, legs: Path) -> None:
    if not vehicle.runaway:
        return
    jammed, speed = f"{vehicle.name} is jammed in reverse", vehicle.speed
    if any(leg.length > 0 for leg in legs) or movement.cost(options, legs) < speed - CLEARANCE:
        raise Illegal(f'{jammed}, and must use all {speed:g}" backwards.', RUNAWAY)
    if oversteers(options, vehicle, legs):
        most = f'{speed * options.runaway_pivots:g}" of its {speed:g}"'
        raise Illegal(f"{jammed}, and can spend only {most} on pivots.", RUNAWAY)


LOW_STEAM = CHAPTER.rule(
    "source",
    "malfunctions.low-steam",
    "Low steam pressure stops the vehicle for {fault_turns} turns.",
    says="The pressure drops: {unit} stands still for {turns:turn/turns}",
    kind="fault",
)


def can_be_driven(safari: Safari, vehicle: Vehicle) -> bool:
    """Low steam stops it; so do a leak, a broken reciprocator, and the want of an engineer."""
    stopped = vehicle.fate or vehicle.fault in STOPPAGES
    return not stopped and has_engineer(safari, vehicle)


def raise_steam(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    """Find this turn's speed, if any fault leaves the vehicle one."""
    if can_be_driven(safari, vehicle) or vehicle.runaway:
        if vehicle.fault == "track":
            vehicle.speed = safari.options.pivot_price
        else:
            movement.roll_speed(safari, ctx, vehicle)


LEAK = CHAPTER.rule(
    "source",
    "malfunctions.boiler-leak",
    "A boiler leak drives the crew out for {fault_turns} turns.",
    says="The boiler leaks: {unit} is full of steam for {turns:turn/turns}",
    kind="fault",
)
OUT_IN_THE_OPEN = CHAPTER.rule(
    "ruling",
    "malfunctions.out-in-the-open",
    "The crew gets out in the turn that a leak starts, can be attacked, and needs a move to get back "
    "in once it has cleared.",
)


def flee_the_steam(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    crew = crew_of(safari, vehicle)
    disembark(safari, ctx, vehicle, crew)
    for hunter in crew:
        hunter.rejoins = vehicle.id


def why_uninhabitable(vehicle: Vehicle) -> Illegal | None:
    if vehicle.fault == "boiler-leak":
        return Illegal(f"{vehicle.name} is still full of steam.", LEAK)
    if not vehicle.upright:
        rule = AFTERMATH if vehicle.fate == "tipped" else WRECK
        return Illegal(f"{vehicle.name} is {vehicle.fate}.", rule)
    return None


GUN_JAM = CHAPTER.rule(
    "source",
    "malfunctions.gun-jam",
    "A jammed turret or gun can neither fire nor traverse for {fault_turns} turns, until the crew "
    "has fixed it.",
    says="The gun jams: {unit} cannot use it for {turns:turn/turns}, until it is repaired",
    kind="fault",
)
NOTHING_TO_JAM = CHAPTER.rule(
    "ruling",
    "malfunctions.nothing-to-jam",
    "A jam spares the hunters' own weapons, and a vehicle with no gun or turret ignores it.",
    says="{unit} has no gun to jam",
)


def why_gun_is_jammed(vehicle: Vehicle) -> Illegal | None:
    if vehicle.fault == "gun-jam":
        return Illegal(f"The gun of {vehicle.name} is jammed.", GUN_JAM)
    return None


TRACK = CHAPTER.rule(
    "source",
    "malfunctions.track",
    "With a track or wheel thrown, all that a vehicle can do is pivot {pivot:g} degrees, one way only.",
    says="{unit} throws a track",
    kind="fault",
)
TRACK_SIDE = CHAPTER.rule(
    "ruling",
    "malfunctions.track-side",
    "The side is rolled once (1-3 left, 4-6 right), and allows one pivot a turn.",
    says="{unit} can only pivot {side}",
)
MENDING_TRACKS = CHAPTER.rule(
    "ruling",
    "malfunctions.mending-tracks",
    "A track is mended by {fault_turns} turns of repairs; by the switch, never. The author gives no "
    'cure, but with none half of all vehicles are lost within 24".',
    says="The track needs {turns:turn/turns} of repairs",
    reads=("thrown_track",),
)
PAST_MENDING = MENDING_TRACKS.saying("The track is past mending")
SIDES: Final = Table[Literal["left", "right"]]({"1-3": "left", "4-6": "right"})


def _throw_track(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    ctx.emit(TRACK, vehicle)
    if is_lame(safari, vehicle):
        ctx.emit(PAST_MENDING, vehicle)
    else:
        _roll_turns(safari, ctx, vehicle, MENDING_TRACKS)
    vehicle.track_side = ctx.roll(Lookup(SIDES, D6), TRACK_SIDE, vehicle)
    ctx.emit(TRACK_SIDE, vehicle, side=vehicle.track_side)


def check_track(options: Options, vehicle: Vehicle, legs: Path) -> None:
    if vehicle.fault != "track":
        return
    right = vehicle.track_side == "right"
    strays = any(leg.length or (leg.turn > 0) != right for leg in legs)
    if strays or movement.pivots(options, legs) > 1:
        most = f"{options.pivot:g} degrees to the {vehicle.track_side}"
        raise Illegal(f"{vehicle.name} has thrown a track, and can only pivot {most}.", TRACK)


PISTON = CHAPTER.rule(
    "source",
    "malfunctions.piston",
    "A broken piston valve gasket spring reciprocator stops the vehicle for {fault_turns} turns, "
    "until the crew has fixed it.",
    says="The reciprocator breaks: {unit} cannot move for {turns:turn/turns}, until it is repaired",
    kind="fault",
)

VALVE = CHAPTER.rule(
    "source",
    "malfunctions.safety-valve",
    "A stuck safety valve blows the vehicle up after {fault_turns} turns, unless one of the crew "
    "frees it with {valve_needs} or more on a d6.",
    says="The safety valve sticks: {unit} will blow up in {turns:turn/turns}",
    kind="fault",
)
ATTEMPTS = CHAPTER.rule(
    "ruling",
    "malfunctions.valve-attempts",
    "The valve may be tried once a turn, from the turn it sticks; by the switch, only once in all. "
    "Meanwhile the crew may drive on or bale out.",
    says="{who} cannot free the safety valve of {unit}",
    reads=("valve_attempts", "valve_needs"),
    headline="{who} cannot free the safety valve of {unit}",
)
FREED = ATTEMPTS.saying(
    "{who} frees the safety valve of {unit}",
    kind="mended",
    headline="{who} frees the safety valve of {unit}!",
)


def _try_the_valve(ctx: Context, options: Options, vehicle: Vehicle, who: Hunter | str) -> None:
    vehicle.valve_tried = True
    if ctx.roll(Hits(1, D6, options.valve_needs), ATTEMPTS, vehicle):
        ctx.emit(FREED, vehicle, who=who)
        mend(vehicle)
    else:
        ctx.emit(ATTEMPTS, vehicle, who=who)


BOOM = CHAPTER.rule(
    "source",
    "explosions.boom",
    "When a vehicle blows up, each of the crew rolls a d6, and is killed, wounded or thrown clear.",
    says="Boom! {unit} blows up",
    reads=("boom",),
    kind="lost",
    words=("explode", "explosion"),
)
FATES = BOOM.saying("A die each for {crew}: {dice}")
KILLED = BOOM.saying("{unit} is killed in the blast", kind="lost")
CLEAR = BOOM.saying("{unit} is thrown clear")
SCALDED = CHAPTER.rule(
    "source",
    "explosions.blast-wound",
    "The wounded lose {boom_wound} Strength.",
    says="{unit} is wounded, and loses {lost} Strength",
    kind="hurt",
    headline="{unit} is scalded",
)
WRECK = CHAPTER.rule(
    "ruling",
    "explosions.wreck",
    "Everyone aboard counts as crew, and nobody outside is hurt. Survivors stand beside the wreck, "
    "which stays where it is.",
)


class Fates(Lookups[Injury]):
    """A row for each of the crew, in their order. Odds do not tell them apart, and so stay small."""

    def read(self, faces: Sequence[int]) -> tuple[Injury, ...]:
        return tuple([self.table.at(face) for face in faces])


def blow_up(
    safari: Safari, ctx: Context, vehicle: Vehicle, crew: list[Hunter]
) -> tuple[Injury, ...]:
    options = safari.options
    safari.lose(vehicle, "wrecked")
    ctx.emit(BOOM, vehicle)
    if not crew:
        return ()
    set_down(safari, vehicle, [hunter for hunter in crew if hunter.aboard])
    fates = ctx.roll(Fates(len(crew), options.boom_table, D6), FATES, vehicle)
    ctx.emit(FATES, vehicle, crew=crew)
    for hunter, fate in zip(crew, fates, strict=True):
        if fate == "dead":
            hunter.gone = "dead"
            ctx.emit(KILLED, hunter, by=vehicle.id)
        elif fate == "wounded":
            lost = max(0, ctx.roll(Sum.of(options.boom_wound), SCALDED, hunter))
            ctx.emit(SCALDED, hunter, lost=lost, by=vehicle.id)
            weaken(ctx, options, hunter, lost, vehicle)
        else:
            ctx.emit(CLEAR, hunter)
    return fates


# A repairer is kept from other work by `why_busy_repairing`, by `crew_and_armament.on_duty`, and
# in `house.spotting`.
REPAIRS = CHAPTER.rule(
    "source",
    "malfunctions.repairs",
    "A repair takes one of the crew, who can do nothing else meanwhile.",
    says="{unit} sets to work on the {fault}",
    words=("fix", "mend"),
)
TIMERS = CHAPTER.rule(
    "ruling",
    "malfunctions.repair-timers",
    "The turns rolled for a jammed gun or a broken reciprocator are the time that it takes to "
    "repair. Repairs are made from aboard, and only turns of work count; by the switch, every turn "
    "does. An engineer who repairs does not drive.",
    says="The {fault} of {unit} needs {turns:more turn/more turns} of repairs",
    reads=("repair_timers",),
)


def needs_repair(safari: Safari, vehicle: Vehicle) -> bool:
    if vehicle.ticking:
        return not (vehicle.valve_tried and safari.options.valve_attempts == "once")
    return vehicle.fault in ("gun-jam", "track", "piston") and not is_lame(safari, vehicle)


def why_busy_repairing(safari: Safari, hunter: Hunter) -> Illegal | None:
    vehicle = find(safari, Vehicle, hunter.aboard)
    if vehicle and vehicle.repairer == hunter.id:
        return Illegal(f"{hunter.name} is busy with repairs.", REPAIRS)
    return None


def set_to_work(ctx: Context, hunter: Hunter, vehicle: Vehicle) -> None:
    vehicle.repairer = hunter.id
    ctx.emit(REPAIRS, hunter, fault=trouble(vehicle))


def repair(safari: Safari, ctx: Context, vehicle: Vehicle, who: Hunter | str) -> None:
    """One turn's work on the fault."""
    if needs_repair(safari, vehicle):
        vehicle.worked = True
        if vehicle.ticking:
            _try_the_valve(ctx, safari.options, vehicle, who)


def count_down(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    """At the end of a turn, bring the fault one turn nearer to its end."""
    worked = vehicle.worked
    vehicle.worked = False
    if not vehicle.fault or is_lame(safari, vehicle):
        return
    by_hand = not vehicle.ticking and needs_repair(safari, vehicle)
    if by_hand and not worked and safari.options.repair_timers == "worked":
        return
    vehicle.fault_turns = max(0, vehicle.fault_turns - 1)
    if vehicle.fault_turns:
        if by_hand:
            ctx.emit(TIMERS, vehicle, fault=trouble(vehicle), turns=vehicle.fault_turns)
    elif vehicle.ticking:
        blow_up(safari, ctx, vehicle, crew_of(safari, vehicle))
    else:
        ctx.emit(DURATIONS, vehicle, cure=cure(vehicle))
        mend(vehicle)


def mend(vehicle: Vehicle) -> None:
    vehicle.fault, vehicle.fault_turns = None, 0
    vehicle.repairer = None
    vehicle.valve_tried = False


class Row(NamedTuple):
    """A fault of the chart, with the words for having it and for being rid of it."""

    rule: Rule
    trouble: str
    cure: str = ""


FAULTS: Final[dict[Fault, Row]] = {
    "steering": Row(STEERING, "jammed steering", "The steering of {unit} comes free"),
    "reverse": Row(REVERSE, "jammed gears", "The gears of {unit} come free"),
    "low-steam": Row(LOW_STEAM, "low steam pressure", "{unit} gets steam up again"),
    "boiler-leak": Row(LEAK, "boiler leak", "The steam clears from {unit}"),
    "gun-jam": Row(GUN_JAM, "jammed gun", "The gun of {unit} is mended"),
    "track": Row(TRACK, "thrown track", "The track of {unit} is mended"),
    "piston": Row(PISTON, "broken reciprocator", "The reciprocator of {unit} is mended"),
    "safety-valve": Row(VALVE, "stuck safety valve"),
}


def trouble(vehicle: Vehicle) -> str:
    return FAULTS[vehicle.fault].trouble if vehicle.fault else ""


def cure(vehicle: Vehicle) -> str:
    return fill(FAULTS[vehicle.fault].cure, {"unit": vehicle}) if vehicle.fault else ""
