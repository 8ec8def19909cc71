"""Making pieces: from a placement, or from stock."""

from collections.abc import Iterator

from fullsteam.engine.errors import BadInput
from fullsteam.engine.state import Identity
from fullsteam.rulesets.gempunks.blocks import POSTS, Post, Vehicle
from fullsteam.rulesets.gempunks.modes import current, limits
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.scenario import Hands, Placement
from fullsteam.rulesets.gempunks.state import Chase, Figure, Mount, Piece


def build(options: Options, placed: Placement, identity: Identity) -> Piece:
    piece = Piece(**identity, flag=identity["side"], points=placed.points, cargo=placed.cargo)
    kind = options.vehicles.get(placed.type)
    if kind is None:
        piece.height = placed.height or 0.0
        piece.crew = [Figure(type=placed.type, weapon=placed.weapon)]
        return piece
    piece.height = kind.floats_at if placed.height is None else placed.height
    piece.mode = placed.mode or _first_mode(kind, piece.height)
    piece.crew = list(_muster(kind, placed))
    piece.parts = {part.name: 0 for part in kind.components}
    for number, fitting in enumerate(placed.mounts, 1):
        piece.mounts.append(
            Mount(weapon=fitting.weapon, count=fitting.count, facing=fitting.facing)
        )
        if all(figure.mount != number for figure in piece.crew):
            spare = next((f for f in piece.crew if f.post == "gunner" and not f.mount), None)
            if spare:
                spare.mount = number
            elif all(hands.post != "gunner" for hands in placed.crew):
                piece.crew.append(Figure(type=kind.driver, post="gunner", mount=number))
    piece.speed = limits(options, piece, current(kind, piece)).least
    return piece


def _first_mode(kind: Vehicle, height: float) -> str:
    return next((mode for mode in kind.modes if mode.suits(height)), kind.modes[0]).name


def _muster(kind: Vehicle, placed: Placement) -> Iterator[Figure]:
    usual: dict[Post, int] = {
        "driver": 1,
        "deckhand": kind.deckhands,
        "pumper": kind.pumpers,
        "puller": kind.pullers,
    }
    for post in POSTS:
        listed = [hands for hands in placed.crew if hands.post == post]
        for hands in listed or [Hands(post=post, count=usual.get(post, 0))]:
            for _ in range(hands.count):
                yield Figure(
                    type=hands.type or (kind.puller if post == "puller" else kind.driver),
                    post=post,
                    name=hands.name,
                    weapon=hands.weapon,
                    mount=hands.mount,
                )


def title_of(options: Options, kind: str) -> str:
    title = options.kinds[kind].title
    return title[:1].upper() + title[1:]


def enlist(chase: Chase, placed: Placement, title: str = "") -> Piece:
    options = chase.options
    if problems := [f"{place[0]}: {cause}" for place, cause in placed.problems(options)]:
        raise BadInput(*problems)
    piece = build(options, placed, chase.identify(placed, title or title_of(options, placed.type)))
    chase.units[piece.id] = piece
    return piece


def stock(options: Options, kind: str, name: str = "") -> Piece:
    """An unhurt piece, with its usual crew, that is on no table."""
    name = name or title_of(options, kind)
    identity = Identity(id=name, name=name, type=kind, side="", seat="", x=0.0, y=0.0, heading=0.0)
    return build(options, Placement(type=kind), identity)
