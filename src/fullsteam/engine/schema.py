"""Annotations that say how a field is written in users' files.

Every value stays plain JSON in memory and in saves; `files.reader` acts on these marks.
"""

import re
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from fullsteam.engine import limits, quantities
from fullsteam.engine.errors import BadInput, quoted

__all__ = [
    "CONDITION",
    "INTERNAL",
    "NAMES_SIDE",
    "PLACE",
    "Count",
    "Degrees",
    "DiceText",
    "Id",
    "Inches",
    "Kilograms",
    "Metres",
    "Name",
    "Place",
    "Positive",
    "Problem",
    "Prose",
    "Tally",
    "about",
    "example",
    "folded",
    "names",
    "names_unit",
    "only_for",
    "printable",
    "rows",
    "suggests",
    "switch",
    "written",
]

Place = tuple[str | int, ...]
Problem = tuple[Place, str]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
LONGEST_NAME = 120
PICTURE_PREFIX = "data:image/png;base64,"


def about(description: str) -> Meta:
    """What a field means, for forms, comments and help."""
    return Meta(description=description)


def written(read: Callable[[object], object], form: str = "text") -> Meta:
    """The field is tidied by `read`, which raises BadInput. `form` tells an editor what it is."""
    return Meta(extra={"read": read, "form": form})


def names(section: str, *, or_unit: bool = False) -> Meta:
    """The field names an entry of the options' `section`; or, with `or_unit`, a unit in play."""
    return Meta(extra={"read": quantities.slug, "names": section, "or_unit": or_unit})


def names_unit(among: str = "", noun: str = "unit") -> Meta:
    """The field holds a unit's id: of one whose type is `among` a section of the options, if given.

    It is checked in scenarios and after edits, and an editor offers the units to choose from.
    """
    return Meta(extra={"unit": among, "noun": noun, "form": "unit"})


def suggests(section: str) -> Meta:
    """Forms offer the entries of `section` and the units in play, but other text is allowed."""
    return Meta(extra={"suggests": section})


def example(choice: str) -> Meta:
    """What a form starts the field with, where the first of its choices would be a poor one."""
    return Meta(extra={"example": choice})


def rows(lowest: int, highest: int) -> Meta:
    """The field is a table whose rows cover these totals. A house rule replaces it whole."""
    return Meta(extra={"rows": (lowest, highest)})


def switch(question: str) -> Meta:
    """The option chooses between readings of an unclear passage."""
    return Meta(description=question, extra={"switch": True})


def only_for(*sections: str) -> Meta:
    """The field of a placement is for the types in these sections of the options."""
    return Meta(extra={"only": sections})


def folded(heading: str) -> Meta:
    """Forms keep the field out of the way, under a heading that opens."""
    return Meta(extra={"fold": heading})


CONDITION = folded("Condition")  # What has befallen a unit, which is no part of its design.
PLACE = Meta(
    extra={"place": True}
)  # How a scenario sets a unit out, which is no part of it either.
PICKS = Meta(extra={"form": "picks"})  # A list in which no choice comes twice.
NAMES_SIDE = Meta(extra={"side": True})  # Checked as `names_unit` is, except in a roster.
INTERNAL = Meta(extra={"internal": True})  # Kept by the program; users never write it.


def printable(text: str) -> str:
    """`text` with nothing left in it that could steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def _prose(text: object) -> str:
    if not isinstance(text, str | int | float):
        raise BadInput(f"{quoted(text)} is not text.")
    lines = str(text).replace("\r\n", "\n")
    if found := _CONTROLS.search(lines):
        raise BadInput(f"{quoted(text)} holds the control character {found[0]!r}.")
    return lines


def _name(text: object) -> str:
    name = _prose(text)
    if len(name) > LONGEST_NAME or "\n" in name:
        raise BadInput(f"{quoted(name)}: a name is one line of up to {LONGEST_NAME} characters.")
    return name


def _degrees(angle: object) -> float:
    return quantities.number(re.sub(r" ?(°|degrees?|deg)$", "", quantities.figure(angle)))


def _dice(text: object) -> str:
    return str(quantities.dice(quantities.figure(text)))


def _picture(text: object) -> str:
    if not re.fullmatch(rf"{PICTURE_PREFIX}iVBORw0KGgo[A-Za-z0-9+/]{{1,60000}}={{0,2}}", str(text)):
        raise BadInput("is not a picture as Full Steam keeps one. Give a unit's picture as a file.")
    return str(text)


PictureData = Annotated[str, written(_picture)]
Id = Annotated[str, written(quantities.slug, "id")]
Name = Annotated[str, written(_name)]
Prose = Annotated[str, written(_prose, "prose")]
DiceText = Annotated[str, written(_dice, "dice")]
Degrees = Annotated[float, written(_degrees, "degrees")]
Inches = Annotated[float, written(lambda text: quantities.distance(text, "in"), "in")]
Metres = Annotated[float, written(lambda text: quantities.distance(text, "m"), "m")]
Kilograms = Annotated[float, written(quantities.weight, "kg")]
Count = Annotated[int, Meta(ge=0, le=limits.DICE)]
Positive = Annotated[int, Meta(ge=1, le=limits.DICE)]
Tally = Annotated[int, Meta(ge=0)]
