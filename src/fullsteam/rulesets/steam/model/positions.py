"""A safari as a scenario. Lanes that were crushed through vegetation have grown back."""

from msgspec import structs

from fullsteam.engine.deployment import IN_RESERVE, as_deployed
from fullsteam.rulesets.steam.model.scenario import Placement, Scenario
from fullsteam.rulesets.steam.model.secrets import HIDDEN
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Piece, Safari, Vehicle


def position(safari: Safari) -> Scenario:
    """Vehicles come first, since a crew is listed below its own."""
    pieces = sorted(safari.units.values(), key=lambda piece: not isinstance(piece, Vehicle))
    known = [each for each in pieces if each.gone in (None, IN_RESERVE) or not _is_hidden(each)]
    return structs.replace(safari.scenario, units=tuple(placement_of(safari, p) for p in known))


def _is_hidden(piece: Piece) -> bool:
    return isinstance(piece, Animal) and not piece.spotted


def placement_of(safari: Safari, piece: Vehicle | Hunter | Animal) -> Placement:
    if isinstance(piece, Vehicle):
        return _vehicle(safari, piece)
    return _hunter(safari, piece) if isinstance(piece, Hunter) else _animal(safari, piece)


def _still_here(safari: Safari, unit_id: str | None) -> str | None:
    return unit_id if unit_id and safari.units[unit_id].gone in (None, IN_RESERVE) else None


def _vehicle(safari: Safari, vehicle: Vehicle) -> Placement:
    machine = safari.options.vehicles[vehicle.type]
    return Placement(
        **as_deployed(safari, vehicle),
        gun=None if vehicle.gun == machine.gun else vehicle.gun,
        turret=None if vehicle.turret == machine.turret else vehicle.turret,
        traverse=round(vehicle.traverse, 2),
        fate=vehicle.fate,
        fault=vehicle.fault,
        fault_turns=vehicle.fault_turns,
        track_side=vehicle.track_side if vehicle.fault == "track" else "left",
        repairer=_still_here(safari, vehicle.repairer),
    )


def _hunter(safari: Safari, hunter: Hunter) -> Placement:
    aboard = _still_here(safari, hunter.aboard) if _still_here(safari, hunter.id) else None
    keys = as_deployed(safari, hunter)
    if aboard and safari.units[aboard].seat != hunter.seat:
        keys["seat"] = hunter.seat
    return Placement(
        **keys,
        aboard=aboard,
        job=hunter.job if aboard else None,
        weapon=None
        if hunter.weapon == safari.options.hunters[hunter.type].weapon
        else hunter.weapon,
        shooting=hunter.shooting,
        awareness=hunter.awareness,
        agility=hunter.agility,
        strength=hunter.full_strength or None,
        wounds=0 if hunter.strength is None else hunter.full_strength - hunter.strength,
    )


def _animal(safari: Safari, animal: Animal) -> Placement:
    keys = as_deployed(safari, animal)
    if animal.id.startswith(HIDDEN):
        keys["id"], keys["name"] = None, ""
    gnawing = _still_here(safari, animal.gnawing)
    return Placement(
        **keys,
        herd=animal.herd,
        spotted=animal.spotted,
        scatter=animal.scatter,
        wounds=animal.damage,
        mood=animal.mood,
        mood_turns=animal.patience if gnawing else animal.panic,
        stunned=animal.stunned,
        gnawing=gnawing,
        carrier=_still_here(safari, animal.carrier),
    )
