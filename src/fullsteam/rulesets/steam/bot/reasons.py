"""Why a bot gives an order, in a line."""

from typing import Final

from fullsteam.engine.paths import Path
from fullsteam.engine.prompts import Choice, Prompt
from fullsteam.rulesets.steam.bot.dangers import is_hostile, is_menaced
from fullsteam.rulesets.steam.model.herds import is_down, species_of
from fullsteam.rulesets.steam.model.party import awaited_by
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import find
from fullsteam.rulesets.steam.orders import crews

_ORDERS: Final = {
    crews.REPAIR: "It will not mend itself.",
    crews.FETCH: "A trophy counts only once somebody has taken it, and nothing in view is attacking.",
    crews.ALL_ABOARD: "There is nothing more to do outside.",
    crews.STAND_CLEAR: "If the valve blows, only one will be caught in it.",
    crews.ALL_OUT: "You will do better on foot from here.",
}


def for_crew(safari: Safari, member: Member, answer: str) -> str:
    if answer != crews.CARRY_ON:
        return _ORDERS.get(answer.partition(":")[0], "That post must not stand empty.")
    if isinstance(member, Vehicle) and member.fault == "gun-jam" and not member.repairer:
        return "Leave the gun jammed: a vehicle with one fault can have no other."
    if is_menaced(safari, member):
        return "Stay as you are, with something dangerous so near."
    return "Everyone is where they should be."


def for_shot(safari: Safari, prompt: Prompt, answer: str) -> str:
    assert isinstance(prompt.input, Choice)
    target = next((each.target for each in prompt.input.options if each.value == answer), None)
    if (animal := find(safari, Animal, target)) is None:
        return "No shot from here is worth what the noise may stir up."
    if is_down(safari, animal):
        return f"{animal.name} may come round, unless it is finished off."
    if is_hostile(animal):
        return f"{animal.name} is coming for you."
    return f"{animal.name} is worth {species_of(safari, animal).trophy} towards the bag."


def for_homing(member: Member, path: Path, *, bagged: bool) -> str:
    why = "You have enough for the bag" if bagged else "Time is running short"
    return f"{why}, so make for camp{'' if path else ' as soon as you can'}."


def for_hunting(safari: Safari, member: Member, path: Path, prize: Animal | None) -> str:
    if isinstance(member, Vehicle) and awaited_by(safari, member):
        return "Wait for those who are on foot."
    if isinstance(member, Hunter) and member.rejoins:
        return "Take any trophy that is close, and keep by the vehicle."
    if prize is None:
        return "No game is in sight, so follow the spoor."
    if is_down(safari, prize):
        return f"{prize.name} is down, and has only to be collected."
    worth = f"{prize.name} is the best game for the trouble"
    return f"{worth}: get a shot at it." if path else f"{worth}, and no move now would help."
