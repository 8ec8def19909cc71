"""The prompts `post-CHARACTER`, for each who has a player, and `rescue`."""

from collections.abc import Iterator
from typing import Final, cast

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import helm_seat, is_fit, on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import Post
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import characters, crew

STAY: Final = "stay"
OVERBOARD: Final = "overboard"
LEAVE: Final = "leave"


def prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    options = chase.options
    if on_foot(options, piece) or not chase.scenario.has_players:
        return
    for figure in _aboard(options, piece):
        wanted = Choice(tuple(_choices(options, piece, figure)))
        title = f"Post for {crew.called(options, piece, figure)}"
        yield Prompt(f"post-{figure.id}", figure.player, piece.id, title, wanted, STAY)
    if swimmers := characters.within_a_line(chase, piece):
        near = f", if within {options.lifeline:g} m" * chase.miniatures
        lines = [Option(each.id, f"Haul {each.name} aboard{near}", each.id) for each in swimmers]
        wanted = Choice((Option(LEAVE, "Leave them"), *lines))
        yield Prompt("rescue", helm_seat(options, piece), piece.id, "Throw a line", wanted, LEAVE)


def _aboard(options: Options, piece: Piece) -> list[Figure]:
    own = [figure for figure in piece.crew if figure.player and not figure.side]
    return [figure for figure in own if figure.post != "puller" and is_fit(options, figure)]


def _choices(options: Options, piece: Piece, figure: Figure) -> Iterator[Option]:
    kind = options.vehicles[piece.type]
    posts: list[tuple[Post, int]] = [("driver", 0)]
    posts += [("gunner", number) for number in range(1, len(piece.mounts) + 1)]
    posts.append(("fighter", 0))
    if any(part.effect == "leak" for part in kind.components):
        posts.append(("pumper", 0))
    if kind.deckhands:
        posts.append(("deckhand", 0))
    yield Option(STAY, f"Stay as {crew.role(options, piece, figure)}")
    for post, mount in posts:
        holder = characters.holder_of(options, piece, post, mount)
        if holder is not figure and (mount or post != figure.post):
            label = f"Go to {characters.place_of(options, piece, post, mount)}"
            if holder and holder.name:
                label += f", in place of {holder.name}"
            yield Option(f"{post}:{mount}" if mount else post, label)
    yield Option(OVERBOARD, "Go over the side")


def obey(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    """Whoever it is about may have boarded, or been hit, since it was given."""
    options, (verb, _, mount) = chase.options, order.choice.partition(":")
    ctx.begin_action()
    if order.prompt.kind == "rescue":
        for swimmer in characters.within_a_line(chase, piece):
            if swimmer.id == order.choice:
                characters.pick_up(ctx, options, piece, swimmer)
        return
    for figure in _aboard(options, piece):
        if order.prompt.kind != f"post-{figure.id}" or verb == STAY:
            continue
        if verb == OVERBOARD:
            characters.go_overboard(chase, ctx, piece, figure)
        elif (figure.post, figure.mount) != (verb, int(mount or 0)):
            characters.take_post(ctx, options, piece, figure, cast(Post, verb), int(mount or 0))


def crewmates(chase: Chase, prompt: Prompt) -> set[str]:
    """Those of its side who are aboard the same piece."""
    piece, side = chase.units[prompt.unit], chase.scenario.seats()[prompt.seat]
    aboard = [piece.allegiance_of(figure) for figure in piece.crew]
    return {seat for theirs, seat in (*aboard, (piece.side, piece.seat)) if theirs == side}
