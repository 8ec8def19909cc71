"""What a vehicle carries, and how much it can."""

from fullsteam.engine.geometry import within
from fullsteam.rulesets.gempunks.model.damage import toll_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import company_of, creature_of
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    FLOATING,
    Mode,
)
from fullsteam.rulesets.gempunks.model.state import Piece


def load_of(options: Options, piece: Piece) -> float:
    creatures = options.creatures
    people = sum((creatures[f.type].weight for f in piece.crew if f.post != "puller"), 0.0)
    return people + piece.cargo + piece.water


def capacity_of(options: Options, piece: Piece, undamaged: bool = False) -> float:
    kind = options.vehicles[piece.type]
    whole = kind.capacity
    if kind.pullers:
        able = piece.crew if undamaged else company_of(options, piece, "puller")
        team = [creature_of(options, f).capacity for f in able if f.post == "puller"]
        whole = kind.pull * sum(team) - kind.weight
    return whole if undamaged else whole - toll_of(kind, piece, "buoyancy") - piece.lift_lost


def spare_capacity(options: Options, piece: Piece) -> float:
    return capacity_of(options, piece) - load_of(options, piece)


def is_overloaded(options: Options, piece: Piece) -> bool:
    return not within(load_of(options, piece), capacity_of(options, piece))


def too_heavy_to_move(options: Options, piece: Piece, mode: Mode) -> bool:
    return piece.height == 0 and mode.medium not in FLOATING and is_overloaded(options, piece)
