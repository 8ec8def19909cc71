"""A chase as a scenario. Guards, open ports and the order of play begin afresh."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import structs

from fullsteam.engine.deployment import as_deployed
from fullsteam.engine.state import id_from
from fullsteam.rulesets.gempunks.model.forces import usual_crew
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.scenario import Fitting, Hands, Placement, Scenario, Terrain
from fullsteam.rulesets.gempunks.model.stat_blocks import POSTS, Vehicle
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece


def position(chase: Chase) -> Scenario:
    # One who has climbed aboard is known there by the id of their own piece.
    ids = {piece.crew[0].id: piece.id for piece in chase.units.values() if piece.gone_aboard}
    units = tuple(placement_of(chase, piece, ids) for piece in chase.units.values())
    return structs.replace(chase.scenario, units=units, terrain=tuple(_standing(chase)))


def _standing(chase: Chase) -> Iterator[Terrain]:
    for number, feature in enumerate(chase.scenario.terrain, 1):
        wounds = chase.battered.get(str(number), 0)
        left = (feature.hp or chase.options.terrain[feature.type].hp or 0) - wounds
        if not wounds:
            yield feature
        elif left > 0:
            yield structs.replace(feature, hp=left)


def placement_of(chase: Chase, piece: Piece, ids: Mapping[str, str]) -> Placement:
    placed = Placement(
        **as_deployed(chase, piece),
        points=piece.points,
        captured_from=None if piece.flag == piece.side else piece.flag,
    )
    if on_foot(chase.options, piece):
        figure = piece.crew[0]
        return structs.replace(
            placed,
            seat=figure.player or placed.seat,
            height=round(piece.height, 2) or None,
            weapon=figure.weapon,
            traits=figure.traits,
            wounds=figure.wounds,
        )
    kind = chase.options.vehicles[piece.type]
    return structs.replace(
        placed,
        height=None if piece.height == kind.floats_at else round(piece.height, 2),
        mode=piece.mode,
        speed=round(piece.speed, 2),
        cargo=piece.cargo,
        mounts=tuple(
            Fitting(weapon=m.weapon, count=m.count, plus=m.plus, facing=m.facing)
            for m in piece.mounts
        ),
        crew=tuple(_hands(kind, piece, ids)),
        wounds=piece.wounds,
        parts={name: wounds for name, wounds in piece.parts.items() if wounds},
        water=piece.water,
        lift_lost=piece.lift_lost,
        sinking=piece.sinking,
        orders=piece.orders,
        careered=piece.careered,
        held_by=piece.held_by,
    )


def _hands(kind: Vehicle, piece: Piece, ids: Mapping[str, str]) -> Iterator[Hands]:
    """Each post that is not as it would be if it were left out."""
    for post in POSTS:
        figures = [figure for figure in piece.crew if figure.post == post]
        listed = list(_counted([_hand(kind, figure, ids) for figure in figures]))
        usual = [Hands(post=post, count=usual_crew(kind).get(post, 0))]
        if (listed or [Hands(post=post, count=0)]) != usual or (post == "gunner" and piece.mounts):
            yield from listed or [Hands(post=post, count=0)]


def _hand(kind: Vehicle, figure: Figure, ids: Mapping[str, str]) -> Hands:
    usual = kind.puller if figure.post == "puller" else kind.driver
    own_id = figure.id if figure.name and figure.id != id_from(figure.name) else None
    return Hands(
        post=figure.post,
        type=None if figure.type == usual else figure.type,
        id=ids.get(figure.id, own_id),
        name=figure.name,
        seat=figure.player or None,
        weapon=figure.weapon,
        mount=figure.mount,
        traits=figure.traits,
        wounds=figure.wounds,
        side=figure.side or None,
        hold=figure.hold,
    )


def _counted(hands: Sequence[Hands]) -> Iterator[Hands]:
    for alike, run in groupby(hands):
        yield structs.replace(alike, count=len(list(run)))
