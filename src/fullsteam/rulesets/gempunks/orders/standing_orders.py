"""The prompt `crew`: whether all hands keep to their posts, pump or fight."""

from collections.abc import Iterator

from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.rulesets.gempunks.model.loads import is_overloaded
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import company_of, intruders_of, on_foot
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules import crew, vehicle_list


def prompts(options: Options, piece: Piece) -> Iterator[Prompt]:
    """Asked only when there is something for the crew to do but keep to their posts."""
    if choices := on_offer(options, piece):
        yield Prompt("crew", piece.seat, piece.id, "Standing orders", Choice(choices), piece.orders)


def on_offer(options: Options, piece: Piece) -> tuple[Option, ...]:
    if on_foot(options, piece) or piece.wrecked:
        return ()
    offered = {"posts", piece.orders}
    spare_hands = company_of(options, piece, "deckhand", "fighter", "passenger")
    if spare_hands and needs_lightening(options, piece):
        offered.add("pump")
    deckhands = company_of(options, piece, "deckhand")
    if deckhands and (intruders_of(options, piece) or any(figure.weapon for figure in deckhands)):
        offered.add("fight")
    choices = [Option(word, label) for word, label in crew.ORDERS.items() if word in offered]
    return tuple(choices) if len(choices) > 1 else ()


def needs_lightening(options: Options, piece: Piece) -> bool:
    if piece.water or vehicle_list.leak(options, piece):
        return True
    return piece.cargo > 0 and is_overloaded(options, piece)
