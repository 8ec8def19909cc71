"""Characters who have players of their own: their posts, going overboard, and being picked up."""

from math import inf

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import driver_of, gunner_of, is_beast, on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import Post
from fullsteam.rulesets.gempunks.model.state import ABOARD, Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import boarding, crew, health

CHAPTER = Chapter("gempunks", "Characters")

SEATS = CHAPTER.rule(
    "house",
    "characters.seats",
    "A character's player gives their orders and throws their dice, and they heed no standing "
    "orders. The driver's player steers. Everyone with no player is commanded by the vehicle's own.",
    words=("party", "player"),
)
POSTS = CHAPTER.rule(
    "house",
    "characters.posts",
    "Once the shots are made, a character may go to another post. Whoever had that helm or mount "
    "takes the post that they have left.",
    says="Aboard {unit}, {who} goes to {place}",
    headline="{who} goes to {place}",
)


def holder_of(options: Options, piece: Piece, post: Post, mount: int) -> Figure | None:
    if post == "driver":
        return driver_of(options, piece)
    return gunner_of(options, piece, mount) if mount else None


def place_of(options: Options, piece: Piece, post: Post, mount: int) -> str:
    if post == "gunner" and mount:
        arms = listed([options.weapons[name].title for name in piece.mounts[mount - 1].arms])
        return f"the {arms} (mount {mount})" if len(piece.mounts) > 1 else f"the {arms}"
    places = {"driver": "the helm", "pumper": "the pumps", "deckhand": "work the deck"}
    return places.get(post, "fight")


def take_post(
    ctx: Context, options: Options, piece: Piece, figure: Figure, post: Post, mount: int
) -> None:
    place = place_of(options, piece, post, mount)
    ctx.emit(POSTS, piece, who=crew.called(options, piece, figure), place=place)
    holder = holder_of(options, piece, post, mount)
    if holder and holder is not figure:
        if holder.post == "driver" and post != "driver":
            holder.mount = 0  # A driver who also had the mount keeps the helm.
        else:
            holder.post, holder.mount = figure.post, figure.mount
    figure.post, figure.mount = post, mount
    health.reckon(ctx, options, piece)


OVERBOARD = CHAPTER.rule(
    "house",
    "characters.overboard",
    "A character can go over the side at any speed, unhurt but for any fall.",
    says="{unit} goes over the side of {vehicle}",
    kind="moved",
    headline="{unit} goes over the side!",
)


def go_overboard(chase: Chase, ctx: Context, piece: Piece, figure: Figure) -> None:
    boarding.step_off(chase, ctx, piece, figure, OVERBOARD)
    health.reckon(ctx, chase.options, piece)


PICKED_UP = CHAPTER.rule(
    "house",
    "characters.picked-up",
    "A vehicle that ends its move within {lifeline:g} m of a character of its side can throw a line, "
    "and haul them aboard as a fighter.",
    says="{unit} hauls {target} aboard",
    headline="{unit} hauls {target} aboard",
    words=("rescue", "swim"),
)


def within_a_line(chase: Chase, piece: Piece) -> list[Piece]:
    """The characters on their own whom a vehicle could pick up."""
    options = chase.options
    if on_foot(options, piece) or piece.wrecked:
        return []
    near = table.within_reach(chase, piece, inf if chase.miniatures else options.lifeline)
    friends = [other for other in near if other.side == piece.side and on_foot(options, other)]
    people = [other for other in friends if not is_beast(options, options.creatures[other.type])]
    return [other for other in people if other.crew[0].player]


def pick_up(ctx: Context, options: Options, piece: Piece, swimmer: Piece) -> None:
    ctx.emit(PICKED_UP, piece, target=swimmer)
    swimmer.gone = f"{ABOARD} {piece.name}"
    piece.crew.append(structs.replace(swimmer.crew[0], name=swimmer.name, acted=True))
    health.reckon(ctx, options, piece)
