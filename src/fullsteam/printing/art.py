"""How sides and units look, on screen and on paper alike."""

import re
from typing import Any
from xml.sax.saxutils import quoteattr

from msgspec import Struct

from fullsteam.engine.colours import side_colours
from fullsteam.engine.deployment import Engagement
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Scenario
from fullsteam.engine.scene import OWN_ART

SIGNS = "●■▲◆★▼✚✖"


class Livery(Struct, frozen=True):
    id: str
    name: str
    colour: str
    sign: str


def liveries(scenario: Scenario[Any, Any]) -> list[Livery]:
    """Each side's colour and sign. A side that is called after a colour has that one."""
    colours = side_colours([side.id for side in scenario.sides])
    return [
        Livery(side.id, side.title, colours[side.id], SIGNS[index % len(SIGNS)])
        for index, side in enumerate(scenario.sides)
    ]


def own_artwork(scenario: Scenario[Any, Any]) -> dict[str, str]:
    """A scenario's own pictures, as `artwork` has a rule set's."""
    pictures = scenario.pictures if isinstance(scenario, Engagement) else {}
    return {
        OWN_ART + name: f'<g><image x="4" y="4" width="92" height="92" href={quoteattr(data)}/></g>'
        for name, data in pictures.items()
    }


def artwork(rules: AnyRuleSet) -> dict[str, str]:
    """The shapes inside each `art/*.svg`: nose up in a 100 by 100 box, with `currentColor` trim."""
    pictures = {}
    for path in sorted((rules.folder / "art").glob("*.svg")):
        if inside := re.search(r"<svg([^>]*)>(.*)</svg>", path.read_text("utf-8"), re.S):
            inherited = re.sub(r'\s(xmlns|viewBox|width|height)="[^"]*"', "", inside[1])
            pictures[path.stem] = f"<g{inherited}>{inside[2].strip()}</g>"
    return pictures
