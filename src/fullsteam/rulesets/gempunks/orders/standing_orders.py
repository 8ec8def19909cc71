"""The prompt `crew`: whether all hands keep to their posts, pump or fight."""

from collections.abc import Iterator

from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules import crew, vehicle_list


def prompts(options: Options, piece: Piece) -> Iterator[Prompt]:
    """Asked only when there is something for the crew to do but keep to their posts."""
    if choices := on_offer(options, piece):
        yield Prompt("crew", piece.seat, piece.id, "Standing orders", Choice(choices), piece.orders)


def on_offer(options: Options, piece: Piece) -> tuple[Option, ...]:
    if piece.on_foot(options) or piece.wrecked:
        return ()
    offered = {"posts", piece.orders}
    spare_hands = piece.company(options, "deckhand", "fighter", "passenger")
    if spare_hands and needs_lightening(options, piece):
        offered.add("pump")
    deckhands = piece.company(options, "deckhand")
    if deckhands and (piece.intruders(options) or any(figure.weapon for figure in deckhands)):
        offered.add("fight")
    choices = [Option(word, label) for word, label in crew.ORDERS.items() if word in offered]
    return tuple(choices) if len(choices) > 1 else ()


def needs_lightening(options: Options, piece: Piece) -> bool:
    if piece.water or vehicle_list.leak(options, piece):
        return True
    return piece.cargo > 0 and piece.overloaded(options)
