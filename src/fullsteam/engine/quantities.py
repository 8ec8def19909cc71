"""Numbers, distances, dice and names, read as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted, unknown

__all__ = ["Dice", "dice", "figure", "number", "plain", "slug", "whole_number"]

_MILLIMETRES = {
    **dict.fromkeys(["in", "inch", "inches", '"', "''"], 25.4),
    **dict.fromkeys(["ft", "foot", "feet", "'"], 304.8),
    **dict.fromkeys(["yd", "yard", "yards"], 914.4),
    **dict.fromkeys(["m", "metre", "metres", "meter", "meters"], 1000.0),
    "mm": 1.0,
    "cm": 10.0,
    "km": 1_000_000.0,
}
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
)
_LONGEST = 100  # No figure is longer, and the patterns below stay quick.


def plain(text: str) -> str:
    """Lower-case `text`, and undo what word processors do to dashes, quotes and spaces."""
    straight = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).translate(_TYPOGRAPHY)
    return " ".join(straight.lower().split())


def figure(written: object) -> str:
    """The plain text of what should be a short figure."""
    if not isinstance(written, str | int | float) or isinstance(written, bool):
        raise BadInput(f"{quoted(written)} is not a figure.")
    if len(text := str(written)) > _LONGEST:
        raise BadInput(f"{quoted(text)} is too long to be a figure.")
    return plain(text)


def slug(text: object) -> str:
    """An id as the engine keeps it: `Wing Kong` and `wing_kong` are both `wing-kong`."""
    name = re.sub(r"[ _]", "-", figure(text))
    if not re.fullmatch(r"\w[\w-]*", name):
        raise BadInput(f"{quoted(text)} cannot be an id: use letters, digits and hyphens.")
    return name


def number(written: object) -> float:
    """Read `1.5`, `1,5` or `1,234.5`. `1,500` could be either, and is refused."""
    text = figure(written)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".").rstrip("0").rstrip(".")
        raise BadInput(
            f"{quoted(written)} is ambiguous: the comma may mark thousands or decimals. "
            f"Write {whole} or {decimal}."
        )
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?", text):
        text = re.sub("[, ]", "", text)
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2}([. ]\d{3})+,\d*", text):
        text = re.sub("[. ]", "", text)
    text = text.replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", text):
        raise BadInput(f"{quoted(written)} is not a number.")
    if abs(value := float(text)) > limits.MAGNITUDE:
        raise BadInput(f"{quoted(written)} is past the limit of {limits.MAGNITUDE:,}.")
    return value


def whole_number(written: object) -> int:
    if not (value := number(written)).is_integer():
        raise BadInput(f"{quoted(written)} is not a whole number.")
    return int(value)


def distance(written: object, unit: str) -> float:
    """Read a distance such as `8"` or `20 cm` into `unit`. A bare number is in `unit` already."""
    if isinstance(written, int | float):
        return number(written)
    amount = r"[+-]?[\d.,][\d., ]*?(?:e[+-]?\d+)?"
    match = re.fullmatch(rf"({amount}) ?([^\d., ][^\d.]*)?\.?", figure(written))
    if not match:
        raise BadInput(f'{quoted(written)} is not a distance, such as 8", 20 cm or 1.5 m.')
    measure = match[2] or unit
    if measure not in _MILLIMETRES:
        raise BadInput(unknown("unit of distance", measure, ["in", "ft", "yd", "mm", "cm", "m"]))
    return round(number(match[1]) * _MILLIMETRES[measure] / _MILLIMETRES[unit], 9)


class Dice(NamedTuple):
    """`2d6+1`. With no dice it is a fixed figure."""

    number: int
    sides: int
    modifier: int = 0

    def __str__(self) -> str:
        if not self.number:
            return str(self.modifier)
        return f"{self.number}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")


@lru_cache(maxsize=256)
def dice(written: str) -> Dice:
    """Read `D6`, `1d6 - 7`, `d%` or a plain `3`. Trailing text is refused, not dropped."""
    text = figure(written)
    if re.fullmatch(r"[+-]?\d+", text):
        return Dice(0, 6, whole_number(text))
    match = re.fullmatch(r"(\d*) ?d ?(\d+|%)(?: ?([+-]) ?(\d+))?", text)
    if not match:
        raise BadInput(f"{quoted(written)} is not dice, such as d6, 2d6+1 or d%.")
    count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
    if not 1 <= count <= limits.DICE:
        raise BadInput(f"{quoted(written)}: a throw has from 1 to {limits.DICE:,} dice.")
    if not 2 <= sides <= limits.SIDES_OF_A_DIE:
        raise BadInput(f"{quoted(written)}: a die has from 2 to {limits.SIDES_OF_A_DIE:,} sides.")
    return Dice(count, sides, whole_number(match[3] + match[4]) if match[3] else 0)
