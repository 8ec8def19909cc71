"""Where each dial code takes a base, worked out once for each type of unit."""

from collections.abc import Sequence
from math import copysign, cos, radians, sin

from fullsteam.engine.geometry import offset, relative
from fullsteam.engine.paths import Leg, Path, Pose, end_of
from fullsteam.rulesets.pulp.model.dials import BEARINGS, Templates, in_words, read_code, template


class Manoeuvre:
    """One code for one size of base, worked out once as a shift and a turn."""

    def __init__(self, code: str, templates: Templates, base: float) -> None:
        leg = template(code, templates)
        # A template runs from the base's old front edge to its new rear edge.
        half = Leg(copysign(base / 2, leg.length) if leg.length else 0.0)
        self.bearing = BEARINGS[code[1]]
        spin = Leg(turn=self.bearing.spin)
        self.code = code
        self.label = in_words(code)
        self.path: Path = (half, leg, half, spin)
        self.run: float = abs(leg.length + 2 * half.length)
        self.turn: float = leg.turn + spin.turn
        x, y, _ = end_of((0.0, 0.0, 0.0), self.path)
        shift = relative(0.0, 0.0, 0.0, x, y)
        self.forward: float = shift[0]
        self.right: float = shift[1]
        self.cos: float = cos(radians(self.turn))
        self.sin: float = sin(radians(self.turn))

    def end(self, pose: Pose) -> Pose:
        x, y = offset(pose[0], pose[1], pose[2], self.forward, self.right)
        return x, y, (pose[2] + self.turn) % 360


class Flight:
    """The manoeuvres on one type's dial. Its `cruise` is the middling one of its straights."""

    def __init__(self, codes: Sequence[str], templates: Templates, base: float) -> None:
        self._templates = templates
        self._base = base
        self.manoeuvres = [Manoeuvre(code, templates, base) for code in dict.fromkeys(codes)]
        self.by_code = {move.code: move for move in self.manoeuvres}
        straight = [move for move in self.manoeuvres if move.code[1] == "F"] or self.manoeuvres
        self.cruise: Manoeuvre = straight[(len(straight) - 1) // 2]
        self.longest: float = max([move.run for move in self.manoeuvres])

    def manoeuvre(self, code: str) -> Manoeuvre:
        """Any manoeuvre, since a game master may allow one that is not on the dial."""
        return self.by_code.get(code) or Manoeuvre(read_code(code), self._templates, self._base)
