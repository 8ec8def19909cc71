"""What a move, a shot or a boarding would come to."""

from math import degrees

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import Point, sector, within
from fullsteam.engine.paths import Path, end_of, trace
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview, Shape
from fullsteam.rulesets.gempunks.aiming import battery_of, cone, is_shot, read_shot
from fullsteam.rulesets.gempunks.boarding import STORM, party_of
from fullsteam.rulesets.gempunks.crashes import impact, relative_velocity
from fullsteam.rulesets.gempunks.gunnery import attacks
from fullsteam.rulesets.gempunks.hijacking import force
from fullsteam.rulesets.gempunks.movement import FARTHEST, Going, limits_of
from fullsteam.rulesets.gempunks.scene import arcs
from fullsteam.rulesets.gempunks.shots import Shot, rate, standing
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import Limits, arc, fitted, length_of, onward, split
from fullsteam.rulesets.gempunks.terrain import GOAL, first_contact, gap, moved, on_table, pose_of

MOST_ATTACKS = 9  # Past this, the odds shown are those of one attack.


def preview(chase: Chase, prompt: Prompt, answer: Answer | None) -> Preview:
    piece = chase.units[prompt.unit]
    if prompt.kind == "move":
        if answer is None:
            return Preview(shapes=(_reach(piece, limits_of(chase, piece)),))
        path = Order(prompt, answer).path
        return _move(chase, piece, path) if length_of(path) <= FARTHEST else Preview()
    if not isinstance(answer, str):
        return Preview()
    if prompt.kind.startswith("fire"):
        return _fire(chase, piece, prompt, answer)
    if prompt.kind.startswith(("board", "raid")):
        return _boarding(chase, piece, prompt, answer.split()[0])
    return Preview()


