"""A steam safari at one moment."""

from typing import Annotated, Final, Literal, TypeVar

from fullsteam.engine.geometry import Point, bearing, length, within
from fullsteam.engine.schema import Count, Degrees, Inches, Positive, Tally, names, names_unit
from fullsteam.engine.state import Phased, Unit
from fullsteam.rulesets.steam.model.options import (
    Fault,
    GunName,
    Options,
    Reach,
    Reaction,
    Size,
    Species,
    WeaponName,
)
from fullsteam.rulesets.steam.model.scenario import Job, Scenario

PhaseName = Literal["steam", "crew", "jobs", "move", "look", "fire", "animals", "end", "over"]
Mood = Literal[Reaction, "gnaw", "leave"]
Fate = Literal["bogged", "tipped", "wrecked"]
Way = Literal["forwards", "backwards"]
NamesVehicle = Annotated[str, names_unit("vehicles")]

POSTS: Final[tuple[Job, ...]] = ("engineer", "gunner", "loader")  # The jobs that only one can have.


class Piece(Unit, kw_only=True, tag_field="role"):
    """Anything on a round base."""

    x: Inches = 0.0
    y: Inches = 0.0
    trail: tuple[Point, ...] = ()

    @property
    def at(self) -> Point:
        return self.x, self.y

    def bearing_to(self, other: "Piece") -> float:
        return bearing(self.x, self.y, other.x, other.y)


class Member(Piece, kw_only=True):
    """One of the party: a vehicle or a hunter."""

    destination: tuple[Inches, Inches] | None = None
    moved: bool = False
    fired: bool = False
    holding: bool = False  # Its player has done with shooting.
    declined: bool = False  # And passed up a good shot, so need not be woken for the next.

    # With miniatures, what its player has said of it. Until then, it is where it was set out.
    camped: bool | None = None
    beside: Annotated[str, names_unit()] | None = None


class Vehicle(Member, kw_only=True, tag="vehicle"):
    type: Annotated[str, names("vehicles")]
    gun: GunName | None = None
    turret: bool = False
    traverse: Degrees = 0.0  # How far to the right of the nose the turret points.

    fate: Fate | None = None
    fault: Fault | None = None
    fault_turns: Tally = 0  # What is left of its duration, repair or fuse.
    track_side: Literal["left", "right"] = "left"
    repairer: Annotated[str, names_unit("hunters")] | None = None
    valve_tried: bool = False
    way: Way | None = None  # How it has gone since its last halt.
    last_way: Way | None = None  # And how it went before that.
    parked: bool = True  # It stood still all last turn.

    speed: Reach = 0.0
    worked: bool = False
    gun_used: bool = False
    ports_used: tuple[float, ...] = ()

    @property
    def upright(self) -> bool:
        return self.fate in (None, "bogged")

    @property
    def runaway(self) -> bool:
        """Whether it is jammed in reverse, and so must go backwards."""
        return self.fault == "reverse" and not self.fate

    @property
    def direction(self) -> Way | None:
        """The way that it last went, whether or not it has halted since."""
        return self.way or self.last_way

    @property
    def ticking(self) -> bool:
        """Whether its safety valve is stuck."""
        return self.fault == "safety-valve"

    @property
    def posts(self) -> tuple[Job, ...]:
        return POSTS if self.gun else ("engineer",)

    def meet(self, fate: Fate) -> None:
        """A bogged vehicle keeps its fault, and a tipped one only a stuck valve."""
        self.fate, self.destination = fate, None
        if not self.upright:
            self.repairer = None
            if fate == "wrecked" or not self.ticking:
                self.fault, self.fault_turns = None, 0


class Hunter(Member, kw_only=True, tag="hunter"):
    """A score of None has yet to be rolled."""

    type: Annotated[str, names("hunters")]
    weapon: WeaponName
    shooting: Positive | None = None
    awareness: Positive | None = None
    agility: Positive | None = None
    strength: Count | None = None
    full_strength: Count = 0

    aboard: NamesVehicle | None = None
    job: Job = "passenger"
    rejoins: NamesVehicle | None = None  # To go back to, having stepped out only for a while.
    busy: bool = False  # Getting in or out has taken this turn.


class Animal(Piece, kw_only=True, tag="animal"):
    type: Annotated[str, names("species")]
    herd: str = ""
    spotted: bool = False
    mood: Mood = "graze"
    damage: Tally = 0
    stung: bool = False  # It was wounded this turn.
    gnawing: NamesVehicle | None = None  # The vehicle that it has hold of.
    carrier: Annotated[str, names_unit("party")] | None = None  # Who has it as a trophy.

    # Turns until it gives up on a vehicle, stops stampeding, or comes round.
    patience: Tally = 0
    panic: Tally = 0
    stunned: Tally = 0


PieceT = TypeVar("PieceT", bound=Piece)
Firer = Hunter | Vehicle  # A vehicle fires its mounted gun.


def in_herds(animals: list[Animal]) -> list[list[Animal]]:
    herds: dict[str, list[Animal]] = {}
    for animal in animals:
        herds.setdefault(animal.herd, []).append(animal)
    return list(herds.values())


