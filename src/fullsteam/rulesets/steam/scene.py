"""A steam safari as terrain, tokens and a list of what is due."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.geometry import capsule, sector
from fullsteam.engine.scene import Due, Ground, Overlay, Scene, Shape, Token
from fullsteam.engine.wording import fill
from fullsteam.rulesets.steam.aiming import gun_arc, port_arcs
from fullsteam.rulesets.steam.cards import badges, card, tracks
from fullsteam.rulesets.steam.herds import stampede_run
from fullsteam.rulesets.steam.malfunctions import cure, is_lame, needs_repair, trouble
from fullsteam.rulesets.steam.scenario import TerrainType
from fullsteam.rulesets.steam.secrets import called
from fullsteam.rulesets.steam.state import Animal, Hunter, Phase, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.trophies import points

PHASE_NAMES: Final[dict[Phase, str]] = {
    "steam": "Malfunctions",
    "crew": "Orders for the crew",
    "jobs": "Orders for the crew",
    "move": "Movement",
    "look": "Spotting",
    "fire": "Shooting",
    "animals": "Animals",
    "end": "End of turn",
    "over": "Game over",
}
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
    fallen = [a for a in safari.every(Animal) if safari.is_down(a) and not a.carrier]
    standing: list[Piece] = [*fallen, *safari.every(Vehicle), *safari.on_foot(), *safari.roaming()]
    return Scene(
        width=scenario.width,
        height=scenario.height,
        measure="in",
        backdrop="land",
        phase=PHASE_NAMES[safari.phase],
        scores={side.id: points(safari) for side in scenario.sides},
        shapes=[*_terrain(safari), *_stampedes(safari)],
        tokens=[_token(safari, piece) for piece in standing],
        cards=[card(safari, piece) for piece in safari.units.values()],
        due=[*_faults(safari), *_tempers(safari)],
    )


def _terrain(safari: Safari) -> Iterator[Shape]:
    terrain = safari.scenario.terrain
    for patch in terrain:
        yield Shape(list(patch.points), STYLES[patch.type], patch.title)
    if terrain and safari.lanes:
        yield from (Shape(lane, "road") for lane in safari.scenario.ground.clearings(safari.lanes))


def _stampedes(safari: Safari) -> Iterator[Shape]:
    for animal in safari.roaming() if safari.scenario.sides else ():
        if animal.mood == "stampede" and animal.panic:
            end = stampede_run(safari, animal)
            yield Shape(capsule(end, animal.at, safari.radius(animal)), "danger")


def arcs(safari: Safari, piece: Piece) -> Iterator[Shape]:
    """Where it can shoot: an animal's centre must be in the arc, and its base in range."""
    arms, radius = safari.options.arms, safari.radius(piece)
    if isinstance(piece, Hunter):
        arm = arms[piece.weapon]
        yield Shape(sector(*piece.at, radius + arm.range), "arc", f'{arm.title} {arm.range:g}"')
    elif isinstance(piece, Vehicle) and piece.upright:
        if piece.gun:
            gun = arms[piece.gun]
            outline = gun_arc(safari, piece).outline(radius + gun.range)
            yield Shape(outline, "arc", f'{gun.title} {gun.range:g}"')
        if ranges := [arms[hunter.weapon].range for hunter in safari.crew(piece)]:
            for port in port_arcs(safari, piece):
                yield Shape(port.outline(radius + max(ranges)), "arc", "port")


def _token(safari: Safari, piece: Piece) -> Token:
    kind = safari.options.kinds[piece.type]
    return Token(
        unit=piece.id,
        name=piece.name,
        side=piece.side,
        art=kind.art,
        x=piece.x,
        y=piece.y,
        heading=piece.heading,
        width=kind.base,
        length=max(kind.base, kind.length),
        tracks=tuple(tracks(safari, piece)),
        badges=tuple(badges(safari, piece)),
        arcs=tuple(arcs(safari, piece)),
        trail=piece.trail,
    )


def _when(safari: Safari, turns: int) -> str:
    if turns <= 1:
        return "at the end of this turn"
    return f"at the end of turn {safari.turn + turns - 1}, in {turns} turns"


def _faults(safari: Safari) -> Iterator[Due]:
    options = safari.options
    for vehicle in safari.every(Vehicle):
        name, turns = vehicle.name, vehicle.fault_turns
        if vehicle.fault == "safety-valve":
            yield Due(
                vehicle.id, f"{name} blows up {_when(safari, turns)}, unless the valve is freed"
            )
        elif needs_repair(options, vehicle) and options.repair_timers == "worked":
            work = fill("{turns:turn/turns} of repairs", {"turns": turns})
            idle = ", and nobody is at work" * bool(safari.scenario.sides and not vehicle.repairer)
            yield Due(vehicle.id, f"The {trouble(vehicle)} of {name} needs {work}{idle}")
        elif vehicle.fault and not is_lame(options, vehicle):
            yield Due(vehicle.id, f"{cure(vehicle)} {_when(safari, turns)}")


def _tempers(safari: Safari) -> Iterator[Due]:
    herds: dict[tuple[str, str, int], list[Animal]] = {}
    for animal in safari.every(Animal):
        if animal.stunned:
            yield Due(animal.id, f"{animal.name} comes round {_when(safari, animal.stunned)}")
        for event, turns in (("gives up", animal.patience), ("stops stampeding", animal.panic)):
            if turns:
                herds.setdefault((animal.herd, event, turns), []).append(animal)
    for (_, event, turns), herd in herds.items():
        yield Due(herd[0].id, f"{called(safari, herd)} {event} {_when(safari, turns)}")
