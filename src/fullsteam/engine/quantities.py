"""Numbers, distances, dice and names, read as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted, unknown

__all__ = ["Dice", "dice", "figure", "number", "plain", "slug", "whole_number"]

_MILLIMETRES = {
    **dict.fromkeys(["in", "inch", "inches", "ins", '"', "''"], 25.4),
    **dict.fromkeys(["ft", "foot", "feet", "'"], 304.8),
    **dict.fromkeys(["yd", "yard", "yards"], 914.4),
    **dict.fromkeys(["m", "metre", "metres", "meter", "meters"], 1000.0),
    **dict.fromkeys(["mm", "millimetre", "millimetres", "millimeter", "millimeters"], 1.0),
    **dict.fromkeys(["cm", "centimetre", "centimetres", "centimeter", "centimeters"], 10.0),
    "km": 1_000_000.0,
}
_NEXT_SMALLER = {304.8: "in", 1000.0: "cm"}  # What the 6 of 5'6 and the 20 of 1 m 20 are in.
_KILOGRAMS = {
    **dict.fromkeys(["kg", "kgs", "kilo", "kilos", "kilogram", "kilograms"], 1.0),
    **dict.fromkeys(["g", "gram", "grams"], 0.001),
    **dict.fromkeys(["t", "tonne", "tonnes"], 1000.0),
    **dict.fromkeys(["lb", "lbs", "pound", "pounds"], 0.45359237),
}
_AMOUNT = r"(?:\d+[ -])?\d+/\d+|[\d.,][\d., ]*?(?:e[+-]?\d+)?"
_MEASURE = r"[^\d., /+-][^\d.,/+-]*?"
_FRACTION = re.compile("(?<=[0-9])(?=[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/\u2044])")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2044\u2215", "/")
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
    return plain(_FRACTION.sub(" ", text))  # Or 1½ would come out as 11/2.


def slug(text: object) -> str:
    """An id as the engine keeps it: `Wing Kong` and `wing_kong` are both `wing-kong`."""
    name = re.sub(r"[ _]", "-", figure(text))
    if not re.fullmatch(r"\w[\w-]*", name):
        raise BadInput(f"{quoted(text)} cannot be an id: use letters, digits and hyphens.")
    return name


def id_from(name: str) -> str:
    """A name as one word of an order; empty if it has no letter or digit."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:80]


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
    """Read `20 cm`, `1 1/2"` or `5'6"` into `unit`. A bare number is in `unit` already."""
    if isinstance(written, int | float):
        return number(written)
    larger = rf"(?:(\d+) ?({_MEASURE})\.?[ ,-]*(?=\d))??"
    match = re.fullmatch(rf"([+-]?){larger}({_AMOUNT}) ?({_MEASURE})?\.?", figure(written))
    if not match:
        raise BadInput(f'{quoted(written)} is not a distance, such as 8", 20 cm or 1.5 m.')
    sign, whole, whole_measure, amount, measure = match.groups()
    step = _millimetres(whole_measure) if whole else 0
    if whole:
        measure = measure or _NEXT_SMALLER.get(step, whole_measure)
    rest = _amount(amount) * _millimetres(measure or unit)
    if whole and (rest >= step or _millimetres(measure) >= step):
        raise BadInput(f"{quoted(written)} is not one distance, such as 5 ft 6 in or 1 m 20 cm.")
    size = round((number(whole or 0) * step + rest) / _MILLIMETRES[unit], 9)
    return -size if sign == "-" else size


def _millimetres(measure: str) -> float:
    if measure not in _MILLIMETRES:
        raise BadInput(unknown("unit of distance", measure, ["in", "ft", "yd", "mm", "cm", "m"]))
    return _MILLIMETRES[measure]


def _amount(text: str) -> float:
    """A number, or a fraction such as `3/4` or `1 1/2`."""
    if not (match := re.fullmatch(r"(?:(\d+)[ -])?(\d+)/(\d+)", text)):
        return number(text)
    whole, above, below = map(number, match.groups("0"))
    if above >= below:
        raise BadInput(f"{quoted(text)} is not a fraction of one. Write 1 1/2, with a space.")
    return whole + above / below


def weight(written: object) -> float:
    """Read `10000 kg`, `2.5 t` or `150 lb` into kilograms, which a bare number is in already."""
    if not (match := re.fullmatch(rf"({_AMOUNT}) ?({_MEASURE})\.?", figure(written))):
        return number(written)
    if match[2] in ("ton", "tons"):
        raise BadInput(f"{quoted(written)} is ambiguous: there are three tons. Write t, kg or lb.")
    if match[2] not in _KILOGRAMS:
        raise BadInput(unknown("unit of weight", match[2], ["kg", "g", "t", "lb"]))
    return round(_amount(match[1]) * _KILOGRAMS[match[2]], 9)


def is_measure(word: str) -> bool:
    """Whether `word` is a unit of distance or of weight."""
    return plain(word).removesuffix(".") in _MILLIMETRES | _KILOGRAMS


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
    """Read `D6`, `2W6`, `1d6 + -1`, `d%` or a plain `3`. Trailing text is refused, not dropped."""
    text = figure(written)
    term = r"([-+ ]*)(?:(\d*) ?[dw] ?(\d+|%)|(\d+))"
    text = re.sub(r"(?:^|(?<=\+)) ?\(([^()]*)\)(?= ?(?:[+-]|$))", r"\1", text)
    if not re.fullmatch(rf"{term}(?: ?(?=[+-]){term})*", text):
        raise BadInput(f"{quoted(written)} is not dice, such as d6, 2d6+1 or d%.")
    count, kinds, modifier = 0, set(), 0
    for signs, many, kind, fixed in re.findall(term, text):
        minus = signs.count("-") % 2
        if fixed:
            modifier += -int(fixed) if minus else int(fixed)
        elif minus:
            raise BadInput(f"{quoted(written)}: dice cannot be subtracted. Remove the minus sign.")
        else:
            count += int(many or 1)
            kinds.add(100 if kind == "%" else int(kind))
    if not kinds:
        return Dice(0, 6, whole_number(modifier))
    if len(kinds) > 1:
        raise BadInput(f"{quoted(written)}: the dice of one throw are all of one kind.")
    [sides] = kinds
    if not 1 <= count <= limits.DICE:
        raise BadInput(f"{quoted(written)}: a throw has from 1 to {limits.DICE:,} dice.")
    if not 2 <= sides <= limits.SIDES_OF_A_DIE:
        raise BadInput(f"{quoted(written)}: a die has from 2 to {limits.SIDES_OF_A_DIE:,} sides.")
    return Dice(count, sides, whole_number(modifier))
