"""Crew: drivers and deckhands, and the pullers, rowers and bilge-pumpers of the Vehicle List."""

from collections.abc import Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, Hits, shown
from fullsteam.engine.wording import counted, listed
from fullsteam.rulesets.gempunks.model.loads import is_overloaded
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import (
    company_of,
    creature_of,
    driver_of,
    gunner_of,
    on_foot,
)
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED, Orders, Post
from fullsteam.rulesets.gempunks.model.state import Figure, Piece
from fullsteam.rulesets.gempunks.rules import stopping, vehicle_list

CHAPTER = Chapter("gempunks", "Crew")

DRIVER = CHAPTER.rule(
    "source",
    "crew.driver",
    "Driving takes a move action and both hands. A mount's braces count as two hands on its weapon. "
    "A rower is the Rowboat's driver, and sets its speed.",
)
ORNITHOPTER = CHAPTER.rule(
    "ruling",
    "crew.ornithopter",
    "The Ornithopter's entry lists no crew. It needs one driver, who sits inside.",
)
HANDS_FULL = CHAPTER.rule(
    "ruling",
    "crew.hands-full",
    "A driver can fire a mount, since its braces hold it, but cannot use a weapon in the hand.",
)


def idle(figures: Sequence[Figure]) -> list[Figure]:
    """Those who still have this round's standard action."""
    return [figure for figure in figures if not figure.acted]


def under_control(options: Options, piece: Piece) -> bool:
    if on_foot(options, piece):
        return True
    if piece.wrecked or vehicle_list.out_of_control(options.vehicles[piece.type], piece):
        return False
    return driver_of(options, piece) is not None


DECKHANDS = CHAPTER.rule(
    "source",
    "crew.deckhands",
    "A deckhand works with a standard action. For each one that a vehicle lacks, it has one chance "
    "in six of slipping down a mode.",
)
SHORT_HANDED = CHAPTER.rule(
    "ruling",
    "crew.short-handed",
    "After the driver's change, roll a d6 for each deckhand who is missing or did something else. "
    "Every 1 costs a step, down to Stopped.",
    says="{unit} is {missing:deckhand/deckhands} short: {dice}, and "
    "{steps:it loses way|it keeps its way}",
    reads=("deckhand_drops",),
)
SLIPS = SHORT_HANDED.saying("{unit} slips from {was} to {mode}", kind="fault")
FULL_CREW = DECKHANDS.saying("{unit} has all its deckhands")


class Ones(Hits):
    def __init__(self, count: int) -> None:
        super().__init__(count, D6, needs=D6)  # Ones are as likely as sixes.

    def read(self, faces: Sequence[int]) -> int:
        return list(faces).count(1)

    def explain(self, faces: Sequence[int]) -> str:
        return f"{self.name()} {shown(faces)}"


def work_the_deck(ctx: Context, options: Options, piece: Piece) -> None:
    at_work = idle(company_of(options, piece, "deckhand"))
    missing = options.vehicles[piece.type].deckhands - len(at_work)
    if missing > 0 and piece.mode != STOPPED:
        slip(ctx, options, piece, steps_lost(ctx, options, piece, missing))


def steps_lost(ctx: Context, options: Options, piece: Piece, missing: int) -> int:
    ones = ctx.roll(Ones(missing), SHORT_HANDED, piece)
    steps = ones if options.deckhand_drops == "each" else min(1, ones)
    ctx.emit(SHORT_HANDED if missing else FULL_CREW, piece, missing=missing, steps=steps)
    return steps


def slip(ctx: Context, options: Options, piece: Piece, steps: int) -> None:
    if steps and (was := piece.mode) != STOPPED:
        stopping.step_down(options, piece, steps)
        ctx.emit(SLIPS, piece, was=was.title(), mode=piece.mode.title())


# The sums are `Piece.pace` and `Piece.capacity`, in `model.state`. Pullers do nothing else, since
# they are in neither `FIGHTING` nor `ALL_HANDS`.
PULLERS = CHAPTER.rule(
    "source",
    "crew.pullers",
    "Pullers spend two move actions a turn pulling, and the slowest sets the speed. Only Howdars can "
    "pull a Palanquin.",
)
PULLED = CHAPTER.rule(
    "source",
    "load.pulled",
    "A Carriage's capacity is three times what its pullers can carry, less its own weight. A "
    "Palanquin's starts from what its pullers can carry, with no multiple.",
)
PALANQUIN = CHAPTER.rule(
    "ruling",
    "load.palanquin",
    "The Palanquin's entry takes the weight of a Carriage off its capacity. We take off its own.",
)

PUMPS = CHAPTER.rule(
    "source",
    "sinking.pumps",
    "With a standard action, a bilge-pumper clears twice their encumbered load of water.",
    says="{unit} takes in {leak:,.0f} kg of water and pumps out {pumped:,.0f}, which leaves "
    "{water:,.0f}",
    words=("leak", "flood", "bilge"),
)
ENCUMBERED = CHAPTER.rule(
    "house",
    "sinking.bailing",
    "An encumbered load is {encumbered} times what a creature can carry. Anyone sent to the pumps "
    "bails as a pumper does, and throws cargo overboard at the same rate while still overloaded.",
    says="The crew of {unit} throw {kg:,.0f} kg of cargo overboard",
    words=("leak",),
)


def _can_pump(options: Options, figure: Figure) -> float:
    return 2 * options.encumbered * creature_of(options, figure).capacity


def pumping(options: Options, piece: Piece, orders: Orders = "posts") -> float:
    """What can be cleared in a round."""
    return sum([_can_pump(options, figure) for figure in _at_the_pumps(options, piece, orders)])