class Safari(Phased[Options, Scenario, Vehicle | Hunter | Animal], kw_only=True):
    phase: PhaseName = "steam"
    lanes: tuple[tuple[Point, Point, Size], ...] = ()  # From, to, and how wide.
    pace: Reach = 0.0  # How far those on foot may walk this turn.
    reshuffling: tuple[str, ...] = ()  # The vehicles whose crews are changing jobs.
    news: bool = False  # A herd was spotted or a vehicle lost since the players were last asked.
    abroad: bool = False  # Somebody was out of camp at the end of last turn.

    def every(self, sort: type[PieceT]) -> list[PieceT]:
        return [unit for unit in self.units.values() if isinstance(unit, sort) and not unit.gone]

    def find(self, sort: type[PieceT], unit_id: str | None) -> PieceT | None:
        unit = self.units.get(unit_id or "")
        return unit if isinstance(unit, sort) and not unit.gone else None

    def the(self, sort: type[PieceT], unit_id: str) -> PieceT:
        unit = self.units[unit_id]
        assert isinstance(unit, sort)
        return unit

    def firer(self, unit_id: str) -> Firer:
        return self.find(Vehicle, unit_id) or self.the(Hunter, unit_id)

    # Vehicles and their crews.

    def crew(self, vehicle: Vehicle) -> list[Hunter]:
        return [hunter for hunter in self.every(Hunter) if hunter.aboard == vehicle.id]

    def on_foot(self) -> list[Hunter]:
        return [hunter for hunter in self.every(Hunter) if not hunter.aboard]

    def awaited(self, vehicle: Vehicle) -> list[Hunter]:
        """Those who have stepped out of it only for a while."""
        return [hunter for hunter in self.on_foot() if hunter.rejoins == vehicle.id]

    def room(self, vehicle: Vehicle) -> int:
        return max(0, self.options.capacity - len(self.crew(vehicle)))

    def holder(self, vehicle: Vehicle, job: Job) -> Hunter | None:
        return next((hunter for hunter in self.crew(vehicle) if hunter.job == job), None)

    def vacant_job(self, vehicle: Vehicle) -> Job:
        return next((job for job in vehicle.posts if not self.holder(vehicle, job)), "passenger")

    def is_lame(self, vehicle: Vehicle) -> bool:
        """Whether it has thrown a track that cannot be mended."""
        return vehicle.fault == "track" and self.options.thrown_track == "permanent"

    def is_disabled(self, vehicle: Vehicle) -> bool:
        """Whether it will never travel again."""
        return vehicle.fate is not None or self.is_lame(vehicle)

    def is_stranded(self) -> bool:
        """Whether the party had vehicles, and has lost them all."""
        vehicles = self.every(Vehicle)
        return bool(vehicles) and all(map(self.is_disabled, vehicles))

    def lose(self, vehicle: Vehicle, fate: Fate) -> None:
        vehicle.meet(fate)
        self.news = True

    # Animals.

    def species(self, animal: Animal) -> Species:
        return self.options.species[animal.type]

    def is_down(self, animal: Animal) -> bool:
        return animal.damage >= self.options.species[animal.type].stamina

    def is_dead(self, animal: Animal) -> bool:
        return animal.damage >= self.options.species[animal.type].killed_at

    def is_pack_hunter(self, animal: Animal) -> bool:
        return self.species(animal).family == "pack-hunter"

    def is_on_top(self, animal: Animal) -> bool:
        """Whether it has swarmed onto a vehicle."""
        return animal.gnawing is not None and self.is_pack_hunter(animal)

    def is_riding(self, animal: Animal, vehicle: Vehicle) -> bool:
        return animal.gnawing == vehicle.id and self.is_pack_hunter(animal)

    def roaming(self) -> list[Animal]:
        """The animals that are on their feet."""
        return [animal for animal in self.every(Animal) if not self.is_down(animal)]

    def in_view(self) -> list[Animal]:
        """Those of them that the players know of."""
        return [animal for animal in self.roaming() if animal.spotted]

    def herd(self, animal: Animal) -> list[Animal]:
        return [other for other in self.every(Animal) if other.herd == animal.herd] or [animal]

    def name_of(self, herd: list[Animal]) -> str:
        """What a herd is called. If there have been others like it, its leader tells which."""
        leader, species = herd[0], self.species(herd[0])
        if len(herd) == 1:
            return leader.name
        group = "pack" if species.predator else "herd"
        known = [a for a in self.every(Animal) if a.spotted or not leader.spotted]
        if any(a.herd != leader.herd and self.species(a).title == species.title for a in known):
            return f"{leader.name}'s {group}"
        return f"The {species.title} {group}"

    # Where things stand.

    def radius(self, piece: Piece) -> float:
        return self.options.kinds[piece.type].base / 2

    def touching(self, one: Piece, other: Piece) -> float:
        """The distance between two centres when the bases touch."""
        return self.radius(one) + self.radius(other)

    def gap(self, one: Piece, other: Piece) -> float:
        """The distance between two bases."""
        centres = length(one.x - other.x, one.y - other.y)
        return max(0.0, centres - self.radius(one) - self.radius(other))

    def is_cut_off(self, piece: Piece, place: Point) -> bool:
        """Whether a steep slope lies between a piece and a place. A base may overhang a narrow one,
        so touching is not enough to reach something."""
        return self.scenario.ground.first_steep(piece.at, place) is not None

    def can_reach(self, one: Piece, other: Piece, reach: float) -> bool:
        if self.miniatures and self.scenario.sides and isinstance(one, Member):
            set_out = one.camped is None and isinstance(other, Vehicle) and other.camped is None
            if not set_out:
                return one.beside == other.id
        return within(self.gap(one, other), reach) and not self.is_cut_off(one, other.at)

    def nearest(self, piece: Piece, others: list[PieceT]) -> PieceT | None:
        return min(others, key=lambda other: self.gap(piece, other), default=None)

    def in_camp(self, piece: Piece) -> bool:
        if self.miniatures and isinstance(piece, Member):
            aboard = self.find(Vehicle, piece.aboard) if isinstance(piece, Hunter) else None
            if (camped := (aboard or piece).camped) is not None:
                return camped
        return self.scenario.ground.in_camp(piece.at)