def _reach(piece: Piece, limits: Limits) -> Shape:
    """Where turning and then running straight can end, between the least and the most speed."""
    pose = pose_of(piece)
    if limits.veer:
        return Shape(trace(pose, onward(limits, limits.most)), "reach", closed=False)
    if not limits.radius:
        return Shape(sector(piece.x, piece.y, limits.most), "reach")

    def rim(run: float) -> list[Point]:
        widest = min(degrees(run / limits.radius), 200.0)
        turns = [widest * n / 24 for n in range(-24, 25) if not n or n // abs(n) in limits.ways]
        exactly = limits._replace(least=run, most=run)
        return [end_of(pose, fitted((arc(limits.radius, t),), exactly))[:2] for t in turns]

    outer = rim(limits.most)
    if limits.least >= limits.radius * 3.5:
        return Shape([*outer, *reversed(rim(limits.least))], "reach")
    # Slower than that, the sides of the area are the tightest turns themselves.
    sides: dict[int, list[Point]] = {-1: [], 1: []}
    start, stop = (
        degrees(limits.least / limits.radius),
        min(degrees(limits.most / limits.radius), 200),
    )
    for way in limits.ways:
        turns = [start + (stop - start) * n / 12 for n in range(13)]
        sides[way] = [end_of(pose, (arc(limits.radius, way * turn),))[:2] for turn in turns]
    return Shape([*sides[-1], *outer, *reversed(sides[1]), *reversed(rim(limits.least))], "reach")


def _move(chase: Chase, piece: Piece, path: Path) -> Preview:
    options, pose = chase.options, pose_of(piece)
    contact, warning = first_contact(chase, piece, path), ""
    there = moved(piece, path)
    notes = [f"{Going('Goes', path)}."] if length_of(path) else []
    shapes = [Shape(trace(pose, path), "path", closed=False), *arcs(options, piece, pose_of(there))]
    if contact and contact.thing is GOAL:
        notes.append("Reaches safety.")
    elif contact:
        thing, met = contact.thing, moved(piece, split(path, contact.distance)[0])
        warning = f"Meets {thing.name} after {contact.distance:.0f} m"
        if piece.type in options.vehicles:
            speed = length_of(path)
            if isinstance(thing, Piece):
                speed = relative_velocity(options, met, speed, thing)
            taken, dealt = impact(options, speed, thing), impact(options, speed, piece)
            warning += f": a crash deals {dealt[0]} (Demolition {dealt[1]})"
            warning += f" and costs {taken[0]} (Demolition {taken[1]})"
        warning += "."
        shapes.append(
            Shape(sector(met.x, met.y, options.kinds[piece.type].size), "danger", "crash")
        )
    elif not on_table(chase, there.x, there.y):
        warning = "This leaves the table for good."
    else:
        others = [other for other in chase.in_play() if other is not piece]
        beside = [o for o in others if within(gap(options, there, o), options.contact)]
        notes += [f"Alongside {other.name}." for other in beside]
    return Preview(" ".join(notes), warning, pose_of(there), tuple(shapes))


def _fire(chase: Chase, piece: Piece, prompt: Prompt, answer: str) -> Preview:
    options, battery = chase.options, battery_of(chase.options, piece, prompt)
    if battery is None or answer == "hold":
        return Preview()
    try:
        if not is_shot(answer):
            facing = piece.heading + cone(chase, piece, battery, answer) if battery.mount else 0
            span = max(battery.weapon.ranges[:2], default=options.contact)
            watched = sector(piece.x, piece.y, span, facing, options.mounts.guard_arc)
            return Preview(shapes=(Shape(watched, "danger", "on guard"),))
        aimed = read_shot(chase, piece, battery, answer)
    except BadInput:
        return Preview()
    count = rate(options, aimed) * len(battery.figures)
    each = count > MOST_ATTACKS and not battery.grouped
    single = each or (count == 1 and not battery.grouped)

    def trial(ctx: Context) -> str:
        firers = [structs.replace(figure) for figure in battery.figures[: 1 if each else None]]
        mount = battery.mount and structs.replace(battery.mount)
        shot = _rehearsal(aimed._replace(battery=battery._replace(figures=firers, mount=mount)))
        left = len(standing(options, shot))
        for harm in attacks(ctx, options, shot):
            if harm.wounds and single and len(standing(options, shot)) < left:
                return "puts one out" if shot.mark.figures else "destroys"
            if harm.wounds:
                return "wounds"
        return "no effect"

    ends = dict.fromkeys([(aim.target.x, aim.target.y) for aim in aimed.aims])
    lines = tuple([Shape([(piece.x, piece.y), end], "danger", closed=False) for end in ends])
    return Preview(note=f"For each of {len(battery.figures)}." * each, shapes=lines, trial=trial)


def _rehearsal(shot: Shot) -> Shot:
    """The same shot at copies of its targets, which a trial is free to wound."""
    targets = {aim.target.id: aim.target.copy() for aim in shot.aims}

    def copied(aim: Shot) -> Shot:
        target = targets[aim.target.id]
        twins = {id(old): new for old, new in zip(aim.target.crew, target.crew, strict=True)}
        mark = aim.mark._replace(figures=[twins[id(figure)] for figure in aim.mark.figures])
        return aim._replace(target=target, mark=mark)

    return copied(shot)._replace(also=tuple([copied(aim) for aim in shot.also]))


def _boarding(chase: Chase, piece: Piece, prompt: Prompt, answer: str) -> Preview:
    verb, _, name = answer.partition(":")
    target = piece if verb == STORM else chase.units.get(name)
    party = party_of(chase, piece, prompt)
    party = [f for f in party if verb != STORM or f.hold != "inside"][:MOST_ATTACKS]
    side = chase.scenario.seats()[prompt.seat]
    if not party or not target or target.side == side or target.type not in chase.options.vehicles:
        return Preview()
    if piece.speed and piece.type in chase.options.creatures and verb == "climb":
        return Preview(note="Having walked here, it can force a way in only next turn.")

    def trial(ctx: Context) -> str:
        done = any(force(ctx, chase.options, target, structs.replace(figure)) for figure in party)
        if verb == "grapple":
            return "someone hangs on" if done else "no hold"
        return "someone gets in" if done else "kept out"

    return Preview(trial=trial)
