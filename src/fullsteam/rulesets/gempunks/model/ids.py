"""Ids for people: `captain-ash` from a name, or else `marigold-deckhand-3`."""

from collections.abc import Iterable

from fullsteam.engine.state import id_from
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.state import Chase


class Register:
    """Makes ids that are not yet taken. It counts on from the last of each stem, to stay linear."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._last: dict[str, int] = {}

    def new_id(self, name: str, piece_id: str, post: str) -> str:
        if named := id_from(name):
            stem, candidate, number = named, named, self._last.get(named, 1)
        else:
            stem = f"{piece_id}-{post}"
            number = self._last.get(stem, 1)
            candidate = f"{stem}-{number}"
        while candidate in self._taken:
            number += 1
            candidate = f"{stem}-{number}"
        self._last[stem] = number
        self._taken.add(candidate)
        return candidate


def give_ids(chase: Chase) -> None:
    """Give one to each figure that has none, or that has another's."""
    register = Register(figure.id for piece in chase.units.values() for figure in piece.crew)
    claimed = set()
    for piece in chase.units.values():
        alone = on_foot(chase.options, piece)
        for figure in piece.crew:
            if alone and piece.gone and figure.id:
                continue  # If it went aboard, this is the same person as the figure there.
            if not figure.id or figure.id in claimed:
                name = figure.id or (piece.name if alone else figure.name)
                figure.id = register.new_id(name, piece.id, figure.post)
            claimed.add(figure.id)
