"""The tactical bot with an eye on the objectives: it shoots at whatever will decide them."""

from collections.abc import Sequence
from typing import ClassVar, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.rulesets.gempunks.bot import marksman, stakes
from fullsteam.rulesets.gempunks.bot.tactical import Tactical
from fullsteam.rulesets.gempunks.model.shots import Mark, Shot
from fullsteam.rulesets.gempunks.model.sides import wants
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders import firing
from fullsteam.rulesets.gempunks.orders.phases import kind_of

# How many times its usual worth a mark has, by what its piece is to the shooter's side.
EMPHASIS: Final[dict[str, dict[str, float]]] = {
    "boarded": {"fighter": 30},
    "raider": {"fighter": 15, "rigging": 5, "body": 3},
    "victim": {"body": 6},
    "prize": {"rigging": 10, "fighter": 3, "hand": 5},
    "escort": {"hand": 4},
}
REASONS: Final = {
    "boarded": "Boarders will have the helm unless they are cleared off.",
    "raider": "It has fighters who could take what you must keep.",
    "victim": "Wrecking it would do, and is surer than taking it.",
    "prize": "Slow it and thin its crew, and your boarders can do the rest.",
}


class Veteran(Bot[Chase]):
    skims: ClassVar[bool] = True

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        if kind_of(prompt) != "fire":
            return Tactical(self.rules, self.view).order(prompt, pending, draws)
        shots = best_shots(self.view, prompt)
        return firing.option_for(shots[0]).value if shots else prompt.default

    def reason(self, prompt: Prompt, answer: Answer) -> str:
        chase = self.view
        target = chase.units.get(str(answer).partition(":")[0])
        if target and kind_of(prompt) == "fire":
            role = _role(chase, chase.units[prompt.unit].side, target)
            if role in REASONS:
                return REASONS[role]
        return Tactical(self.rules, chase).reason(prompt, answer)


def best_shots(chase: Chase, prompt: Prompt) -> list[Shot]:
    """Those that could do any good, the most telling first."""
    piece = chase.units[prompt.unit]
    battery = firing.battery_of(chase, piece, prompt)
    assert battery is not None
    rated = marksman.ranked(chase, battery, list(firing.nearest_shots(chase, piece, battery)))
    targets = {shot.target.id: shot.target for _, shot in rated}
    roles = {name: _role(chase, piece.side, target) for name, target in targets.items()}
    weighed = [
        (-worth * EMPHASIS[roles[shot.target.id]].get(_sort_of(shot.mark), 1.0), number)
        for number, (worth, shot) in enumerate(rated)
        if worth > 0
    ]
    return [rated[number][1] for _, number in sorted(weighed)]


def _role(chase: Chase, side: str, target: Piece) -> str:
    if target.side == side:
        return "boarded"
    if wants(chase, side, "destroy", target):
        return "victim"
    if wants(chase, side, "capture", target):
        return "prize"
    for objective in chase.scenario.objectives:
        coveted = chase.units[objective.unit]
        if objective.goal == "capture" and objective.side == target.side and coveted.side == side:
            return "raider" if stakes.can_force(chase.options, target, coveted) else "escort"
    return "escort"


def _sort_of(mark: Mark) -> str:
    if mark.figures:
        post = mark.figures[0].post
        return "" if post in ("driver", "puller") else "fighter" if post == "fighter" else "hand"
    effect = mark.part.effect if mark.part else "none"
    if effect in ("mast", "wing"):
        return "rigging"
    return "" if effect == "leak" or effect in marksman.RUNNING_GEAR else "body"
