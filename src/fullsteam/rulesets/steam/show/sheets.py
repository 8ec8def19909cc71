"""A vehicle's picture on its record sheet, and what a game master may put right on any."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.cards import Correction, Part, PartArt, Track
from fullsteam.engine.prompts import Option
from fullsteam.rulesets.steam.model.herds import species_of
from fullsteam.rulesets.steam.model.options import SCORES, Fault
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.model.scenario import Mood
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.orders import crews
from fullsteam.rulesets.steam.rules import malfunctions

FIGURES: Final[dict[str, PartArt]] = {"engineer": "driver", "gunner": "gunner", "loader": "hand"}
ELSEWHERE: Final[dict[Fault, str]] = {"gun-jam": "gun", "track": "tracks", "steering": "tracks"}
FATES: Final = {
    "none": "sound",
    "bogged": "bogged down",
    "tipped": "tipped over",
    "wrecked": "wrecked",
}
MOODS: Final[dict[Mood, str]] = {
    "graze": "grazing",
    "wander": "wandering",
    "flee": "fleeing",
    "stalk": "stalking",
    "charge": "charging",
    "stampede": "stampeding",
    "gnaw": "gnawing",
    "leave": "wandering off",
}
LONGEST_FAULT: Final = 6


def parts(safari: Safari, vehicle: Vehicle) -> Iterator[Part]:
    faulty = ELSEWHERE.get(vehicle.fault, "engine") if vehicle.fault else ""

    def machinery(key: str, label: str, art: PartArt) -> Part:
        if key != faulty:
            return Part(key, label, art)
        trouble = malfunctions.trouble(vehicle)
        return Part(key, label, art, note=trouble, trouble=True, timer=vehicle.fault_turns)

    yield machinery("engine", "engine", "engine")
    yield machinery("tracks", "tracks", "wheel")
    if vehicle.gun:
        yield machinery("gun", safari.options.guns[vehicle.gun].title, "gun")
    for hunter in crew_of(safari, vehicle):
        repairing = vehicle.repairer == hunter.id
        yield Part(
            hunter.id,
            hunter.name,
            "hand" if repairing else FIGURES.get(hunter.job, "fighter"),
            track=strength(hunter),
            note="repairing" if repairing else hunter.job,
            asked=f"crew:{vehicle.id}",
            jobs=tuple(_jobs(safari, vehicle, hunter)),
        )


def strength(hunter: Hunter) -> Track | None:
    if hunter.strength is None:
        return None
    return Track("strength", hunter.full_strength - hunter.strength, hunter.full_strength)


def _jobs(safari: Safari, vehicle: Vehicle, hunter: Hunter) -> Iterator[Option]:
    for job in (*vehicle.posts, "passenger"):
        if job != hunter.job or vehicle.repairer == hunter.id:
            yield Option(f"{job}:{hunter.id}", f"{hunter.name} becomes {job}")
    if malfunctions.needs_repair(safari, vehicle) and vehicle.repairer != hunter.id:
        label = f"{hunter.name} works on the {malfunctions.trouble(vehicle)}"
        yield Option(f"{crews.REPAIR}:{hunter.id}", label)
    yield Option(f"{crews.OUT}:{hunter.id}", f"{hunter.name} gets out")


def corrections(safari: Safari, piece: Piece) -> Iterator[Correction]:
    options = safari.options
    if isinstance(piece, Vehicle):
        faults: dict[str, str] = {name: row.trouble for name, row in malfunctions.FAULTS.items()}
        yield Correction.of_words("fault", "fault", piece.fault, {"none": "none"} | faults)
        if piece.fault:
            turns = {str(n): str(n) for n in range(1, max(LONGEST_FAULT, piece.fault_turns) + 1)}
            yield Correction.of_words(
                "turns of trouble left", "fault_turns", str(piece.fault_turns), turns
            )
        yield Correction.of_words("state", "fate", piece.fate, FATES)
        yield Correction("steam this turn", "speed", f"{piece.speed:g}", measure="in")
    elif isinstance(piece, Hunter):
        if piece.strength is not None:
            yield Correction.of_stock("Strength", "strength", piece.strength, piece.full_strength)
        weapons = {name: weapon.title for name, weapon in options.weapons.items()}
        yield Correction.of_words("weapon", "weapon", piece.weapon, weapons)
        places = {vehicle.id: f"in {vehicle.name}" for vehicle in every(safari, Vehicle)}
        yield Correction.of_words("place", "aboard", piece.aboard, {"none": "on foot"} | places)
        for name in SCORES:
            if name != "strength" and (score := getattr(piece, name)) is not None:
                yield Correction(name.title(), name, str(score))
    elif isinstance(piece, Animal):
        species = species_of(safari, piece)
        hint = f"out at {species.stamina}, dead at {species.killed_at}"
        yield Correction("damage", "damage", str(piece.damage), hint=hint)
        yield Correction.of_words("mood", "mood", piece.mood, MOODS)
        seen = {"true": "spotted", "false": "hidden"}
        yield Correction.of_words("cover", "spotted", str(piece.spotted).lower(), seen)
