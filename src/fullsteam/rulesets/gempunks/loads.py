"""What a vehicle can carry, and what it does."""

from collections.abc import Sequence

from fullsteam.engine.geometry import within
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.components import toll
from fullsteam.rulesets.gempunks.crew import company
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Figure, Piece

LOADS = Chapter("gempunks.load", "Load")
LOAD = LOADS.rule(
    "ruling",
    "load",
    "Load is cargo, water and every creature aboard but the pullers. Weapons are not load. A "
    "vehicle is overloaded when its load is more than its capacity, which may fall below 0.",
)
PULLED = LOADS.rule(
    "source",
    "pulled",
    "A Carriage's capacity is three times what its pullers can carry, less its own weight. A "
    "Palanquin's is what its pullers can carry, less its own weight.",
)
COLLAPSE = LOADS.rule(
    "source",
    "collapse",
    "A Carriage or Palanquin collapses under more than its listed limit, however strong its pullers.",
    says="{unit} collapses under {load:,.0f} kg",
    counts="loss",
)
TOO_HEAVY = LOADS.rule("ruling", "too-heavy", "An overloaded vehicle on land cannot move.")


def load(options: Options, piece: Piece) -> float:
    creatures = options.creatures
    people = sum([creatures[f.type].weight for f in piece.crew if f.post != "puller"])
    return people + piece.cargo + piece.water


def undamaged_capacity(options: Options, piece: Piece) -> float:
    kind = options.vehicles[piece.type]
    if not kind.pullers:
        return kind.capacity
    return _pulled_by(options, piece, [f for f in piece.crew if f.post == "puller"])


def capacity(options: Options, piece: Piece) -> float:
    kind = options.vehicles[piece.type]
    whole = kind.capacity
    if kind.pullers:
        whole = _pulled_by(options, piece, company(options, piece, "puller"))
    return whole - toll(kind, piece, "buoyancy") - piece.lift_lost


def overloaded(options: Options, piece: Piece) -> bool:
    return not within(load(options, piece), capacity(options, piece))


def _pulled_by(options: Options, piece: Piece, pullers: Sequence[Figure]) -> float:
    kind = options.vehicles[piece.type]
    return kind.pull * sum([options.creatures[f.type].capacity for f in pullers]) - kind.weight
