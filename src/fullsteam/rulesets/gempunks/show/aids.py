"""Turning circles, rulers and arcs to cut out, at the scale of the table."""

from collections.abc import Iterable, Iterator
from math import degrees, radians
from typing import Final

from fullsteam.engine.cutouts import CENTRE, arc_gauge, edge, graduations, rim, ruler, spoke
from fullsteam.engine.geometry import offset
from fullsteam.engine.paper import Aid, Cutout, Label, Line
from fullsteam.engine.paths import arc, follow
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.state import Chase
from fullsteam.rulesets.gempunks.rules import facing, mounting_weapons, movement, range_and_cover

BAND: Final = 24.0
LONGEST_CURVE: Final = 170.0
LARGEST_DISC: Final = 42.0
ROOMY: Final = 18.0  # A disc of this radius has room for figures round its edge.
SMALLEST_DISC: Final = 4.0
RULER: Final = 340.0
NOTCH: Final = 8.0


def turning_circles(chase: Chase, metre: float) -> Aid:
    """`metre` is how many millimetres one is on the table."""
    vehicles = chase.options.vehicles
    present = [vehicles[piece.type] for piece in chase.in_play() if piece.type in vehicles]
    users: dict[float, dict[str, None]] = {}
    for kind in present or vehicles.values():
        for mode in kind.modes:
            users.setdefault(mode.radius, {})[f"{kind.title}: {mode.name.title()}"] = None
    radii = sorted(radius for radius in users if radius * metre >= SMALLEST_DISC)
    note = (
        "Lay the ruled edge against a vehicle's centre, along its heading, and follow it either "
        "way, counting the metres."
    )
    if tight := [radius for radius in users if radius and radius not in radii]:
        note += f" At this scale, a radius of {max(tight):g} m or less is a turn on the spot."
    pieces = [_turning_circle(radius, metre, users[radius]) for radius in radii]
    return Aid("Turning circles", note, pieces, (facing.RADIUS, movement.SPEED), ("vehicles",))


def _turning_circle(metres: float, metre: float, users: Iterable[str]) -> Cutout:
    """A disc if it is small; otherwise a band, whose outer edge is the tightest turn."""
    radius, name, uses = metres * metre, f"radius {metres:g} m", list(users)
    whole = radius <= LARGEST_DISC
    sweep = 360.0 if whole else min(90.0, degrees(LONGEST_CURVE / radius))
    start, turn = (*spoke(-sweep / 2, radius), 90 - sweep / 2), arc(radius, sweep)
    lines, labels = [], []
    for along, size, number in graduations(turn.length / metre, metre):
        pose = follow(start, turn, along / turn.length)
        lines.append(Line([pose[:2], offset(*pose, 0, size * min(1, radius / 30))]))
        if number and radius >= ROOMY and 3 < along < turn.length - 3:
            inset = 6.5 if radius >= 30 else 4.6
            labels.append(Label(number, offset(*pose, 0, inset), 2.8, pose[2] - 90))
    if whole:
        outline, room = rim(radius), radius * 1.15
        if radius < ROOMY:
            labels.append(Label(f"{metres:g} m", CENTRE, bold=True, room=room))
        else:
            labels.append(Label(name, (0.0, -2.5), 4.0, bold=True, room=room))
            rows = uses[:4]
            labels.append(Label("\n".join(rows), (0.0, 1 + 1.3 * len(rows)), 2.4, room=room * 0.9))
    else:
        outline = edge(start, turn) + edge(start, turn, BAND)[::-1]
        room = 0.8 * radians(sweep) * (radius - BAND / 2)
        labels.append(Label(name, spoke(0, radius - 12), 4.5, bold=True, room=room))
        halves = (uses[: len(uses) // 2], uses[len(uses) // 2 :]) if len(uses) > 2 else (uses,)
        words = "\n".join(", ".join(half) for half in halves)
        labels.append(Label(words, spoke(0, radius - 18), 2.8, room=room * 0.8))
    return Cutout(name, outline, lines, labels)


def gauges(chase: Chase, metre: float) -> Aid:
    pieces = [ruler("m", metre, _ranges(chase), least=RULER / metre), *_arcs(chase.options)]
    note = "Centre an arc's notch on a vehicle, with its arrow along the mount's facing."
    rules = range_and_cover.RANGE, mounting_weapons.ARCS
    return Aid("Ranges and arcs", note, pieces, rules, ("weapons", "mounts"))


def _ranges(chase: Chase) -> Iterator[tuple[str, float]]:
    """Every range of the weapons in play."""
    pieces = chase.in_play()
    carried: set[str | None] = {name for p in pieces for mount in p.mounts for name in mount.arms}
    carried |= {figure.weapon for piece in pieces for figure in piece.crew}
    for name, weapon in chase.options.weapons.items():
        if name in carried:
            yield from ((weapon.title, reach) for reach in weapon.ranges)


def _arcs(options: Options) -> Iterator[Cutout]:
    figures = options.mounts
    uses: dict[float, list[str]] = {}
    for name, width in (
        ("Light mount", figures.light.arc),
        ("Medium mount", figures.medium.arc),
        ("Strong mount", figures.strong.arc),
        ("Ranged Guard", figures.guard_arc),
    ):
        if 0 < width < 360:
            uses.setdefault(width, []).append(name)
    for width, names in uses.items():
        yield arc_gauge(NOTCH, width, ", ".join(names))
