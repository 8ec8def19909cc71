"""House: hunters' four scores, and going on foot."""

from itertools import pairwise
from math import dist, inf
from typing import Final

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import Point, offset, within
from fullsteam.engine.paths import Path, end_of, length_of, pose_of, trace
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import run_to_edge
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.model.courses import CLEARANCE
from fullsteam.rulesets.steam.model.options import SCORES, Options, Score, Talent
from fullsteam.rulesets.steam.model.party import on_foot
from fullsteam.rulesets.steam.model.state import Hunter, Safari
from fullsteam.rulesets.steam.model.units import every

CHAPTER = Chapter("steam.hunters", "Hunters")

TALENTS = CHAPTER.rule(
    "house",
    "scores",
    "A hunter has four scores. Any that the scenario leaves out is rolled before play.",
    says="{unit} has {scores}",
    reads=("scores",),
)
_SCORE_TEXTS: Final[dict[Score, str]] = {
    "shooting": "{scores.shooting.dice} x {scores.shooting.times} + {scores.shooting.plus}, to hit.",
    "awareness": (
        "{scores.awareness.dice} x {scores.awareness.times} + {scores.awareness.plus}, to spot."
    ),
    "agility": "{scores.agility.dice} + {scores.agility.plus}, to dodge.",
    "strength": "{scores.strength.dice} + {scores.strength.plus}, which wounds wear down.",
}
# A rule each, so that whoever throws real dice is told which score a die is for.
ROLLED_AS: Final = {
    name: CHAPTER.rule("house", name, text, reads=(f"scores.{name}",))
    for name, text in _SCORE_TEXTS.items()
}


def unrolled(safari: Safari) -> list[Hunter]:
    return [
        hunter
        for hunter in every(safari, Hunter)
        if hunter.shooting is None
        or hunter.awareness is None
        or hunter.agility is None
        or hunter.strength is None
    ]


def roll_scores(
    ctx: Context, options: Options, hunter: Hunter, names: tuple[Score, ...] = SCORES
) -> None:
    rolled = []
    for name in names:
        if getattr(hunter, name) is None:
            talent: Talent = getattr(options.scores, name)
            thrown = ctx.roll(Sum.of(talent.dice), ROLLED_AS[name], hunter)
            value = min(max(1, thrown * talent.times + talent.plus), limits.DICE)
            setattr(hunter, name, value)
            rolled.append(f"{name.title()} {value}")
    hunter.full_strength = max(hunter.full_strength, hunter.strength or 0)
    ctx.emit(TALENTS, hunter, scores=rolled)


def score(ctx: Context, options: Options, hunter: Hunter, name: Score) -> int:
    """One of a hunter's scores, which is rolled now if it never has been."""
    if getattr(hunter, name) is None:
        roll_scores(ctx, options, hunter, (name,))
    return int(getattr(hunter, name))


PACE = CHAPTER.rule(
    "house",
    "pace",
    "One roll of {walk} says how many inches everyone on foot may walk this turn.",
    says='Those on foot may walk {pace}"',
)


def walkers(safari: Safari) -> list[Hunter]:
    return [hunter for hunter in on_foot(safari) if not hunter.busy]


def set_the_pace(safari: Safari, ctx: Context) -> None:
    if party := walkers(safari):
        safari.pace = max(0.0, float(ctx.roll(Sum.of(safari.options.walk), PACE, party[0])))
        ctx.emit(PACE, pace=safari.pace)


WALK = CHAPTER.rule(
    "house",
    "walking",
    "Hunters turn freely. An inch of vegetation or soft ground counts as {slow_going:g}, and steep "
    "slopes cannot be climbed.",
    says='{unit} walks {run}" to {x:.1f}, {y:.1f}',
    kind="moved",
)


def effort(safari: Safari, hunter: Hunter, legs: Path) -> float:
    """How much of the turn's pace a walk takes."""
    ground = safari.scenario.ground
    spent = 0.0
    for a, b in pairwise(trace(pose_of(hunter), legs)):
        slow = sum(end - start for start, end in ground.slow_spans(a, b, safari.lanes))
        spent += dist(a, b) + slow * (safari.options.slow_going - 1)
    return spent


def stride(safari: Safari, a: Point, heading: float, pace: float) -> float:
    """How far in a straight line so much pace will take someone."""
    ground, slowness = safari.scenario.ground, safari.options.slow_going
    b = offset(*a, heading, pace)
    run = pace
    for start, end in ground.slow_spans(a, b, safari.lanes):
        if start < run:
            run -= min(end - start, (run - start) / slowness) * (slowness - 1)
    steep = ground.first_steep(a, b)
    wall = min(run_to_edge(safari.scenario, a, b), steep.run if steep else inf)
    return max(0.0, min(run, wall - CLEARANCE))


def check_walk(safari: Safari, hunter: Hunter, legs: Path) -> None:
    stretches = list(pairwise(trace(pose_of(hunter), legs)))
    if any(run_to_edge(safari.scenario, a, b) <= dist(a, b) for a, b in stretches):
        raise BadInput(f"That would take {hunter.name} off the table.")
    for a, b in stretches:
        if steep := safari.scenario.ground.first_steep(a, b):
            raise Illegal(f"{hunter.name} cannot climb the {steep.title}.", WALK)
    if not within(needed := effort(safari, hunter, legs), safari.pace + CLEARANCE):
        raise Illegal(f'That takes {needed:.1f}", and {hunter.name} has {safari.pace:g}".', WALK)


def walk(ctx: Context, hunter: Hunter, legs: Path) -> None:
    ctx.begin_action()
    start = pose_of(hunter)
    hunter.x, hunter.y, hunter.heading = end_of(start, legs)
    if run := length_of(legs):
        hunter.trail = tuple(trace(start, legs))
        hunter.moved = True
        ctx.emit(WALK, hunter, run=round(run, 1), x=hunter.x, y=hunter.y)
