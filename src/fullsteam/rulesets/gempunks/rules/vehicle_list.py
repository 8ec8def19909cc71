"""Vehicle List: collapsing, and what the loss of each vehicle's components does.

Stat blocks and Options are figures, in `data/vehicles.toml`. What a vehicle's entry says of its crew
is in `crew`, of its passengers in `attacking_passengers`, of how it moves in `movement_types`, and
of overloading in `sinking`.
"""

from math import inf, radians, tau
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.engine.paths import Leg, Path
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.steering import LEFT, RIGHT, Limits, onward
from fullsteam.engine.tables import Table
from fullsteam.engine.throws import D6, Lookup
from fullsteam.rulesets.gempunks.model.damage import number_broken, number_lost, toll_of
from fullsteam.rulesets.gempunks.model.loads import capacity_of, load_of
from fullsteam.rulesets.gempunks.model.modes import is_afloat, pace_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import Component, Effect, Mode, Vehicle
from fullsteam.rulesets.gempunks.model.state import Piece

CHAPTER = Chapter("gempunks", "Vehicle list")

COLLAPSE = CHAPTER.rule(
    "source",
    "load.collapse",
    "A Carriage or Palanquin collapses under more than its listed limit.",
    says="{unit} collapses under {load:,.0f} kg",
    kind="lost",
)


def collapse_if_overladen(ctx: Context, options: Options, piece: Piece) -> None:
    kind = options.vehicles[piece.type]
    if kind.collapses_over is None or within(load := load_of(options, piece), kind.collapses_over):
        return
    piece.wounds = max(piece.wounds, kind.hp)
    if not piece.wrecked:
        piece.wrecked = True
        ctx.emit(COLLAPSE, piece, by=piece.hurt_by, load=load)


WHEELS = CHAPTER.rule(
    "source",
    "components.wheels",
    "A carriage that has lost a wheel turns towards that side as tightly as it can. With two or "
    "more gone it runs on for one round in a random direction, and then halts.",
    says="{unit} loses {part}, and {careers:is out of control|can only turn that way}",
    kind="hurt",
    feat="shoots away {unit}'s {title}",
)
CAREERS = CHAPTER.rule(
    "ruling",
    "movement.careering",
    "A carriage with two wheels gone keeps its speed for its last round. On a d6 it turns hard left "
    "on 1 or 2, runs straight on 3 or 4, and turns hard right on 5 or 6.",
    says="{unit} careers out of control: {dice}",
    kind="fault",
    headline="{unit} careers out of control",
)
MOST_LAPS: Final = 9
CIRCLING = CHAPTER.rule(
    "house",
    "movement.circling",
    f"A carriage that can only circle ends its move after {MOST_LAPS} laps, whatever its speed.",
)
WAYS: Final = {"left": LEFT, "straight on": 0, "right": RIGHT}
RANDOM_WAY: Final = Table({"1-2": "left", "3-4": "straight on", "5-6": "right"})


def forced_turn(kind: Vehicle, piece: Piece) -> int:
    """`movement` holds the driver to this, and makes one that is out of control `career`."""
    if number_lost(kind, piece, "left-wheel"):
        return LEFT
    return RIGHT if number_lost(kind, piece, "right-wheel") else 0


def longest_circling(kind: Vehicle, piece: Piece, mode: Mode) -> float:
    return MOST_LAPS * tau * mode.radius if mode.radius and forced_turn(kind, piece) else inf


def out_of_control(kind: Vehicle, piece: Piece) -> bool:
    return number_lost(kind, piece, "left-wheel", "right-wheel") > 1


def career(ctx: Context, piece: Piece, limits: Limits) -> Path:
    """The last move of a vehicle that is out of control."""
    way = ctx.roll(Lookup(RANDOM_WAY, D6), CAREERS, piece)
    ctx.emit(CAREERS, piece)
    veering = Limits(limits.least, limits.most, limits.radius, veer=WAYS[way])
    return onward(veering, limits.nearest_to(piece.speed))


LOWER_HULL = CHAPTER.rule(
    "source",
    "components.lower-hull",
    "In the water, each wound to a lower hull lets in the listed weight of water every round.",
    says="{unit} is holed, and now takes in {kg:,.0f} kg of water a round",
    kind="hurt",
    feat="holes {unit} below the waterline",
    words=("leak", "hole", "flood"),
)
FILLS = LOWER_HULL.saying("{unit} takes in {leak:,.0f} kg of water, and now holds {water:,.0f}")


def leak(options: Options, piece: Piece) -> float:
    """The water that comes in each round, which `crew.leak_and_pump` sets against the pumps."""
    kind = options.vehicles[piece.type]
    return toll_of(kind, piece, "leak") if is_afloat(options, piece) else 0.0


