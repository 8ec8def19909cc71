"""Arcs and a ruler to cut out, from the figures that judge a shot."""

from collections.abc import Iterable
from typing import Final

from fullsteam.engine.cutouts import CENTRE, arc_gauge, arrowhead, rim, ruler, spoke
from fullsteam.engine.geometry import sector
from fullsteam.engine.paper import Aid, Cutout, Label, Line, millimetres
from fullsteam.engine.paths import Leg
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.state import Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules import crew_and_armament, movement

INCH: Final = millimetres("in")
BRIM: Final = 19.0  # How far a rose shows beyond the base that stands on it.
MOST_PIVOTS: Final = 8


def gauges(safari: Safari) -> Aid:
    options = safari.options
    vehicles = every(safari, Vehicle)
    machines = [options.vehicles[each.type] for each in vehicles] or options.vehicles.values()
    carried = {each.weapon for each in every(safari, Hunter)} | {each.gun for each in vehicles}
    arms = [arm for name, arm in options.arms.items() if name in carried or not carried]
    reaches = [(arm.title, arm.range) for arm in arms] + [("sight", options.sight.limit)]
    roses = dict.fromkeys((machine.base, machine.ports) for machine in machines)
    pieces = [
        ruler("in", INCH, reaches, least=12),
        *[_rose(options, base * INCH / 2, ports) for base, ports in roses],
        *[
            arc_gauge(base * INCH / 2, options.arc, "gun or turret")
            for base in sorted({machine.base for machine in machines})
        ],
    ]
    note = (
        "Stand a vehicle on the rose, nose to the arrow: the shaded arcs are its ports, and the "
        "figures are what it costs to pivot so far. Fit the gun's notch against its base."
    )
    ranges = ("arc", "vehicles", "weapons", "guns", "sight.limit")
    reads = (*ranges, "pivot", "pivot_price", "pivot_cost")
    return Aid("Ranges and arcs", note, pieces, (crew_and_armament.ARCS, movement.PIVOTS), reads)


def _rose(options: Options, base: float, ports: Iterable[float]) -> Cutout:
    outer = base + BRIM
    lines = [Line(rim(base), "faint"), arrowhead((0.0, -base - 6, 0.0), 6)]
    labels = []
    for angle in ports:
        lines.append(Line(sector(*CENTRE, outer, angle, options.arc), "shade"))
        labels.append(Label("port", spoke(angle, outer - 9), 4.0, angle, bold=True))
    for step in range(1, min(MOST_PIVOTS, int(180 / options.pivot)) + 1):
        turn = step * options.pivot
        price = f'{movement.cost(options, (Leg(turn=turn),)):g}"'
        for angle in {turn, 360 - turn}:
            lines.append(Line([spoke(angle, outer - 2.5), spoke(angle, outer)]))
            labels.append(Label(price, spoke(angle, outer - 4.6), 3.2, angle))
    return Cutout("rose", rim(outer), lines, labels)
