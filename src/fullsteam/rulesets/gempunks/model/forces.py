"""Making pieces: from a placement, or from stock."""

from collections.abc import Iterator

from fullsteam.engine.errors import BadInput
from fullsteam.engine.state import Identity, stand_in
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.gempunks.model.loads import too_heavy_to_move
from fullsteam.rulesets.gempunks.model.modes import pace_of, present_mode
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.scenario import Hands, Placement
from fullsteam.rulesets.gempunks.model.stat_blocks import POSTS, Post, Vehicle
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Mount, Piece


def enlist(chase: Chase, placed: Placement, title: str = "") -> Piece:
    options = chase.options
    if problems := [f"{place[0]}: {cause}" for place, cause in placed.problems(options)]:
        raise BadInput(*problems)
    piece = _build(options, placed, chase.identify(placed, title or title_of(options, placed.type)))
    chase.units[piece.id] = piece
    return piece


def stock(options: Options, kind: str, name: str = "") -> Piece:
    """An unhurt piece, with its usual crew, that is on no table."""
    return as_placed(options, Placement(type=kind, name=name))


def as_placed(options: Options, placed: Placement) -> Piece:
    """A placement's piece, on no table."""
    return _build(
        options, placed, stand_in(placed.name or title_of(options, placed.type), placed.type)
    )


def title_of(options: Options, kind: str) -> str:
    return capitalised(options.kinds[kind].title)


def _build(options: Options, placed: Placement, identity: Identity) -> Piece:
    flag = placed.captured_from or identity["side"]
    piece = Piece(**identity, flag=flag, points=placed.points, cargo=placed.cargo)
    kind = options.vehicles.get(placed.type)
    if kind is None:
        piece.height = placed.height or 0.0
        figure = Figure(type=placed.type, weapon=placed.weapon, traits=placed.traits)
        figure.id = piece.id if placed.gone else ""
        figure.wounds, figure.player = placed.wounds, (placed.seat or "") if placed.name else ""
        piece.crew = [figure]
        return piece
    piece.height = kind.floats_at if placed.height is None else placed.height
    piece.mode = placed.mode or _first_mode(kind, piece.height)
    piece.parts = {part.name: placed.parts.get(part.name, 0) for part in kind.components}
    piece.wounds, piece.water, piece.lift_lost = placed.wounds, placed.water, placed.lift_lost
    piece.sinking, piece.orders, piece.careered = placed.sinking, placed.orders, placed.careered
    piece.held_by = placed.held_by
    piece.mounts = [
        Mount(weapon=m.weapon, count=m.count, plus=m.plus, facing=m.facing % 360)
        for m in placed.mounts
    ]
    piece.crew = list(_muster(kind, placed))
    _man_the_mounts(kind, placed, piece.crew)
    mode = present_mode(kind, piece)
    if placed.speed is not None:
        piece.speed = placed.speed
    elif mode and not too_heavy_to_move(options, piece, mode):
        piece.speed = mode.least * pace_of(options, piece)
    return piece


def _first_mode(kind: Vehicle, height: float) -> str:
    return next((mode for mode in kind.modes if mode.suits(height)), kind.modes[0]).name


def usual_crew(kind: Vehicle) -> dict[Post, int]:
    return {
        "driver": 1,
        "deckhand": kind.deckhands,
        "pumper": kind.pumpers,
        "puller": kind.pullers,
    }


def _muster(kind: Vehicle, placed: Placement) -> Iterator[Figure]:
    usual = usual_crew(kind)
    for post in POSTS:
        listed = [hands for hands in placed.crew if hands.post == post]
        for hands in listed or [Hands(post=post, count=usual.get(post, 0))]:
            for _ in range(hands.count):
                yield Figure(
                    id=hands.id or "",
                    type=hands.kind(kind),
                    post=post,
                    name=hands.name,
                    weapon=hands.weapon,
                    mount=hands.mount,
                    wounds=hands.wounds,
                    traits=hands.traits,
                    player=hands.seat or "",
                    side=hands.side or "",
                    hold=hands.hold,
                )


def _man_the_mounts(kind: Vehicle, placed: Placement, crew: list[Figure]) -> None:
    """A mount that nobody has named gets a spare gunner; or a new one, if no gunners are listed."""
    manned = {figure.mount for figure in crew}
    spare = [figure for figure in crew if figure.post == "gunner" and not figure.mount]
    gunners_listed = any(hands.post == "gunner" for hands in placed.crew)
    for number in range(1, len(placed.mounts) + 1):
        if number in manned:
            continue
        if spare:
            spare.pop(0).mount = number
        elif not gunners_listed:
            crew.append(Figure(type=kind.driver, post="gunner", mount=number))
