"""Gempunks as terrain, tokens, cards and a list of what is due."""

from collections.abc import Iterator
from math import ceil

from fullsteam.engine.geometry import offset, sector
from fullsteam.engine.paths import Pose, pose_of
from fullsteam.engine.scene import Due, Medium, Scene, Shape, Token
from fullsteam.engine.wording import counted
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.loads import is_overloaded, spare_capacity
from fullsteam.rulesets.gempunks.model.modes import is_afloat
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import Weapon
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders import phases
from fullsteam.rulesets.gempunks.rules import crew, shooting, sinking, vehicle_list, victory
from fullsteam.rulesets.gempunks.show import cards


def scene(chase: Chase) -> Scene:
    options, scenario = chase.options, chase.scenario
    return Scene(
        width=scenario.width,
        height=scenario.height,
        measure="m",
        backdrop="sea" if scenario.surface == "water" else "land",
        phase=_phase(chase),
        scores=victory.scores(chase),
        shapes=list(_terrain(chase)),
        tokens=[_token(chase, p) for p in sorted(chase.in_play(), key=lambda p: p.height)],
        cards=[cards.card(options, piece) for piece in chase.units.values()],
        due=[Due(piece.id, text) for piece in chase.in_play() for text in _due(chase, piece)],
        characters=[
            cards.character(options, piece, figure)
            for piece in chase.units.values()
            for figure in piece.crew
            if figure.player and not piece.gone_aboard
        ],
    )


def _phase(chase: Chase) -> str:
    if chase.phase not in ("move", "act"):
        return phases.TURN.title(chase)
    return f"{chase.up_next.name} {phases.TURN.title(chase)}" if chase.queue else "End of round"


def _terrain(chase: Chase) -> Iterator[Shape]:
    for index, feature in enumerate(chase.scenario.terrain):
        kind, standing = chase.options.terrain[feature.type], table.obstacle(chase, index)
        if standing or str(index + 1) not in chase.battered:
            label = feature.name
            if standing and standing.height > 50:
                label = f"{label or feature.type}, {standing.height:g} m high"
            closed = len(feature.points) > 2
            yield Shape(list(feature.points), kind.style, label, closed, look=feature.type)


def arcs(options: Options, piece: Piece, pose: Pose) -> Iterator[Shape]:
    """Where a piece's mounts would bear from a pose."""
    x, y, heading = pose
    for battery in shooting.mounted(options, piece):
        span, facing = drawn_range(options, battery.weapon), heading + battery.facing
        radius, label = span + options.kinds[piece.type].size / 2, f"{battery.title} {span:g} m"
        if battery.arc:
            yield Shape(sector(x, y, radius, facing, battery.arc), "arc", label)
        else:
            yield Shape([(x, y), offset(x, y, facing, radius)], "arc", label, closed=False)
        if battery.mount and battery.mount.guard is not None and pose == pose_of(piece):
            yield guarded_cone(options, piece, battery.mount.guard, radius)


def drawn_range(options: Options, weapon: Weapon) -> float:
    """Arcs are drawn out to a weapon's second range."""
    return max(weapon.ranges[:2], default=weapon.reach or options.contact)


def guarded_cone(options: Options, piece: Piece, cone: float, radius: float) -> Shape:
    watched = sector(piece.x, piece.y, radius, piece.heading + cone, options.mounts.guard_arc)
    return Shape(watched, "danger", "on guard")


def _token(chase: Chase, piece: Piece) -> Token:
    options = chase.options
    kind = options.kinds[piece.type]
    return Token.of(
        piece,
        kind.art,
        kind.size,
        height=piece.height,
        tracks=[cards.hit_points(options, piece)],
        badges=cards.badges(options, piece),
        arcs=arcs(options, piece, pose_of(piece)),
        trail=piece.trail,
        medium=_medium(chase, piece),
        smoking=piece.type in options.vehicles and (piece.wrecked or any(piece.parts.values())),
    )


def _medium(chase: Chase, piece: Piece) -> Medium:
    if piece.height > table.ground_under(chase, piece):
        return "air"
    options = chase.options
    if creature := options.creatures.get(piece.type):
        swims = not creature.land or table.surface_under(chase, piece) == "water"
        return "water" if swims else "ground"
    return "water" if is_afloat(options, piece) else "ground"


def _due(chase: Chase, piece: Piece) -> Iterator[str]:
    options, name = chase.options, piece.name
    kind, above = options.vehicles.get(piece.type), piece.height - table.ground_under(chase, piece)
    if piece.falling:
        yield f"{name} is falling, with {above:.0f} m to go"
    if kind is None or piece.falling:
        return
    spare = spare_capacity(options, piece)
    if piece.wrecked:
        yield f"{name} is a wreck, and slows by a mode each round until it is lost"
    elif vehicle_list.out_of_control(kind, piece) and not piece.careered:
        yield f"{name} careers at random on its next move, and then halts"
    if piece.held_by:
        beast = chase.units[piece.held_by]
        more = counted(max(1, piece.freed_at - beast.crew[0].wounds), "more wound")
        yield f"{name} is held fast, until {beast.name} takes {more}"
    if is_overloaded(options, piece):
        yield f"{name} is {-spare:,.0f} kg overloaded, and {_going_down(options, piece, above)}"
    elif water := vehicle_list.leak(options, piece):
        gain = water - crew.pumping(options, piece, piece.orders)
        until = sinking.rounds_to_overload(spare, gain)
        outlook = f"will be overloaded {_within(until)}" if until else "the pumps are holding"
        yield f"{name} takes in {water:,.0f} kg a round, and {outlook}"
    elif until := sinking.rounds_to_overload(spare, vehicle_list.cooling(kind, piece)):
        yield f"{name} is cooling, and will be overloaded {_within(until)}"


def _going_down(options: Options, piece: Piece, above: float) -> str:
    if piece.height > 0:
        return f"will hit the surface {_within(ceil(above / sinking.sink_rate(options, piece)))}"
    if not is_afloat(options, piece):
        return "cannot move"
    if rounds := options.vehicles[piece.type].sinks_in:
        return f"will sink {_within(rounds + 1 - piece.sinking)}"
    return "sinks on its turn"


def _within(rounds: int) -> str:
    return f"in {counted(max(1, rounds), 'round')}"
