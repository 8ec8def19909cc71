"""Who is aboard, who is fit, and who is at which post."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.blocks import Post
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Figure, Orders, Piece

CREW = Chapter("gempunks.crew", "Crew")
DRIVER = CREW.rule(
    "source",
    "driver",
    "Driving takes a move action and both hands. A mount's braces count as two hands on its weapon. "
    "A rower is the Rowboat's driver, and sets its speed.",
)
HANDS_FULL = CREW.rule(
    "ruling",
    "hands-full",
    "A driver can fire a mount, since its braces hold it, but cannot use a weapon in the hand.",
)
USUAL = CREW.rule(
    "house",
    "usual-crew",
    "Unless a scenario says otherwise, a vehicle has a full crew of plain humans, or Howdars for a "
    "Palanquin, and a gunner for each mount. Horses pull a Carriage. A human weighs "
    "{creatures[human].weight:g} kg. Where the deckhands are on deck, so are gunners and fighters.",
    reads=("creatures.human.weight",),
)
PULLERS = CREW.rule(
    "source",
    "pullers",
    "Pullers spend both their actions pulling, and the slowest sets the speed. Only Howdars can "
    "pull a Palanquin.",
)
STANDING_ORDERS = CREW.rule(
    "house",
    "standing-orders",
    "A crew keeps its orders until it gets new ones. At their posts, each does their own job and "
    "fighters and armed passengers shoot or repel boarders. Sent to the pumps, they and the "
    "deckhands lighten the vehicle instead. Called to arms, deckhands fight too. Each has one "
    "standard action a round.",
    says="{unit}: {orders}",
)
RELIEF = CREW.rule(
    "house",
    "relief",
    "At the end of a vehicle's turn a deckhand or fighter takes over an empty helm or mount. A "
    "gunner or passenger will take the helm if nobody else can.",
    says="Aboard {unit}, {who} takes over {place}",
)

_RELIEFS: tuple[Post, ...] = ("deckhand", "fighter")
_FIGHTING: dict[Orders, tuple[Post, ...]] = {
    "posts": ("fighter", "passenger"),
    "pump": (),
    "fight": ("fighter", "passenger", "deckhand"),
}


def on_foot(options: Options, piece: Piece) -> bool:
    return piece.type in options.creatures


def fit(options: Options, figure: Figure) -> bool:
    return figure.wounds < options.creatures[figure.type].hp


def company(options: Options, piece: Piece, *posts: Post) -> list[Figure]:
    """The piece's own fit creatures at these posts."""
    return [f for f in piece.crew if f.post in posts and not f.side and fit(options, f)]


def intruders(options: Options, piece: Piece) -> list[Figure]:
    return [figure for figure in piece.crew if figure.side and fit(options, figure)]


def idle(figures: Sequence[Figure]) -> list[Figure]:
    return [figure for figure in figures if not figure.acted]


def driver(options: Options, piece: Piece) -> Figure | None:
    for figure in piece.crew:
        if figure.post == "driver" and not figure.side and fit(options, figure):
            return figure
    return None


def gunner(options: Options, piece: Piece, number: int) -> Figure | None:
    for figure in piece.crew:
        if figure.mount == number and not figure.side and fit(options, figure):
            return figure
    return None


def under_arms(options: Options, piece: Piece) -> list[Figure]:
    """Those whose orders leave them free to fight this round."""
    figures = idle(company(options, piece, *_FIGHTING[piece.orders]))
    return [f for f in figures if not f.mount and (f.weapon or f.post != "passenger")]


def role(options: Options, piece: Piece, figure: Figure) -> str:
    """What a creature with no name is called."""
    if figure.side:
        return "boarder"
    if figure.post == "puller":
        return options.creatures[figure.type].title
    if figure.post == "driver" and options.vehicles[piece.type].rowed:
        return "rower"
    return figure.post


def called(options: Options, piece: Piece, figure: Figure) -> str:
    if figure.name or on_foot(options, piece):
        return figure.name or piece.name
    word = role(options, piece, figure)
    return f"{'the' if figure.post == 'driver' else 'an' if word[:1] in 'aeiou' else 'a'} {word}"


def several(options: Options, piece: Piece, alike: Sequence[Figure]) -> str:
    if len(alike) == 1:
        return called(options, piece, alike[0])
    return f"{len(alike)} {role(options, piece, alike[0])}s"


def relieve(ctx: Context, options: Options, piece: Piece) -> None:
    if not driver(options, piece):
        willing = _spare(options, piece) or company(options, piece, "gunner", "passenger")
        for figure in willing[:1]:
            ctx.emit(RELIEF, piece, who=called(options, piece, figure), place="the helm")
            figure.post = "driver"
    for number, mount in enumerate(piece.mounts, 1):
        if not gunner(options, piece, number):
            for figure in _spare(options, piece)[:1]:
                place = f"the {options.weapons[mount.weapon].title}"
                ctx.emit(RELIEF, piece, who=called(options, piece, figure), place=place)
                figure.post, figure.mount = "gunner", number


def _spare(options: Options, piece: Piece) -> list[Figure]:
    return [f for post in _RELIEFS for f in company(options, piece, post) if not f.mount]
