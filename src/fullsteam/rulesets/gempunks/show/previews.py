"""What a move, a shot or a boarding would come to."""

from collections.abc import Sequence
from contextlib import suppress
from math import degrees

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import Point, sector
from fullsteam.engine.paths import Path, arc, end_of, length_of, pose_of, split, trace
from fullsteam.engine.prompts import Answer, Prompt
from fullsteam.engine.scene import Preview, Shape
from fullsteam.engine.steering import LEFT, RIGHT, Limits, onward, swing
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.shots import Shot, standing
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.orders import boarders, firing, phases
from fullsteam.rulesets.gempunks.rules import (
    crashing,
    hijacking,
    movement,
    movement_types,
    shooting,
)
from fullsteam.rulesets.gempunks.show import scene

MOST_ATTACKS = 9  # Past this, the odds shown are those of one attack.


def preview(chase: Chase, prompt: Prompt, answer: Answer | None) -> Preview:
    piece = chase.units[prompt.unit]
    match phases.kind_of(prompt), answer:
        case "move", None:
            return Preview(shapes=(_reach(piece, movement.limits_of(chase, piece)),))
        case "move", tuple(path) if length_of(path) <= movement.FARTHEST:
            return _move(chase, piece, path)
        case "fire", str(words):
            with suppress(BadInput):
                return _fire(chase, piece, prompt, words)
        case "board" | "raid", str(words):
            return _boarding(chase, piece, prompt, words.split()[0])
    return Preview()


def _reach(piece: Piece, limits: Limits) -> Shape:
    """Where turning and then running straight can end, between the least and the most speed."""
    pose = pose_of(piece)
    if limits.veer:
        return Shape(trace(pose, onward(limits, limits.most)), "reach", closed=False)
    if not limits.radius:
        return Shape(sector(piece.x, piece.y, limits.most), "reach")

    def sharpest(run: float) -> float:
        return min(degrees(run / limits.radius), 200.0)

    def rim(run: float) -> list[Point]:
        steps = [n for n in range(-24, 25) if not n or (RIGHT if n > 0 else LEFT) in limits.ways]
        return [end_of(pose, swing(limits.radius, sharpest(run) * n / 24, run))[:2] for n in steps]

    def flank(way: int) -> list[Point]:
        """At low speeds, the sides of the area are the tightest turns themselves."""
        if way not in limits.ways or limits.least >= limits.radius * 3.5:
            return []
        start, stop = degrees(limits.least / limits.radius), sharpest(limits.most)
        turns = [start + (stop - start) * n / 12 for n in range(13)]
        return [end_of(pose, (arc(limits.radius, way * turn),))[:2] for turn in turns]

    far_side = [*flank(LEFT), *rim(limits.most), *reversed(flank(RIGHT))]
    return Shape([*far_side, *reversed(rim(limits.least))], "reach")


def _move(chase: Chase, piece: Piece, path: Path) -> Preview:
    options, there = chase.options, table.moved(piece, path)
    notes = [f"{movement.Going('Goes', path)}."] if length_of(path) else []
    shapes = [Shape(trace(pose_of(piece), path), "path", closed=False)]
    shapes += scene.arcs(options, piece, pose_of(there))
    contact, warning = movement_types.first_contact(chase, piece, path), ""
    if contact and contact.thing is table.GOAL:
        notes.append("Reaches safety.")
    elif contact:
        met = table.moved(piece, split(path, contact.distance)[0])
        warning = f"Meets {contact.thing.name} after {contact.distance:.0f} m"
        warning += "." if on_foot(options, piece) else _crash(options, met, path, contact.thing)
        size = options.kinds[piece.type].size
        shapes.append(Shape(sector(met.x, met.y, size), "danger", "crash"))
    elif not on_table(chase.scenario, there.x, there.y):
        warning = "This leaves the table for good."
    else:
        others = [other for other in chase.in_play() if other is not piece]
        notes += [f"Alongside {o.name}." for o in others if table.in_contact(options, there, o)]
    return Preview(" ".join(notes), warning, pose_of(there), tuple(shapes))


