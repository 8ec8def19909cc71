"""Finding what is near each of many pieces, without each looking at all the rest."""

from typing import Final, Generic

from fullsteam.engine.neighbours import Neighbours, Spot
from fullsteam.rulesets.steam.model.state import Piece, PieceT, Safari
from fullsteam.rulesets.steam.model.table import radius_of

FEW: Final = 24


class _Numbered(Spot):
    def __init__(self, piece: Piece, radius: float, number: int) -> None:
        super().__init__(piece.x, piece.y, radius)
        self.number = number


class Crowd(Generic[PieceT]):
    """Pieces that stand still while they are asked about. They keep the order they came in."""

    def __init__(self, safari: Safari, pieces: list[PieceT]) -> None:
        self.pieces = pieces
        self._safari = safari
        self._spots: Neighbours[_Numbered] | None = None
        if len(pieces) > FEW:
            spots = [_Numbered(each, radius_of(safari, each), n) for n, each in enumerate(pieces)]
            self._spots = Neighbours(spots)

    def about(self, piece: Piece, reach: float) -> list[PieceT]:
        """All that are within `reach` of a piece; and if there are only a FEW, the others too."""
        if self._spots is None:
            return self.pieces
        reach += radius_of(self._safari, piece)
        return self._in_order(self._spots.around(piece.x, piece.y, reach))

    def nearest_few(self, piece: Piece) -> list[PieceT]:
        if self._spots is None:
            return self.pieces
        return self._in_order(self._spots.nearest(piece.x, piece.y, FEW))

    def _in_order(self, spots: list[_Numbered]) -> list[PieceT]:
        return [self.pieces[number] for number in sorted([spot.number for spot in spots])]
