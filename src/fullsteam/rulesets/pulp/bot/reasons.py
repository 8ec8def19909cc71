"""Why a bot gives an order, in a line."""

from fullsteam.engine.prompts import Choice, Prompt
from fullsteam.engine.wording import listed
from fullsteam.rulesets.pulp.bot.pilot import Pilot
from fullsteam.rulesets.pulp.bot.radar import Blip
from fullsteam.rulesets.pulp.model.flights import Manoeuvre
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, SATCHEL, SMALL_BOMB, Sky


def for_dial(pilot: Pilot, move: Manoeuvre) -> str:
    marks, threats = pilot.marks(move), pilot.threats(move)
    quarry = pilot.quarry
    if pilot.own.large or quarry is None:
        aim = "It keeps station"
    elif pilot.bomber and quarry.large:
        aim = f"It sets up a run at {quarry.model.name}"
    elif marks:
        aim = f"It should bring {_names(marks[:2])} into your sights"
    else:
        aim = f"It lines up on {quarry.model.name} for next turn"
    if threats:
        return f"{aim}, though {_names(threats[:2])} may get a shot."
    return f"{aim}, and no enemy gun is likely to bear."


def _names(blips: list[Blip]) -> str:
    return listed([blip.model.name for blip in blips])


def for_attack(sky: Sky, prompt: Prompt, answer: str) -> str:
    assert isinstance(prompt.input, Choice)
    first = answer.split()[0]
    target = next((each.target for each in prompt.input.options if each.value == first), None)
    weapon = answer.partition(":")[0]
    if weapon == LARGE_BOMB:
        return "It will strike home if the target holds its course."
    if target is None:
        if prompt.kind == "melee":
            return "No melee here is worth the risk, and the loss of your fire."
        return "Nothing here is worth the attack yet."
    foe = sky.units[target]
    if prompt.kind == "melee":
        return f"The dice make {foe.name} worth the risk."
    if weapon in (SMALL_BOMB, SATCHEL):
        return f"Explosives are what will bring {foe.name} down."
    if foe.wounds or any(foe.crew):
        return f"{foe.name} is hurt already, so another wound will tell."
    return f"{foe.name} is worth the most of what is in your sights."
