"""Dial codes, and their templates."""

import re
from math import radians
from typing import Annotated, Final

from msgspec import Meta, Struct

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.paths import Leg
from fullsteam.engine.quantities import figure
from fullsteam.engine.schema import Degrees, Inches

BEARINGS: Final = {
    "F": "straight",
    "B": "bank left",
    "N": "bank right",
    "T": "turn left",
    "Y": "turn right",
    "K": "about-face",
    "O": "stop",
}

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
    match = re.fullmatch(r"([0-9]) ?([fbntyko])[wrgbp]?", figure(written))
    if not match or (match[1] == "0") != (match[2] == "o"):
        raise BadInput(
            f"{quoted(written)} is not a dial code. Give a speed and one of "
            f"{', '.join(BEARINGS)}, such as 2B; a stop is 0O."
        )
    return match[1] + match[2].upper()


def template(code: str, templates: Templates) -> Leg:
    speed, bearing = int(code[0]), code[1]
    if bearing in "FKO":
        return Leg(speed * templates.straight)
    if bearing in "BN":
        radii, angle = templates.banks, templates.bank_angle
    else:
        radii, angle = templates.turns, templates.turn_angle
    if speed > len(radii):
        raise BadInput(f"{code} has no template: these go up to speed {len(radii)}.")
    return Leg(radii[speed - 1] * radians(angle), -angle if bearing in "BT" else angle)
