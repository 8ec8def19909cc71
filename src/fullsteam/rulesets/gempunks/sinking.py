"""What happens to a vehicle by itself each round: it leaks, is pumped, sinks or coasts."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.blocks import FLOATING, STOPPED, Post
from fullsteam.rulesets.gempunks.components import FURNACE, LOWER_HULL, cooling, toll
from fullsteam.rulesets.gempunks.crew import company, idle
from fullsteam.rulesets.gempunks.damage import WOUNDS, lose, reckon
from fullsteam.rulesets.gempunks.falling import descend
from fullsteam.rulesets.gempunks.loads import capacity, load, overloaded
from fullsteam.rulesets.gempunks.modes import medium, step_down, title
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Figure, Orders, Piece

SINKING = Chapter("gempunks.sinking", "Leaks and sinking")
PUMPS = SINKING.rule(
    "source",
    "pumps",
    "With a standard action, a bilge-pumper clears twice their encumbered load of water.",
    says="{unit} takes in {leak:,.0f} kg of water and pumps out {pumped:,.0f}, which leaves "
    "{water:,.0f}",
)
ENCUMBERED = SINKING.rule(
    "house",
    "bailing",
    "An encumbered load is {encumbered} times what a creature can carry. Anyone sent to the pumps "
    "bails as a pumper does, and throws cargo overboard at the same rate while still overloaded.",
    says="The crew of {unit} throw {kg:,.0f} kg of cargo overboard",
    reads=("encumbered",),
)
IN_WATER = SINKING.rule(
    "source",
    "in-water",
    "An overloaded vehicle cannot rise. In the water it sinks {sink_distance} m a round, but a Boat, "
    "Ship or Steamship takes three rounds to go down.",
    says="{unit} is overloaded, and sinks to {depth:.0f} m under water",
    reads=("sink_distance",),
)
FOUNDERING = SINKING.rule(
    "ruling",
    "foundering",
    "At the end of its turn a vehicle leaks, is pumped, and then has its load checked. One with "
    "three rounds to sink is lost on its third turn after that, unless it is lightened first. Any "
    "other surface craft is lost at once, and a submarine when it reaches the bottom.",
    says="{unit} is overloaded by {excess:,.0f} kg, and will sink in {left:round/rounds}",
)
SAVED = FOUNDERING.saying("{unit} is light enough to float again")
SUNK = FOUNDERING.saying("{unit} sinks", counts="loss")
IN_AIR = SINKING.rule(
    "source",
    "in-air",
    "An overloaded flier falls at half speed, and only half the distance counts for damage. A "
    "Zeppelin or Skyship sinks at its own listed rate.",
    says="{unit} is overloaded by {excess:,.0f} kg, and sinks {drop:.0f} m",
)
REFLOATS = SINKING.rule(
    "ruling",
    "refloating",
    "Once lightened, a Skyship rises to its own height as fast as it sank.",
    says="{unit} floats to a height of {height:.0f} m",
)
COASTING = WOUNDS.rule(
    "source",
    "coasting",
    "A destroyed vehicle slows by one mode each round until it halts.",
    says="The wreck of {unit} slows to {mode}",
    reads=("wrecks",),
)
WRECK = WOUNDS.rule(
    "ruling",
    "wrecks",
    "A wreck cannot be steered or fought. When it has halted it sinks, falls or is abandoned.",
    says="The wreck of {unit} is {fate}",
    reads=("wrecks",),
)
FILLS = LOWER_HULL.saying("{unit} takes in {leak:,.0f} kg of water, and now holds {water:,.0f}")
COOLS = FURNACE.saying("{unit} cools, and can now carry {capacity:,.0f} kg")


ALL_HANDS: tuple[Post, ...] = ("pumper", "passenger", "fighter", "deckhand")


def afloat(options: Options, piece: Piece) -> bool:
    return piece.height <= 0 and medium(options.vehicles[piece.type], piece) in FLOATING


def leak(options: Options, piece: Piece) -> float:
    """The water that comes in each round."""
    return toll(options.vehicles[piece.type], piece, "leak") if afloat(options, piece) else 0.0


def pumping(options: Options, figure: Figure) -> float:
    return 2 * options.encumbered * options.creatures[figure.type].capacity


def pump_crew(options: Options, piece: Piece, orders: Orders) -> list[Figure]:
    """Those who would pump under some orders, in the order that they are called on."""
    posts = ALL_HANDS if orders == "pump" else ALL_HANDS[:1]
    return [f for post in posts for f in company(options, piece, post) if not f.mount]


def pumps(options: Options, piece: Piece, orders: Orders = "posts") -> float:
    """What can be cleared in a round."""
    return sum([pumping(options, figure) for figure in pump_crew(options, piece, orders)])


def rounds_to_overload(spare: float, gain: float) -> int | None:
    """The round in which a steady gain of weight is first more than the spare capacity."""
    if gain > spare or spare < 0:
        return 1
    return int(spare // gain) + 1 if gain > 0 else None


def sink_rate(options: Options, piece: Piece) -> float:
    usual = options.falls.speed / 2 if piece.height > 0 else options.sink_distance
    return options.vehicles[piece.type].sinks_by or usual


def bail(ctx: Context, options: Options, piece: Piece) -> None:
    """Leak and pump. Nobody leaves their own work who is not needed."""
    came_in = leak(options, piece)
    piece.water += came_in
    needed = piece.water or piece.orders == "pump"
    hands = idle(pump_crew(options, piece, piece.orders)) if needed else []
    pumped = heaved = 0.0
    for figure in hands:
        effort = pumping(options, figure)
        if piece.water:
            effort = min(effort, piece.water)
            piece.water, pumped = piece.water - effort, pumped + effort
        elif piece.cargo and figure.post != "pumper" and overloaded(options, piece):
            effort = min(effort, piece.cargo)
            piece.cargo, heaved = piece.cargo - effort, heaved + effort
        else:
            continue
        figure.acted = True
    if came_in or pumped:
        ctx.emit(PUMPS if pumped else FILLS, piece, leak=came_in, pumped=pumped, water=piece.water)
    if heaved:
        ctx.emit(ENCUMBERED, piece, kg=heaved)


def sink(ctx: Context, options: Options, piece: Piece, depth: float, ground: float) -> None:
    """Check the load, over water `depth` deep or `ground` so high."""
    kind = options.vehicles[piece.type]
    if chill := cooling(kind, piece):
        piece.lift_lost += chill
        ctx.emit(COOLS, piece, capacity=capacity(options, piece))
    if piece.falling:
        return
    if not overloaded(options, piece):
        _float(ctx, options, piece)
        return
    excess, rate = load(options, piece) - capacity(options, piece), sink_rate(options, piece)
    if piece.height > 0:
        ctx.emit(IN_AIR, piece, excess=excess, drop=min(rate, piece.height - ground))
        descend(ctx, options, piece, rate, 0.5, ground)
    elif afloat(options, piece) and kind.sinks_in:
        piece.sinking += 1
        if piece.sinking > kind.sinks_in:
            lose(ctx, piece, "sunk", SUNK)
        else:
            ctx.emit(FOUNDERING, piece, excess=excess, left=kind.sinks_in + 1 - piece.sinking)
    elif afloat(options, piece):
        piece.height = max(-depth, piece.height - rate)
        ctx.emit(IN_WATER, piece, depth=-piece.height)
        if piece.height <= -depth or all(mode.medium != "submarine" for mode in kind.modes):
            lose(ctx, piece, "sunk", SUNK)


def _float(ctx: Context, options: Options, piece: Piece) -> None:
    kind = options.vehicles[piece.type]
    if piece.sinking:
        ctx.emit(SAVED, piece)
    piece.sinking, piece.fallen = 0, 0.0
    if medium(kind, piece) == "aeroquatic" and piece.height != kind.floats_at:
        rate = sink_rate(options, piece)
        piece.height = min(max(kind.floats_at, piece.height - rate), piece.height + rate)
        ctx.emit(REFLOATS, piece, height=piece.height)


def coast(ctx: Context, options: Options, piece: Piece) -> None:
    if piece.mode != STOPPED:
        step_down(options, piece)
        ctx.emit(COASTING, piece, mode=title(piece.mode))
        reckon(ctx, options, piece)
    if piece.mode == STOPPED:
        if piece.height > 0:
            piece.falling = True
        else:
            lose(ctx, piece, "sunk" if afloat(options, piece) else "abandoned", WRECK)
