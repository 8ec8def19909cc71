"""The malfunction chart, and how each fault runs its course. None of it needs a map."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.tables import Table
from fullsteam.engine.throws import D6, D100, Hits, Lookup, Sum
from fullsteam.engine.wording import fill
from fullsteam.rulesets.steam.boom import blow_up
from fullsteam.rulesets.steam.crew import disembark
from fullsteam.rulesets.steam.options import Fault, Malfunction, Options
from fullsteam.rulesets.steam.state import Hunter, Safari, Vehicle

MALFUNCTIONS = Chapter("steam.malfunctions", "Malfunctions")
CHART = MALFUNCTIONS.rule(
    "source",
    "chart",
    "Before it moves, a vehicle rolls D100 on the malfunction chart. It has one fault at a time, so "
    "nothing is rolled while one lasts.",
    says="{unit} {sound:is running sweetly|has a malfunction}: {dice}",
    reads=("malfunctions",),
    heading="Malfunction roll",
)
WHEN = MALFUNCTIONS.rule(
    "ruling",
    "when-to-roll",
    "The chart is rolled whenever anyone is aboard, even at a standstill, but not for a vehicle that "
    "is disabled for good. By the switch, one that stood still all last turn is spared. A gun left "
    "jammed therefore keeps the boiler safe, and that is legal.",
    reads=("roll_when_parked",),
)
DURATIONS = MALFUNCTIONS.rule(
    "ruling",
    "durations",
    "A fault's turns are rolled once and counted off at the end of each turn, the first included. "
    "Jammed steering, jammed gears, low steam and a leak pass by themselves. The chart is next "
    "rolled in the turn after.",
    says="{cure}",
)
STEERING = MALFUNCTIONS.rule(
    "source",
    "steering",
    "Jammed steering stops the vehicle changing direction for {fault_turns} turns.",
    says="The steering jams: {unit} cannot pivot for {turns:turn/turns}",
    reads=("fault_turns",),
)
LOCKED = MALFUNCTIONS.rule(
    "ruling",
    "locked-heading",
    "Jammed steering forbids pivots only: the vehicle may still halt and then reverse.",
)
REVERSE = MALFUNCTIONS.rule(
    "source",
    "reverse",
    "Gears jammed in reverse send the vehicle backwards, {speed} a turn, for {fault_turns} turns.",
    says="The gears jam in reverse: {unit} must go backwards for {turns:turn/turns}",
    reads=("fault_turns", "speed"),
)
RUNAWAY = MALFUNCTIONS.rule(
    "ruling",
    "runaway",
    "Jammed gears take hold at once, with no halt, and the whole roll must be spent, driven or not. "
    "An engineer may spend up to {runaway_pivots:.0%} of it on pivots. A halt is needed before going "
    "forwards again.",
    reads=("runaway_pivots",),
)
LOW_STEAM = MALFUNCTIONS.rule(
    "source",
    "low-steam",
    "Low steam pressure stops the vehicle for {fault_turns} turns.",
    says="The pressure drops: {unit} stands still for {turns:turn/turns}",
    reads=("fault_turns",),
)
LEAK = MALFUNCTIONS.rule(
    "source",
    "boiler-leak",
    "A boiler leak drives the crew out for {fault_turns} turns.",
    says="The boiler leaks: {unit} is full of steam for {turns:turn/turns}",
    reads=("fault_turns",),
)
OUT_IN_THE_OPEN = MALFUNCTIONS.rule(
    "ruling",
    "out-in-the-open",
    "The crew gets out in the turn that a leak starts, can be attacked, and needs a move to get back "
    "in once it has cleared.",
)
GUN_JAM = MALFUNCTIONS.rule(
    "source",
    "gun-jam",
    "A jammed turret or gun can neither fire nor traverse until the crew has fixed it, which takes "
    "{fault_turns} turns.",
    says="The gun jams: {unit} needs {turns:turn/turns} of repairs",
    reads=("fault_turns",),
)
NOTHING_TO_JAM = MALFUNCTIONS.rule(
    "ruling",
    "nothing-to-jam",
    "A jam spares the hunters' own weapons, and a vehicle with no gun or turret ignores it.",
    says="{unit} has no gun to jam",
)
TRACK = MALFUNCTIONS.rule(
    "source",
    "track",
    "With a track or wheel thrown, all that a vehicle can do is pivot {pivot:g} degrees, one way only.",
    says="{unit} throws a track",
    reads=("pivot",),
)
TRACK_SIDE = MALFUNCTIONS.rule(
    "ruling",
    "track-side",
    "The side is rolled once (1-3 left, 4-6 right), and allows one pivot a turn.",
    says="{unit} can only pivot {side}",
)
MENDING_TRACKS = MALFUNCTIONS.rule(
    "ruling",
    "mending-tracks",
    "A track is mended by {fault_turns} turns of repairs; by the switch, never. The author gives no "
    'cure, but with none half of all vehicles are lost within 24".',
    says="The track needs {turns:turn/turns} of repairs",
    reads=("thrown_track", "fault_turns"),
)
PAST_MENDING = MENDING_TRACKS.saying("The track is past mending")
PISTON = MALFUNCTIONS.rule(
    "source",
    "piston",
    "A broken piston valve gasket spring reciprocator stops the vehicle until the crew has fixed "
    "it, which takes {fault_turns} turns.",
    says="The reciprocator breaks: {unit} cannot move, and needs {turns:turn/turns} of repairs",
    reads=("fault_turns",),
)
VALVE = MALFUNCTIONS.rule(
    "source",
    "safety-valve",
    "A stuck safety valve blows the vehicle up after {fault_turns} turns, unless one of the crew "
    "frees it with {valve_needs} or more on a d6.",
    says="The safety valve sticks: {unit} will blow up in {turns:turn/turns}",
    reads=("fault_turns", "valve_needs"),
)
ATTEMPTS = MALFUNCTIONS.rule(
    "ruling",
    "valve-attempts",
    "The valve may be tried once a turn, from the turn it sticks; by the switch, only once in all. "
    "Meanwhile the crew may drive on or bale out.",
    says="{who} {freed:frees|cannot free} the safety valve of {unit}",
    reads=("valve_attempts", "valve_needs"),
)
REPAIRS = MALFUNCTIONS.rule(
    "source",
    "repairs",
    "A repair takes one of the crew, who can do nothing else meanwhile.",
    says="{unit} sets to work on the {fault}",
)
TIMERS = MALFUNCTIONS.rule(
    "ruling",
    "repair-timers",
    "Repairs are made from aboard, and only turns of work count; by the switch, every turn does. An "
    "engineer who repairs does not drive.",
    says="The {fault} of {unit} needs {turns:more turn/more turns} of repairs",
    reads=("repair_timers",),
)

FAULTS: Final[dict[Fault, tuple[str, Rule]]] = {
    "steering": ("jammed steering", STEERING),
    "reverse": ("jammed gears", REVERSE),
    "low-steam": ("low steam pressure", LOW_STEAM),
    "boiler-leak": ("boiler leak", LEAK),
    "gun-jam": ("jammed gun", GUN_JAM),
    "track": ("thrown track", MENDING_TRACKS),
    "piston": ("broken reciprocator", PISTON),
    "safety-valve": ("stuck safety valve", VALVE),
}
CURES: Final[dict[Fault, str]] = {
    "steering": "The steering of {unit} comes free",
    "reverse": "The gears of {unit} come free",
    "low-steam": "{unit} gets steam up again",
    "boiler-leak": "The steam clears from {unit}",
    "gun-jam": "The gun of {unit} is mended",
    "track": "The track of {unit} is mended",
    "piston": "The reciprocator of {unit} is mended",
}
SIDES: Final = Table({"1-3": "left", "4-6": "right"})


def trouble(vehicle: Vehicle) -> str:
    """Its fault, in words."""
    return FAULTS[vehicle.fault][0] if vehicle.fault else ""


def cure(vehicle: Vehicle) -> str:
    """The end of its fault, in words."""
    return fill(CURES[vehicle.fault], {"unit": vehicle}) if vehicle.fault else ""


def is_lame(options: Options, vehicle: Vehicle) -> bool:
    return vehicle.fault == "track" and options.thrown_track == "permanent"


def is_disabled(options: Options, vehicle: Vehicle) -> bool:
    """Whether it will never travel again."""
    return vehicle.fate is not None or is_lame(options, vehicle)


def needs_repair(options: Options, vehicle: Vehicle) -> bool:
    if vehicle.fault == "safety-valve":
        return not (vehicle.valve_tried and options.valve_attempts == "once")
    return vehicle.fault in ("gun-jam", "track", "piston") and not is_lame(options, vehicle)


def is_due_a_roll(safari: Safari, vehicle: Vehicle) -> bool:
    options = safari.options
    if vehicle.fault or vehicle.fate or not safari.crew(vehicle):
        return False
    return options.roll_when_parked or not vehicle.parked


def roll_malfunction(safari: Safari, ctx: Context, vehicle: Vehicle) -> Malfunction:
    result = ctx.roll(Lookup(safari.options.malfunction_table, D100), CHART, vehicle)
    ctx.emit(CHART, vehicle, sound=result == "none")
    if result == "boom":
        blow_up(safari, ctx, vehicle, safari.crew(vehicle))
    elif result == "gun-jam" and not vehicle.gun and not vehicle.turret:
        ctx.emit(NOTHING_TO_JAM, vehicle)
    elif result != "none":
        break_down(safari, ctx, vehicle, result)
    return result


def break_down(safari: Safari, ctx: Context, vehicle: Vehicle, fault: Fault) -> None:
    options, rule = safari.options, FAULTS[fault][1]
    vehicle.fault, vehicle.fault_turns, vehicle.valve_tried = fault, 0, False
    if fault == "track":
        ctx.emit(TRACK, vehicle)
    if is_lame(options, vehicle):
        ctx.emit(PAST_MENDING, vehicle)
    else:
        vehicle.fault_turns = max(1, ctx.roll(Sum.of(dice(options.fault_turns)), rule, vehicle))
        ctx.emit(rule, vehicle, turns=vehicle.fault_turns)
    if fault == "track":
        left = ctx.roll(Lookup(SIDES, D6), TRACK_SIDE, vehicle) == "left"
        vehicle.track_side = "left" if left else "right"
        ctx.emit(TRACK_SIDE, vehicle, side=vehicle.track_side)
    elif fault == "boiler-leak":
        flee_the_steam(safari, ctx, vehicle)


def flee_the_steam(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    crew = safari.crew(vehicle)
    disembark(safari, ctx, vehicle, crew)
    for hunter in crew:
        hunter.rejoins = vehicle.id


def repair(ctx: Context, options: Options, vehicle: Vehicle, who: Hunter | str) -> None:
    """One turn's work on the fault."""
    if not needs_repair(options, vehicle):
        return
    vehicle.worked = True
    if vehicle.fault == "safety-valve":
        vehicle.valve_tried = True
        freed = ctx.roll(Hits(1, D6, options.valve_needs), ATTEMPTS, vehicle)
        ctx.emit(ATTEMPTS, vehicle, who=who, freed=freed)
        if freed:
            _mend(vehicle)


def count_down(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    """At the end of a turn, bring the fault one turn nearer to its end."""
    options, worked, vehicle.worked = safari.options, vehicle.worked, False
    if not vehicle.fault or is_lame(options, vehicle):
        return
    by_hand = vehicle.fault != "safety-valve" and needs_repair(options, vehicle)
    if by_hand and not worked and options.repair_timers == "worked":
        return
    vehicle.fault_turns = max(0, vehicle.fault_turns - 1)
    if vehicle.fault_turns:
        if by_hand:
            ctx.emit(TIMERS, vehicle, fault=trouble(vehicle), turns=vehicle.fault_turns)
    elif vehicle.fault == "safety-valve":
        blow_up(safari, ctx, vehicle, safari.crew(vehicle))
    else:
        ctx.emit(DURATIONS, vehicle, cure=cure(vehicle))
        _mend(vehicle)


def _mend(vehicle: Vehicle) -> None:
    vehicle.fault, vehicle.fault_turns, vehicle.repairer = None, 0, None
    vehicle.valve_tried = False
