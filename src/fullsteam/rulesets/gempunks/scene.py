"""Gempunks as terrain, tokens, cards and a list of what is due."""

from collections.abc import Iterator
from math import ceil

from fullsteam.engine.geometry import offset, sector
from fullsteam.engine.paths import Pose
from fullsteam.engine.scene import Due, Scene, Shape, Token
from fullsteam.engine.wording import fill
from fullsteam.rulesets.gempunks.cards import badges, card, hit_points
from fullsteam.rulesets.gempunks.components import cooling, out_of_control
from fullsteam.rulesets.gempunks.loads import capacity, load, overloaded
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.shots import reach
from fullsteam.rulesets.gempunks.sights import mounted
from fullsteam.rulesets.gempunks.sinking import afloat, leak, pumps, rounds_to_overload, sink_rate
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.terrain import ground_under, obstacle, pose_of
from fullsteam.rulesets.gempunks.victory import scores


def scene(chase: Chase) -> Scene:
    options, scenario = chase.options, chase.scenario
    return Scene(
        width=scenario.width,
        height=scenario.height,
        measure="m",
        backdrop="sea" if scenario.surface == "water" else "land",
        phase=_phase(chase),
        scores=scores(chase) if scenario.sides else {},
        shapes=list(_terrain(chase)),
        tokens=[_token(options, p) for p in sorted(chase.in_play(), key=lambda p: p.height)],
        cards=[card(options, piece) for piece in chase.units.values()],
        due=[Due(piece.id, text) for piece in chase.in_play() for text in _due(chase, piece)],
    )


def _phase(chase: Chase) -> str:
    if chase.phase in ("initiative", "over") or not chase.queue:
        return {"initiative": "Initiative", "over": "Game over"}.get(chase.phase, "End of round")
    return f"{chase.units[chase.queue[0]].name} {'moves' if chase.phase == 'move' else 'acts'}"


def _terrain(chase: Chase) -> Iterator[Shape]:
    for index, feature in enumerate(chase.scenario.terrain):
        kind, standing = chase.options.terrain[feature.type], obstacle(chase, index)
        if standing or str(index + 1) not in chase.battered:
            label = feature.name
            if standing and standing.height > 50:
                label = f"{label or feature.type}, {standing.height:g} m high"
            yield Shape(list(feature.points), kind.style, label, closed=len(feature.points) > 2)


def arcs(options: Options, piece: Piece, pose: Pose) -> Iterator[Shape]:
    """Where a piece's mounts would bear from a pose, out to their second range."""
    x, y, heading = pose
    for battery in mounted(options, piece):
        assert battery.mount is not None and battery.mounting is not None
        weapon, mount = battery.weapon, battery.mount
        span = (weapon.ranges[:2] or (reach(options, weapon),))[-1]
        radius, label = span + options.kinds[piece.type].size / 2, f"{battery.title} {span:g} m"
        if battery.mounting.arc:
            yield Shape(
                sector(x, y, radius, heading + mount.facing, battery.mounting.arc), "arc", label
            )
        else:
            yield Shape([(x, y), offset(x, y, heading + mount.facing, radius)], "arc", label, False)
        if mount.guard is not None and pose == pose_of(piece):
            cone = sector(x, y, radius, heading + mount.guard, options.mounts.guard_arc)
            yield Shape(cone, "danger", "on guard")


def _token(options: Options, piece: Piece) -> Token:
    kind = options.kinds[piece.type]
    return Token(
        unit=piece.id,
        name=piece.name,
        side=piece.side,
        art=kind.art,
        x=piece.x,
        y=piece.y,
        heading=piece.heading,
        width=kind.size,
        length=kind.size,
        height=piece.height,
        tracks=(hit_points(options, piece),),
        badges=tuple(badges(options, piece)),
        arcs=tuple(arcs(options, piece, pose_of(piece))),
        trail=tuple(piece.trail),
    )


def _rounds(count: int) -> str:
    return fill("{count:round/rounds}", {"count": count})


def _due(chase: Chase, piece: Piece) -> Iterator[str]:
    options, above = chase.options, piece.height - ground_under(chase, piece)
    kind, name = options.vehicles.get(piece.type), piece.name
    if piece.falling:
        yield f"{name} is falling, with {above:.0f} m to go"
    if kind is None or piece.falling:
        return
    spare = capacity(options, piece) - load(options, piece)
    if piece.wrecked:
        yield f"{name} is a wreck, and slows by a mode each round until it is lost"
    elif out_of_control(kind, piece) and not piece.careered:
        yield f"{name} careers at random on its next move, and then halts"
    if overloaded(options, piece):
        heavy = f"{name} is {-spare:,.0f} kg overloaded, and "
        if piece.height > 0:
            rounds = max(1, ceil(above / sink_rate(options, piece)))
            yield f"{heavy}will hit the surface in {_rounds(rounds)}"
        elif not afloat(options, piece):
            yield f"{heavy}cannot move"
        elif kind.sinks_in:
            yield f"{heavy}will sink in {_rounds(max(1, kind.sinks_in + 1 - piece.sinking))}"
        else:
            yield f"{heavy}sinks on its turn"
    elif water := leak(options, piece):
        until = rounds_to_overload(spare, water - pumps(options, piece, piece.orders))
        outlook = f"will be overloaded in {_rounds(until)}" if until else "the pumps are holding"
        yield f"{name} takes in {water:,.0f} kg a round, and {outlook}"
    elif until := rounds_to_overload(spare, cooling(kind, piece)):
        yield f"{name} is cooling, and will be overloaded in {_rounds(until)}"
