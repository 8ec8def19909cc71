"""Why the tactical bot gives an order, in a line."""

from typing import Final

from fullsteam.engine.prompts import Prompt
from fullsteam.rulesets.gempunks.bot.pilot import Pilot
from fullsteam.rulesets.gempunks.model.state import Chase
from fullsteam.rulesets.gempunks.orders.phases import kind_of

_PLAIN: Final = {
    "crew posts": "Nothing needs the hands more than their posts do.",
    "crew pump": "She will founder unless all hands lighten her.",
    "crew fight": "There are boarders to be thrown off.",
    "board stay": "There is nothing alongside that is worth boarding.",
    "board climb": "It is a prize that your fighters can force.",
    "board grapple": "It is about to hit something, and a rider would be thrown off.",
    "board dismount": "This one will go no farther.",
    "raid storm": "Whoever holds the helm holds the prize.",
    "fire hold": "No shot from here could do any good.",
    "fire guard": "No shot is worth making yet, so wait for one.",
}


def reason(chase: Chase, prompt: Prompt, answer: str) -> str:
    kind = kind_of(prompt)
    if plain := _PLAIN.get(f"{kind} {answer.partition(':')[0]}"):
        return plain
    if kind in ("post", "rescue"):
        return "Every hand is needed at a post."
    if kind == "fire":
        return "Of all the marks, this one promises the most for the shot."
    pilot = Pilot(chase, chase.units[prompt.unit])
    if kind == "mode":
        return f"You need that speed to {pilot.purpose()}."
    return f"This is the best clear way to {pilot.purpose()}."
