"""Dials, templates and gauges to cut out, from the figures that judge a move or a shot."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from fullsteam.engine.cutouts import (
    CENTRE,
    arc_gauge,
    arrowhead,
    edge,
    fan,
    rim,
    ruler,
    spoke,
    strip,
)
from fullsteam.engine.geometry import offset
from fullsteam.engine.paper import Aid, Cutout, Label, Line, Stamp, millimetres
from fullsteam.engine.paths import Leg, Path, end_of, follow, trace
from fullsteam.rulesets.pulp.model.dials import BEARINGS, template
from fullsteam.rulesets.pulp.model.flights import Flight, Manoeuvre
from fullsteam.rulesets.pulp.model.options import Kind, Options
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.orders.dials import STAY
from fullsteam.rulesets.pulp.rules import bombing, movement, shooting

INCH: Final = millimetres("in")
TEMPLATE_WIDTH: Final = 20.0
DIAL: Final = 25.0
HUB: Final = 12.5
PIN: Final = 1.5
WIDEST_WINDOW: Final = 60.0  # Degrees.
# One piece serves every bearing of its shape: a left turn is a right turn, run backwards.
PIECES: Final = {"straight": "F", "bank": "N", "turn": "Y"}
STUNTS: Final = {
    "LP": "For an S-loop (L, P), fly the bank and then turn the base round.",
    "ER": "For a Tallon roll (E, R), fly the turn and then turn the base a quarter more.",
    "SAD": "In reverse (S, A, D), lay the straight or bank from the rear edge, and back along it.",
}


def dials(sky: Sky) -> Aid:
    options = sky.options
    owners = [(model.name, model.side, model.type) for model in sky.in_play()]
    if not owners:
        owners = [(kind.title, "", name) for name, kind in options.units.items()]
    stays = any(kind.large for kind in (options.kinds[name] for name in _types(sky)))
    pieces = [
        piece
        for name, side, kind in owners
        if kind in options.flights
        for piece in _dial(name, side, options.kinds[kind], options.flights[kind], stays)
    ]
    note = (
        "Each dial is two discs. Prick their middles, and pin the notched one over the other with a "
        "paper fastener. Turn it until your manoeuvre shows, and lay it face down by its unit's card."
    )
    return Aid(
        "Dials", note, pieces, (movement.DIALS, movement.IN_SECRET, movement.TEMPLATES), ("dials",)
    )


def _dial(name: str, side: str, kind: Kind, flight: Flight, stays: bool) -> tuple[Cutout, Cutout]:
    """Its face, with a place for `stay` if there is anything to stay aboard; and its cover."""
    codes = [move.code for move in flight.manoeuvres] + ([STAY] if stays and not kind.large else [])
    step = 360 / len(codes)
    title = Label(name, (0.0, 6.0), 3.0, bold=True, room=1.5 * HUB)
    pin = [Line(rim(PIN)), Line(rim(0.3), "solid")]
    lines, labels = [*pin, Line(rim(HUB), "faint")], [title]
    for index, code in enumerate(codes):
        heading = index * step
        lines.append(Line([spoke(heading + step / 2, r) for r in (HUB, DIAL)], "faint"))
        labels.append(Label(code, spoke(heading, DIAL - 3), 3.8, heading, True, step / 3))
    for index, move in enumerate(flight.manoeuvres):
        lines += _arrow(move, index * step)
    face = Cutout(name, rim(DIAL), lines, labels, side=side)

    window = min(step, WIDEST_WINDOW)
    outline = rim(DIAL, 180, 360 - window) + rim(HUB, 0, window)
    band = Line(fan(DIAL - 2, DIAL, 180, 360 - window), "side")
    scale = 13 / max(kind.base, kind.length)
    stamp = Stamp(kind.art, (0.0, 15.5), scale * kind.base, 13)
    title = structs.replace(title, size=3.6, room=1.5 * DIAL)
    return face, Cutout(name, outline, [band, *pin], [title], [stamp], side)


def _arrow(move: Manoeuvre, heading: float) -> Iterator[Line]:
    """A manoeuvre in little, pointing out from the hub of its dial."""
    root = spoke(heading, HUB + 1.2)
    if not move.run and not move.turn:
        yield Line(strip((*offset(*root, heading, 1), heading), Leg(2.4), 2.4), "solid")
        return
    path: Path = (Leg(1.2), Leg(2.2, move.turn))
    start = (*offset(*root, heading, 0, -move.turn / 70), heading)
    if move.bearing.backwards:
        start = (*offset(*root, heading, 5, move.turn / 70), heading + 180)
    elif abs(move.turn) >= 180:
        hand = move.bearing.hand or 1
        path = (Leg(3.4), Leg(2.8, 180 * hand), Leg(0.8))
        start = (*offset(*root, heading, 0, -0.9 * hand), heading)
    yield Line(trace(start, path))
    yield arrowhead(follow(end_of(start, path), Leg(1.6)), 1.7)


def templates(sky: Sky) -> Aid:
    options = sky.options
    flights = [options.flights[kind] for kind in _types(sky) if kind in options.flights]
    moves = [move for flight in flights for move in flight.manoeuvres if move.run]
    codes = {move.code[0] + PIECES[move.bearing.shape] for move in moves}
    pieces = [_template(options, code) for code in sorted(codes)]
    note = (
        "The middle line is the way flown. A curve serves both hands: follow the arrow by the code "
        "on the dial. For an about-face, fly the straight and then turn the base round."
    )
    for bearings, how in STUNTS.items():
        if any(move.code[1] in bearings for move in moves):
            note += f" {how}"
    rules = movement.TEMPLATES, movement.TABLE_EDGE
    return Aid("Templates", note, pieces, rules, ("templates",))


def _template(options: Options, code: str) -> Cutout:
    leg = template(code, options.templates)
    leg = structs.replace(leg, length=leg.length * INCH)
    start = (*CENTRE, 90 - leg.turn / 2)  # Lying level, it takes the least paper.
    middle, end = follow(start, leg, 0.5), follow(start, leg)
    name = f"{code[0]} {BEARINGS[code[1]].shape}"
    lines = [Line(edge(start, leg), "faint"), arrowhead(end, 4)]
    labels = [Label(name, offset(*middle, 0, -5), 5.0, bold=True, room=leg.length * 0.6)]
    if leg.turn:
        lines.append(arrowhead((*CENTRE, start[2] + 180), 4))
        left = code.translate(str.maketrans("NY", "BT"))
        for words, part in ((left, 8 / leg.length), (code, 1 - 8 / leg.length)):
            pose = follow(start, leg, part)
            labels.append(Label(words, offset(*pose, 0, 4.5), 3.6, pose[2] - 90))
    else:
        labels.append(Label(f"{code} or {code[0]}K", offset(*middle, 0, 5), 3.6))
    return Cutout(name, strip(start, leg, TEMPLATE_WIDTH), lines, labels)


def gauges(sky: Sky) -> Aid:
    options = sky.options
    kinds = [options.kinds[kind] for kind in _types(sky)]
    reaches = [(weapon.title, weapon.range) for weapon in options.weapons.values()]
    reaches += [(f"{figure.one} leap", figure.leap) for figure in options.figures.values()]
    reaches.append((options.bombs["small"].title, options.small_bomb_reach))
    bases = sorted({kind.base * INCH for kind in kinds if kind.fixed})
    pieces = [ruler("in", INCH, reaches, least=12)] + [
        arc_gauge(base / 2, options.fixed_arc, f"fixed guns, {base:.0f} mm base") for base in bases
    ]
    note = "Fit an arc's notch against the front of a base, with its middle line on the nose."
    rules = shooting.RANGE, shooting.ARCS, bombing.SMALL
    reads = "weapons", "figures", "small_bomb_reach", "fixed_arc"
    return Aid("Ranges and arcs", note, pieces * 2, rules, reads)


def _types(sky: Sky) -> list[str]:
    """The types of unit in play; or all, on an empty table."""
    return list(dict.fromkeys(model.type for model in sky.in_play()) or sky.options.units)
