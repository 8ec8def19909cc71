"""The wise default for each prompt, and the wise answer to each question in mid-rule."""

from collections.abc import Sequence
from typing import Final

from msgspec import structs

from fullsteam.engine.paths import Pose
from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.engine.terrain import room_at
from fullsteam.rulesets.pulp.model.flights import Flight, Manoeuvre
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, SATCHEL, SMALL_BOMB, Sky
from fullsteam.rulesets.pulp.orders import firing
from fullsteam.rulesets.pulp.rules.flying_monkeys import Refuge, StayOrGo, WhereTo
from fullsteam.rulesets.pulp.rules.hand_to_hand import Casualty, WhoFalls

_BOMBS: Final = (f"{SMALL_BOMB}:", f"{LARGE_BOMB}:", f"{SATCHEL}:")


def advise(sky: Sky, prompts: Sequence[Prompt]) -> Sequence[Prompt]:
    match sky.phase:
        case "dials":
            return _keep_on_table(sky, prompts)
        case "aim":
            return [firing.labelled(sky, prompt) for prompt in skim(sky, prompts)]
    return prompts


def skim(sky: Sky, prompts: Sequence[Prompt]) -> Sequence[Prompt]:
    """The bot takes no default, but of two shots that are as good it takes the first."""
    return [_best_shot_first(sky, prompt) for prompt in prompts] if sky.phase == "aim" else prompts


def _keep_on_table(sky: Sky, prompts: Sequence[Prompt]) -> list[Prompt]:
    """Nobody should lose a unit over the edge just by taking the default, which is straight on."""
    units, flights = sky.units, sky.options.flights
    width, height = sky.scenario.width, sky.scenario.height
    advised = []
    for prompt in prompts:
        model = units[prompt.unit]
        flight, pose = flights[model.type], (model.x, model.y, model.heading)
        move = _safe_move(flight, pose, width, height)
        if move is flight.cruise:
            advised.append(prompt)
        else:
            advised.append(structs.replace(prompt, default=move.code))
    return advised


def _safe_move(flight: Flight, pose: Pose, width: float, height: float) -> Manoeuvre:
    """Straight on if there is room for that, or else whatever leaves the most."""
    cruise = flight.cruise
    mid_table = room_at(pose[0], pose[1], width, height) > 2 * cruise.run
    if mid_table or _room_after(flight, cruise, pose, width, height) >= 0:
        return cruise
    moves = [cruise, *flight.manoeuvres]
    rooms = [_room_after(flight, move, pose, width, height) for move in moves]
    return moves[rooms.index(max(rooms))]


def _room_after(flight: Flight, move: Manoeuvre, pose: Pose, width: float, height: float) -> float:
    """The least distance to an edge, after this move and a straight one to follow."""
    end = move.end(pose)
    x, y, _ = flight.cruise.end(end)
    return min(room_at(end[0], end[1], width, height), room_at(x, y, width, height))


def _best_shot_first(sky: Sky, prompt: Prompt) -> Prompt:
    """The best gun that bears, at the worst hurt and then the nearest. Never a bomb by default."""
    choice = prompt.input
    assert isinstance(choice, Choice)
    first = choice.options[0].value
    if first.startswith(_BOMBS):
        return prompt
    gun = first[: first.index(":") + 1]
    shots = [option for option in choice.options if option.value.startswith(gun)]
    if len(shots) > 1 and any(_hurts(sky, shot) for shot in shots[1:]):
        shots.sort(key=lambda shot: -_hurts(sky, shot))
        choice = Choice((*shots, *choice.options[len(shots) :]), choice.count, choice.open)
    return Prompt(prompt.kind, prompt.seat, prompt.unit, prompt.title, choice, shots[0].value)


def _hurts(sky: Sky, shot: Option) -> int:
    target = sky.units[shot.target or ""]
    hurts = target.wounds + sum(wounds for wounds in target.crew)
    return 0 if not hurts or sky.options.kinds[target.type].large else hurts


def suggest(dilemma: object) -> str:
    if isinstance(dilemma, WhoFalls):
        options, casualties = dilemma
        return min(casualties, key=lambda key: _cost(options, casualties[key]))
    if isinstance(dilemma, WhereTo):
        refuges = dilemma.refuges
        return min(refuges, key=lambda key: _risk(refuges[key]))
    assert isinstance(dilemma, StayOrGo)
    return "stay" if dilemma.carpet.crew else "back"  # An empty carpet would be lost.


def _cost(options: Options, casualty: Casualty) -> float:
    """The share of its model's worth that a casualty would use up."""
    model = casualty.model
    points = 1 + options.kinds[model.type].points
    if casualty.beast:
        return points * (model.wounds / options.beasts.killed_at + 0.1)
    return points / len(model.crew)


def _risk(refuge: Refuge) -> tuple[bool, bool, float]:
    """A friend is safest, and a friendly carpet most of all; after that, the nearest."""
    return refuge.hostile, not refuge.takes_them_on, refuge.gap
