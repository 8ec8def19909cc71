"""Pictures for the rulebook, drawn by the rules from the figures in force."""

from collections.abc import Iterator
from math import degrees

from fullsteam.engine.geometry import offset, sector
from fullsteam.engine.paths import Leg, trace
from fullsteam.engine.scene import Diagram, Shape, Token
from fullsteam.rulesets.gempunks.model.forces import title_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import Mode
from fullsteam.rulesets.gempunks.rules import facing, mounting_weapons

SAMPLE = "ship"
SHARPEST = 150.0  # A longer curve would only run round onto itself.


def diagrams(options: Options) -> list[Diagram]:
    name = SAMPLE if SAMPLE in options.vehicles else next(iter(options.vehicles))
    kind, mounts = options.vehicles[name], options.mounts
    token = Token.spare(name, "", "", kind.art, kind.size)
    arcs = [
        Shape(sector(0, 0, rank * kind.size, 0, mount.arc), "arc", f"{title} {mount.arc:g}°")
        if mount.arc
        else Shape([(0, 0), offset(0, 0, 0, rank * kind.size)], "danger", title, closed=False)
        for rank, (title, mount) in enumerate(
            {"Light": mounts.light, "Medium": mounts.medium, "Strong": mounts.strong}.items(), 2
        )
    ]
    return [
        Diagram(
            facing.RADIUS.slug,
            f"The tightest turn of a {title_of(options, name)} in each mode, at its top speed.",
            [token],
            [shape for mode in kind.modes for shape in _tightest(mode)],
        ),
        Diagram(
            mounting_weapons.CLASSES.slug,
            "The arc of each class of mount, facing ahead.",
            [token],
            arcs,
        ),
    ]


def _tightest(mode: Mode) -> Iterator[Shape]:
    if mode.radius and mode.most:
        turn = min(SHARPEST, degrees(mode.most / mode.radius))
        curve = Leg(mode.radius * turn / degrees(1), turn)
        label = f"{mode.name.title()}, radius {mode.radius:g} m"
        yield Shape(trace((0.0, 0.0, 0.0), (curve,)), "path", label, closed=False)
