"""Dial codes, and their templates."""

import re
from math import radians
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta, Struct

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.paths import Leg
from fullsteam.engine.quantities import figure
from fullsteam.engine.schema import Degrees, Inches


class Bearing(NamedTuple):
    """A way to use a template: to which `hand`, and how far the base is spun at the end of it."""

    name: str
    shape: Literal["straight", "bank", "turn"]
    hand: int = 0  # -1 for left, 1 for right.
    spin: float = 0.0
    backwards: bool = False


BEARINGS: Final = {
    "F": Bearing("straight", "straight"),
    "B": Bearing("bank left", "bank", -1),
    "N": Bearing("bank right", "bank", 1),
    "T": Bearing("turn left", "turn", -1),
    "Y": Bearing("turn right", "turn", 1),
    "K": Bearing("about-face", "straight", spin=180.0),
    "L": Bearing("S-loop left", "bank", -1, spin=-180.0),
    "P": Bearing("S-loop right", "bank", 1, spin=180.0),
    "E": Bearing("Tallon roll left", "turn", -1, spin=-90.0),
    "R": Bearing("Tallon roll right", "turn", 1, spin=90.0),
    "S": Bearing("reverse", "straight", backwards=True),
    "A": Bearing("reverse bank left", "bank", -1, backwards=True),
    "D": Bearing("reverse bank right", "bank", 1, backwards=True),
    "O": Bearing("stop", "straight"),
}
ON_THE_SPOT: Final = {"0O": "stop", "0B": "pivot left", "0N": "pivot right"}

Size = Annotated[Inches, Meta(gt=0)]


class Templates(Struct, frozen=True):
    """`straight` is the length of one speed; `banks` and `turns` are radii from speed 1 up."""

    straight: Size
    banks: tuple[Size, ...]
    turns: tuple[Size, ...]
    bank_angle: Annotated[Degrees, Meta(gt=0, le=180)]
    turn_angle: Annotated[Degrees, Meta(gt=0, le=180)]


def read_code(written: object) -> str:
    """Tidy a code such as `2bw`, dropping its colour."""
    match = re.fullmatch(r"([0-9]) ?([a-z])[wrgbp]?", figure(written))
    code = match[1] + match[2].upper() if match else ""
    moves = bool(code) and code[0] != "0" and code[1] != "O" and code[1] in BEARINGS
    if not (moves or code in ON_THE_SPOT):
        raise BadInput(
            f"{quoted(written)} is not a dial code. Give a speed and one of "
            f"{', '.join(BEARINGS)}, such as 2B; a stop is 0O, and a pivot 0B or 0N."
        )
    return code


def in_words(code: str) -> str:
    return ON_THE_SPOT.get(code) or f"speed {code[0]}, {BEARINGS[code[1]].name}"


def template(code: str, templates: Templates) -> Leg:
    speed, bearing = int(code[0]), BEARINGS[code[1]]
    way = -1 if bearing.backwards else 1
    if bearing.shape == "straight":
        return Leg(way * speed * templates.straight)
    if bearing.shape == "bank":
        radii, angle = templates.banks, templates.bank_angle
    else:
        radii, angle = templates.turns, templates.turn_angle
    if speed > len(radii):
        raise BadInput(f"{code} has no template: these go up to speed {len(radii)}.")
    radius = radii[speed - 1] if speed else 0.0
    # Backing to the left swings the nose to the right.
    return Leg(way * radius * radians(angle), way * bearing.hand * angle)
