"""A steam safari as terrain, tokens and a list of what is due."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.geometry import capsule, sector
from fullsteam.engine.scene import Due, Ground, Overlay, Scene, Shape, Token
from fullsteam.engine.wording import counted
from fullsteam.rulesets.steam.model.herds import is_down, name_of, roaming
from fullsteam.rulesets.steam.model.party import crew_of, is_lame, on_foot
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import radius_of
from fullsteam.rulesets.steam.model.terrain import TerrainType
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.orders.phases import TURN
from fullsteam.rulesets.steam.rules.crew_and_armament import gun_arc, port_arcs
from fullsteam.rulesets.steam.rules.house.animals import stampede_run
from fullsteam.rulesets.steam.rules.house.spotting import squares
from fullsteam.rulesets.steam.rules.house.trophies import points
from fullsteam.rulesets.steam.rules.malfunctions import cure, needs_repair, trouble
from fullsteam.rulesets.steam.show.cards import badges, card, tracks

STYLES: Final[dict[TerrainType, Ground | Overlay]] = {
    "hill": "hill",
    "steep": "cliff",
    "scrub": "scrub",
    "forest": "forest",
    "jungle": "forest",
    "swamp": "swamp",
    "marsh": "swamp",
    "river": "water",
    "sand": "sand",
    "camp": "goal",
    "spoor": "goal",
}


def scene(safari: Safari) -> Scene:
    scenario = safari.scenario
    # What lies on the ground comes first, and what climbs on vehicles last.
    fallen = [a for a in every(safari, Animal) if is_down(safari, a) and not a.carrier]
    standing: list[Piece] = [*fallen, *every(safari, Vehicle), *on_foot(safari), *roaming(safari)]
    return Scene(
        width=scenario.width,
        height=scenario.height,
        measure="in",
        backdrop="land",
        phase=TURN.title(safari),
        scores={side.id: points(safari) for side in scenario.sides},
        shapes=[*_terrain(safari), *_squares(safari), *_stampedes(safari)],
        tokens=[_token(safari, piece) for piece in standing],
        cards=[card(safari, piece) for piece in safari.units.values()],
        due=[*_faults(safari), *_tempers(safari)],
    )


def _terrain(safari: Safari) -> Iterator[Shape]:
    for terrain in safari.scenario.terrain:
        yield Shape(list(terrain.points), STYLES[terrain.type], terrain.title, look=terrain.type)
    for patch in safari.scenario.ground.vegetation:
        for outline in patch.area.cuttings(safari.lanes):
            yield Shape(outline, "road", look="lane")


def _stampedes(safari: Safari) -> Iterator[Shape]:
    for animal in roaming(safari):
        if safari.scenario.sides and animal.mood == "stampede" and animal.panic:
            end = stampede_run(safari, animal)
            yield Shape(capsule(end, animal.at, radius_of(safari, animal)), "danger")


def arcs(safari: Safari, piece: Piece) -> Iterator[Shape]:
    """Where it can shoot: an animal's centre must be in the arc, and its base in range."""
    arms, radius = safari.options.arms, radius_of(safari, piece)
    if isinstance(piece, Hunter):
        arm = arms[piece.weapon]
        yield Shape(sector(*piece.at, radius + arm.range), "arc", f'{arm.title} {arm.range:g}"')
    elif isinstance(piece, Vehicle) and piece.upright:
        if piece.gun:
            gun = arms[piece.gun]
            outline = gun_arc(safari, piece).outline(radius + gun.range)
            yield Shape(outline, "arc", f'{gun.title} {gun.range:g}"')
        if ranges := [arms[hunter.weapon].range for hunter in crew_of(safari, piece)]:
            for port in port_arcs(safari, piece):
                yield Shape(port.outline(radius + max(ranges)), "arc", "port")


def _token(safari: Safari, piece: Piece) -> Token:
    kind = safari.options.kinds[piece.type]
    return Token.of(
        piece,
        kind.art,
        kind.base,
        kind.length,
        tracks=() if isinstance(piece, Vehicle) else tracks(safari, piece),
        badges=badges(safari, piece),
        arcs=arcs(safari, piece),
        trail=piece.trail,
        smoking=isinstance(piece, Vehicle) and (bool(piece.fault) or piece.fate == "wrecked"),
        down=_is_down(safari, piece),
    )


def _is_down(safari: Safari, piece: Piece) -> bool:
    if isinstance(piece, Vehicle):
        return not piece.upright
    return isinstance(piece, Animal) and is_down(safari, piece)


def _when(safari: Safari, turns: int) -> str:
    if turns <= 1:
        return "at the end of this turn"
    return f"at the end of turn {safari.turn + turns - 1}, in {turns} turns"


def _faults(safari: Safari) -> Iterator[Due]:
    for vehicle in every(safari, Vehicle):
        when = _when(safari, vehicle.fault_turns)
        if vehicle.ticking:
            yield Due(vehicle.id, f"{vehicle.name} blows up {when}, unless the valve is freed")
        elif needs_repair(safari, vehicle) and safari.options.repair_timers == "worked":
            work = f"{counted(vehicle.fault_turns, 'turn')} of repairs"
            if safari.scenario.sides and not vehicle.repairer:
                work += ", and nobody is at work"
            yield Due(vehicle.id, f"The {trouble(vehicle)} of {vehicle.name} needs {work}")
        elif vehicle.fault and not is_lame(safari, vehicle):
            yield Due(vehicle.id, f"{cure(vehicle)} {when}")


def _squares(safari: Safari) -> Iterator[Shape]:
    """With miniatures, the players say which of these each of the party is in."""
    if safari.miniatures and safari.scenario.sides:
        for name, box in squares(safari).items():
            across, down = (box.west, box.east, box.east, box.west), (box.north, box.south)
            corners = [(x, down[index // 2]) for index, x in enumerate(across)]
            yield Shape(corners, "arc", name)


def _tempers(safari: Safari) -> Iterator[Due]:
    herds: dict[tuple[str, str, int], list[Animal]] = {}
    for animal in every(safari, Animal):
        if animal.stunned:
            yield Due(animal.id, f"{animal.name} comes round {_when(safari, animal.stunned)}")
        for event, turns in (("gives up", animal.patience), ("stops stampeding", animal.panic)):
            if turns:
                herds.setdefault((animal.herd, event, turns), []).append(animal)
    for (_, event, turns), herd in herds.items():
        yield Due(herd[0].id, f"{name_of(safari, herd)} {event} {_when(safari, turns)}")