PADDLES = CHAPTER.rule(
    "source",
    "components.paddles",
    "A Steamship that has lost one paddle-wheel cannot turn towards the other. With both gone it "
    "stops.",
    says="{unit} loses {part}, and can no longer turn the other way",
    kind="hurt",
    feat="smashes {unit}'s {title}",
)
NO_PADDLES = PADDLES.saying(
    "{unit} loses {part}, and has none left", kind="hurt", feat="smashes {unit}'s last {title}"
)


def ways_to_turn(kind: Vehicle, piece: Piece) -> tuple[int, ...]:
    ways = []
    if not number_lost(kind, piece, "right-paddle"):
        ways.append(LEFT)
    if not number_lost(kind, piece, "left-paddle"):
        ways.append(RIGHT)
    return tuple(ways)


def check_steering(piece: Piece, limits: Limits, leg: Leg, tolerance: float) -> None:
    """Hold a leg of a move to what lost paddles and wheels allow."""
    way = "right" if leg.turn > 0 else "left"
    if leg.turn and WAYS[way] not in limits.ways:
        raise Illegal(f"{piece.name} cannot turn {way}.", PADDLES)
    longest = limits.radius * radians(limits.veer * leg.turn + tolerance)
    too_wide = limits.radius and leg.length - tolerance > longest
    if limits.veer and (too_wide or limits.veer * leg.turn < 0):
        way = "right" if limits.veer == RIGHT else "left"
        raise Illegal(f"{piece.name} must turn {way} on a radius of {limits.radius:g} m.", WHEELS)


MASTS = CHAPTER.rule(
    "source",
    "components.masts",
    "Each mast that is destroyed takes away the fastest mode that is left.",
    says="{unit} loses {part}, and with it the fastest mode it had",
    kind="hurt",
    feat="shoots away {unit}'s {title}",
)
WINGS = CHAPTER.rule(
    "source",
    "components.wings",
    "An Ornithopter that has lost either wing has no Slow mode.",
    says="{unit} loses {part}, and can no longer fly slowly",
    kind="hurt",
    feat="shoots away {unit}'s {title}",
)


def modes_left(options: Options, piece: Piece) -> list[Mode]:
    """The modes that its damage has left a vehicle, the slowest first."""
    kind = options.vehicles[piece.type]
    if piece.careered or not ways_to_turn(kind, piece) or not pace_of(options, piece):
        return []
    wings = [part for part in kind.components if part.effect == "wing"]
    gone = [wing.mode for wing in wings if number_broken(piece, wing)]
    modes = [mode for mode in kind.modes if mode.name not in gone]
    return modes[: max(0, len(modes) - number_lost(kind, piece, "mast"))]


# Both of these come off `Piece.capacity`, in `model.state`.
MANIFOLD = CHAPTER.rule(
    "source",
    "components.manifold",
    "Each wound to a Zeppelin's manifold takes the listed weight off its capacity.",
    says="{unit} has now lost {kg:,.0f} kg of lift",
    kind="hurt",
    feat="lets the gas out of {unit}",
)
FURNACE = CHAPTER.rule(
    "source",
    "components.furnace",
    "Without its furnace, a Zeppelin loses the listed weight of capacity every round.",
    says="{unit} loses {part}, and begins to cool",
    kind="hurt",
    feat="puts out {unit}'s {title}",
)
COOLS = FURNACE.saying("{unit} cools, and can now carry {capacity:,.0f} kg")


def cooling(kind: Vehicle, piece: Piece) -> float:
    """The capacity that is lost each round for want of a furnace."""
    return sum([p.kg * number_broken(piece, p) for p in kind.components if p.effect == "furnace"])


def cool(ctx: Context, options: Options, piece: Piece) -> None:
    if kilos := cooling(options.vehicles[piece.type], piece):
        piece.lift_lost += kilos
        ctx.emit(COOLS, piece, capacity=capacity_of(options, piece))


GENERATOR = CHAPTER.rule(
    "source",
    "components.generator",
    "A Skyship whose Skyfloat Generator is destroyed falls at once, at full speed.",
    says="{unit} loses {part}, and nothing holds it up",
    kind="hurt",
    feat="smashes {unit}'s {title}",
)


def generator_lost(kind: Vehicle, piece: Piece) -> bool:
    """`stopping.fall_unless_held_up` lets it drop."""
    return number_lost(kind, piece, "lift") > 0


EFFECTS: dict[Effect, Rule] = {
    "leak": LOWER_HULL,
    "buoyancy": MANIFOLD,
    "furnace": FURNACE,
    "lift": GENERATOR,
    "mast": MASTS,
    "wing": WINGS,
    "left-wheel": WHEELS,
    "right-wheel": WHEELS,
    "left-paddle": PADDLES,
    "right-paddle": PADDLES,
}


def news_of(kind: Vehicle, piece: Piece, part: Component) -> Rule | None:
    """What harm to a component has done, if anything. The second of a pair differs from the first."""
    rule = EFFECTS.get(part.effect)
    if rule is WINGS and number_lost(kind, piece, "wing") > 1:
        return None
    return NO_PADDLES if rule is PADDLES and not ways_to_turn(kind, piece) else rule
