"""What there is to aim at on a piece, from where the shooter stands."""

from collections.abc import Iterator, Mapping, Sequence
from math import cos, hypot, radians
from typing import NamedTuple

from fullsteam.engine.geometry import SLACK, relative
from fullsteam.engine.quantities import plain
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.blocks import BODY, Component, Face
from fullsteam.rulesets.gempunks.components import broken
from fullsteam.rulesets.gempunks.crew import fit, on_foot, role
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Figure, Piece

TARGETS = Chapter("gempunks.targets", "Attacking a vehicle")
MAIN_BODY = TARGETS.rule(
    "source",
    "main-body",
    "The main body suffers from Demolition as an object does. Piercing weapons cannot harm it, "
    "but pass through it as through a wall of the same HP and Toughness.",
    says="A Piercing weapon cannot harm the body of {unit}",
)
COMPONENT = TARGETS.rule(
    "source",
    "component",
    "A component can be hit only from its listed sides, against its own AD if it has one. It has "
    "Cover from a shot more than {glancing} degrees off square.",
    reads=("glancing",),
)
SIDES = TARGETS.rule(
    "ruling",
    "sides",
    "A vehicle has six sides, each seen from anywhere on its own half of the world. Cover is judged "
    "by the squarest side that a component can be hit from. A furnace or generator is inside: take "
    "total cover, or shoot through the hull.",
)
PASSENGERS = TARGETS.rule(
    "source",
    "passengers",
    "A shot at a creature inside must first pass through 1 HP of the vehicle. One who opens a port "
    "to shoot may be shot at in total cover instead. Open craft leave their crews exposed from the "
    "listed sides.",
)
ON_DECK = TARGETS.rule(
    "ruling",
    "on-deck",
    "Those on deck are exposed unless the side that faces the shooter most squarely is the bottom. "
    "Pullers, and anyone on the outside, are always exposed. A port stays open for a round.",
)
THROUGH = TARGETS.rule(
    "house",
    "through",
    "Passing through a hull uses up damage equal to its Toughness less the shot's Demolition; a shot "
    "with less is stopped. One that passes wounds the body once, unless it is Piercing.",
    says="The shot wounds the body of {unit} on its way through",
)
IN_THE_WAY = TARGETS.rule(
    "ruling",
    "in-the-way",
    "A vehicle on the line between the middles of shooter and target blocks fire. A Piercing shot "
    "may be sent through it, and must pass through every HP that it has left.",
)
COVER = TARGETS.rule(
    "house",
    "cover",
    "Cover is {cover} Accuracy, and total cover {total_cover}.",
    reads=("cover", "total_cover"),
)

View = Mapping[Face, float]
"""How squarely each side faces the shooter: 1 is dead square, and 0 or less is out of sight."""


class Mark(NamedTuple):
    """The main body, a kind of `part`, or some `figures` who are alike."""

    key: str
    title: str
    defense: int
    part: Component | None = None
    figures: Sequence[Figure] = ()
    cover: str = ""
    through: bool = False
    hidden: bool = False

    @property
    def is_body(self) -> bool:
        return self.part is None and not self.figures


def view_from(ahead: float, right: float, above: float) -> View:
    """The view of a piece from a point so far ahead of it, to its right and above it."""
    if not (span := hypot(ahead, right, above)):
        return view_from(0.0, 0.0, 1.0)
    ahead, right, above = ahead / span, right / span, above / span
    return {
        "front": ahead,
        "back": -ahead,
        "right": right,
        "left": -right,
        "top": above,
        "bottom": -above,
    }


def view_of(target: Piece, shooter: Piece) -> View:
    ahead, right = relative(target.x, target.y, target.heading, shooter.x, shooter.y)
    return view_from(ahead, right, shooter.height - target.height)


def squarest(view: View) -> Face:
    return max(view, key=view.__getitem__)


def exposed(options: Options, piece: Piece, figure: Figure, side: Face) -> bool:
    kind = options.vehicles[piece.type]
    if figure.post == "puller" or figure.hold != "inside":
        return True
    return figure.post in kind.on_deck and side in kind.open_to


def marks(options: Options, target: Piece, view: View) -> Iterator[Mark]:
    """Everything that is left to aim at, `hidden` or not."""
    if on_foot(options, target):
        yield Mark(BODY, "", options.creatures[target.type].ad, figures=target.crew)
        return
    kind = options.vehicles[target.type]
    if not target.wrecked:
        yield Mark(BODY, "body", kind.ad)
    for part in kind.components:
        if broken(target, part) < part.count:
            yield from _part_marks(options, part, kind.ad if part.ad is None else part.ad, view)
    yield from _crew_marks(options, target, squarest(view))


def _part_marks(options: Options, part: Component, defense: int, view: View) -> Iterator[Mark]:
    square = max([view[side] for side in part.sides], default=0.0)
    glancing = square < cos(radians(options.glancing)) - SLACK
    mark = Mark(part.name, part.title, defense, part, (), "Cover" * glancing, False, square < SLACK)
    if part.inside:
        yield mark._replace(cover="total cover")
        yield mark._replace(key=f"{part.name}-through", through=True)
    else:
        yield mark


def _crew_marks(options: Options, target: Piece, side: Face) -> Iterator[Mark]:
    groups: dict[tuple[str, str, str, str, str], list[Figure]] = {}
    for f in target.crew:
        groups.setdefault((f.name, f.side, f.post, f.type, f.hold), []).append(f)
    keys: list[str] = []
    for alike in groups.values():
        if not (figures := [figure for figure in alike if fit(options, figure)]):
            continue
        first = figures[0]
        key = handle(first.name) or ("boarder" if first.side else first.post)
        keys.append(key)
        key += f"-{keys.count(key)}" * (keys.count(key) > 1)
        title = first.name or role(options, target, first) + "s" * (len(figures) > 1)
        mark = Mark(key, title, options.creatures[first.type].ad, None, figures)
        if exposed(options, target, first, side):
            yield mark._replace(cover="Cover") if first.hold == "grappling" else mark
            continue
        yield mark._replace(key=f"{key}-through", through=True)
        if at_ports := [figure for figure in figures if figure.port]:
            yield mark._replace(key=f"{key}-port", figures=at_ports, cover="total cover")


def handle(name: str) -> str:
    """A character's name as one word of an order."""
    return (
        "-".join("".join([c if c.isalnum() else " " for c in plain(name)]).split()) if name else ""
    )


def named(target: Piece, mark: Mark) -> str:
    """A mark in words, as in `the Marigold's mast`."""
    if not mark.title:
        return target.name
    how = (
        " through the hull" if mark.through else " at a port" if mark.key.endswith("-port") else ""
    )
    if mark.figures and (mark.figures[0].name or mark.figures[0].side):
        return f"{'' if mark.figures[0].name else 'the '}{mark.title} aboard {target.name}{how}"
    return f"{target.name}'s {mark.title}{how}"
