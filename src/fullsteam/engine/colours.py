"""The colour of each side, on screen, on paper and in charts alike."""

from collections.abc import Sequence

# Far apart in the common kinds of colour blindness; each side has a sign of its own besides.
COLOURS = {
    "red": "#c8372d",
    "blue": "#1565b0",
    "yellow": "#b57900",
    "green": "#00795c",
    "purple": "#94408c",
    "black": "#30343a",
    "orange": "#cf5a00",
    "teal": "#0b7f92",
}


def side_colours(sides: Sequence[str]) -> dict[str, str]:
    """A side that is called after a colour has that one."""
    spare = [colour for name, colour in COLOURS.items() if name not in sides] or [*COLOURS.values()]
    others = [name for name in sides if name not in COLOURS]
    return {side: COLOURS.get(side) or spare[others.index(side) % len(spare)] for side in sides}