def leak_and_pump(ctx: Context, options: Options, piece: Piece) -> None:
    """Nobody leaves their own work who is not needed."""
    came_in = vehicle_list.leak(options, piece)
    piece.water += came_in
    if not piece.water and piece.orders != "pump":
        return
    pumped = heaved = 0.0
    for figure in idle(_at_the_pumps(options, piece, piece.orders)):
        if piece.water:
            kilos = min(_can_pump(options, figure), piece.water)
            piece.water -= kilos
            pumped += kilos
            figure.acted = True
        elif piece.cargo and figure.post != "pumper" and is_overloaded(options, piece):
            kilos = min(_can_pump(options, figure), piece.cargo)
            piece.cargo -= kilos
            heaved += kilos
            figure.acted = True
    if came_in or pumped:
        rule = PUMPS if pumped else vehicle_list.FILLS
        ctx.emit(rule, piece, leak=came_in, pumped=pumped, water=piece.water)
    if heaved:
        ctx.emit(ENCUMBERED, piece, kg=heaved)


# The usual crew is mustered in `model.forces`, from the data.
USUAL = CHAPTER.rule(
    "house",
    "crew.usual-crew",
    "Unless a scenario says otherwise, a vehicle has a full crew of plain humans, or Howdars for a "
    "Palanquin, and a gunner for each mount. Horses pull a Carriage. A human weighs "
    "{creatures[human].weight:g} kg. Where the deckhands are on deck, so are gunners and fighters.",
)
STANDING_ORDERS = CHAPTER.rule(
    "house",
    "crew.standing-orders",
    "A crew keeps its orders until it gets new ones. At their posts, each does their own job and "
    "fighters and armed passengers shoot or repel boarders. Sent to the pumps, they and the "
    "deckhands lighten the vehicle instead. Called to arms, deckhands fight too. Each has one "
    "standard action a round.",
    says="{unit}: {orders}",
)
ORDERS: Final[dict[Orders, str]] = {
    "posts": "All hands to their posts",
    "pump": "All hands to lighten the load",
    "fight": "All hands to arms",
}
FIGHTING: Final[dict[Orders, tuple[Post, ...]]] = {
    "posts": ("fighter", "passenger"),
    "pump": (),
    "fight": ("fighter", "passenger", "deckhand"),
}
ALL_HANDS: Final[tuple[Post, ...]] = ("pumper", "passenger", "fighter", "deckhand")


def give_orders(ctx: Context, piece: Piece, answer: str) -> None:
    for orders, words in ORDERS.items():
        if orders == answer != piece.orders:
            piece.orders = orders
            ctx.emit(STANDING_ORDERS, piece, orders=words.lower())


def under_arms(options: Options, piece: Piece) -> list[Figure]:
    """Those whose orders leave them free to fight this round."""
    figures = idle(company_of(options, piece, *FIGHTING["fight"]))
    ordered, usual = FIGHTING[piece.orders], FIGHTING["posts"]
    figures = [f for f in figures if f.post in (usual if f.player else ordered)]
    return [f for f in figures if not f.mount and (f.weapon or f.post != "passenger")]


def _at_the_pumps(options: Options, piece: Piece, orders: Orders) -> list[Figure]:
    """Those who would pump under some orders, in the order that they are called on."""
    hands = _without_mounts(options, piece, *(ALL_HANDS if orders == "pump" else ["pumper"]))
    return [figure for figure in hands if figure.post == "pumper" or not figure.player]


def _without_mounts(options: Options, piece: Piece, *posts: Post) -> list[Figure]:
    return [f for post in posts for f in company_of(options, piece, post) if not f.mount]


RELIEF = CHAPTER.rule(
    "house",
    "crew.relief",
    "At the end of a vehicle's turn a deckhand or fighter takes over an empty helm or mount. A "
    "gunner or passenger will take the helm if nobody else can.",
    says="Aboard {unit}, {who} takes over {place}",
)


def relieve(ctx: Context, options: Options, piece: Piece) -> None:
    def spare() -> list[Figure]:
        return [f for f in _without_mounts(options, piece, "deckhand", "fighter") if not f.player]

    if not driver_of(options, piece):
        willing = spare() or company_of(options, piece, "gunner", "passenger", "fighter")
        if willing:
            ctx.emit(RELIEF, piece, who=called(options, piece, willing[0]), place="the helm")
            willing[0].post = "driver"
    for number, mount in enumerate(piece.mounts, 1):
        if not gunner_of(options, piece, number) and (willing := spare()):
            place = f"the {listed([options.weapons[name].title for name in mount.arms])}"
            ctx.emit(RELIEF, piece, who=called(options, piece, willing[0]), place=place)
            willing[0].post, willing[0].mount = "gunner", number


def role(options: Options, piece: Piece, figure: Figure) -> str:
    """What a creature with no name is called."""
    if figure.side:
        return "defender" if figure.side == piece.flag else "boarder"
    if figure.post == "puller":
        return creature_of(options, figure).title
    if figure.post == "driver" and options.vehicles[piece.type].rowed:
        return "rower"
    return figure.post


def called(options: Options, piece: Piece, *alike: Figure) -> str:
    """Creatures in the journal's words: `Captain Ash`, `the driver`, `a gunner` or `3 deckhands`."""
    first = alike[0]
    if len(alike) > 1:
        return counted(len(alike), role(options, piece, first))
    if first.name or on_foot(options, piece):
        return first.name or piece.name
    word = role(options, piece, first)
    if first.post == "driver":
        return f"the {word}"
    return f"an {word}" if word[:1] in "aeiou" else f"a {word}"
