"""Finding the units that are in play."""

from fullsteam.rulesets.steam.model.state import Firer, Hunter, PieceT, Safari, Vehicle


def every(safari: Safari, sort: type[PieceT]) -> list[PieceT]:
    return [unit for unit in safari.units.values() if isinstance(unit, sort) and not unit.gone]


def find(safari: Safari, sort: type[PieceT], unit_id: str | None) -> PieceT | None:
    unit = safari.units.get(unit_id or "")
    return unit if isinstance(unit, sort) and not unit.gone else None


def the(safari: Safari, sort: type[PieceT], unit_id: str) -> PieceT:
    unit = safari.units[unit_id]
    assert isinstance(unit, sort)
    return unit


def the_firer(safari: Safari, unit_id: str) -> Firer:
    return find(safari, Vehicle, unit_id) or the(safari, Hunter, unit_id)