def _crash(options: Options, mover: Piece, path: Path, other: crashing.Party) -> str:
    velocity = crashing.relative_velocity(options, mover, length_of(path), other)
    dealt, taken = (crashing.impact(options, velocity, dealer) for dealer in (mover, other))
    return (
        f": a crash deals {dealt.damage} (Demolition {dealt.demolition})"
        f" and costs {taken.damage} (Demolition {taken.demolition})."
    )


def _fire(chase: Chase, piece: Piece, prompt: Prompt, answer: str) -> Preview:
    options, battery = chase.options, firing.battery_of(chase, piece, prompt)
    if battery is None or answer == firing.HOLD:
        return Preview()
    if firing.is_guard(answer):
        cone = firing.read_cone(chase, piece, battery, answer)
        span = scene.drawn_range(options, battery.weapon)
        return Preview(shapes=(scene.guarded_cone(options, piece, cone, span),))
    return of_shot(options, firing.read_shot(chase, piece, battery, answer))


def of_shot(options: Options, aimed: Shot) -> Preview:
    piece, battery = aimed.shooter, aimed.battery
    count = shooting.rate(options, aimed) * len(battery.figures)
    too_many = count > MOST_ATTACKS and not battery.grouped
    single = too_many or (count == 1 and not battery.grouped)

    def trial(ctx: Context) -> str:
        shot = _rehearsal(aimed, battery.figures[:1] if too_many else battery.figures)
        left = len(standing(options, shot))
        for harm in shooting.attacks(ctx, options, shot):
            if harm.wounds and single and len(standing(options, shot)) < left:
                return "puts one out" if shot.mark.figures else "destroys"
            if harm.wounds:
                return "wounds"
        return "no effect"

    ends = dict.fromkeys([(aim.target.x, aim.target.y) for aim in aimed.aims])
    lines = tuple([Shape([(piece.x, piece.y), end], "danger", closed=False) for end in ends])
    note = f"For each of {len(battery.figures)}." if too_many else ""
    return Preview(note, shapes=lines, trial=trial, failure="no effect")


def _rehearsal(shot: Shot, firers: Sequence[Figure]) -> Shot:
    """The same shot with copies of all that it could change, which a trial is free to."""
    mount = copy_of(shot.battery.mount)
    shooter = copy_of(shot.shooter) if shot.through_own_hull else shot.shooter
    battery = structs.replace(shot.battery, figures=copy_of(list(firers)), mount=mount)
    targets = {aim.target.id: copy_of(aim.target) for aim in shot.aims}

    def copied(aim: Shot) -> Shot:
        target = targets[aim.target.id]
        twins = {id(old): new for old, new in zip(aim.target.crew, target.crew, strict=True)}
        mark = structs.replace(aim.mark, figures=[twins[id(figure)] for figure in aim.mark.figures])
        return structs.replace(aim, shooter=shooter, battery=battery, target=target, mark=mark)

    return structs.replace(copied(shot), also=tuple([copied(aim) for aim in shot.also]))


def _boarding(chase: Chase, piece: Piece, prompt: Prompt, answer: str) -> Preview:
    options, (verb, _, name) = chase.options, answer.partition(":")
    target, party = chase.units.get(name), boarders.party_of(options, piece, prompt)
    if verb == boarders.STORM:
        target, party = piece, [figure for figure in party if figure.hold != "inside"]
    side = chase.scenario.seats()[prompt.seat]
    if not party or not target or target.side == side or on_foot(options, target):
        return Preview()
    if verb != "grapple" and options.vehicles[target.type].helm_on_deck:
        return Preview(note="Its helm is on deck, so there is no way in to force.")
    if verb == "climb" and piece.speed and on_foot(options, piece):
        return Preview(note="Having walked here, it can force a way in only next turn.")

    def trial(ctx: Context) -> str:
        for figure in party[:MOST_ATTACKS]:
            if hijacking.force(ctx, options, target, copy_of(figure)):
                return "someone hangs on" if verb == "grapple" else "someone gets in"
        return "no hold" if verb == "grapple" else "kept out"

    return Preview(trial=trial, failure="no hold" if verb == "grapple" else "kept out")
