"""How sides and units look, on screen and on paper alike."""

import re
from typing import Any

from msgspec import Struct

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Scenario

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
SIGNS = "●■▲◆★▼✚✖"


class Livery(Struct, frozen=True):
    id: str
    name: str
    colour: str
    sign: str


def liveries(scenario: Scenario[Any, Any]) -> list[Livery]:
    """Each side's colour and sign. A side that is called after a colour has that one."""
    ids = [side.id for side in scenario.sides]
    spare = [colour for name, colour in COLOURS.items() if name not in ids] or [*COLOURS.values()]
    others = [name for name in ids if name not in COLOURS]
    colours = COLOURS | {name: spare[index % len(spare)] for index, name in enumerate(others)}
    return [
        Livery(side.id, side.title, colours[side.id], SIGNS[index % len(SIGNS)])
        for index, side in enumerate(scenario.sides)
    ]


def artwork(rules: AnyRuleSet) -> dict[str, str]:
    """The shapes inside each `art/*.svg`: nose up in a 100 by 100 box, with `currentColor` trim."""
    pictures = {}
    for path in sorted((rules.folder / "art").glob("*.svg")):
        if inside := re.search(r"<svg([^>]*)>(.*)</svg>", path.read_text("utf-8"), re.S):
            inherited = re.sub(r'\s(xmlns|viewBox|width|height)="[^"]*"', "", inside[1])
            pictures[path.stem] = f"<g{inherited}>{inside[2].strip()}</g>"
    return pictures
