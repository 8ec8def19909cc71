"""Stat blocks: what the data says of a vehicle, a creature or a weapon."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct, structs

from fullsteam.engine.errors import unknown
from fullsteam.engine.schema import (
    Count,
    Degrees,
    DiceText,
    Id,
    Kilograms,
    Metres,
    Name,
    Positive,
    Problem,
    about,
    names,
)

STOPPED: Final = "stopped"
BODY: Final = "body"

Face = Literal["front", "back", "left", "right", "top", "bottom"]
Post = Literal["driver", "deckhand", "pumper", "puller", "gunner", "fighter", "passenger"]
Orders = Literal["posts", "pump", "fight"]
Hold = Literal["inside", "riding", "grappling"]
Surface = Literal["land", "water"]
Medium = Literal["ground", "aquatic", "submarine", "aerial", "aeroquatic"]
Effect = Literal[
    "none",
    "leak",
    "buoyancy",
    "furnace",
    "lift",
    "mast",
    "wing",
    "left-wheel",
    "right-wheel",
    "left-paddle",
    "right-paddle",
]

FACES: Final[tuple[Face, ...]] = get_args(Face)
POSTS: Final[tuple[Post, ...]] = get_args(Post)
FLYING: Final = ("aerial", "aeroquatic")
FLOATING: Final = ("aquatic", "submarine")
WOUND_BY_WOUND: Final = ("leak", "buoyancy")  # The effects that need nothing to be destroyed.

Bonus = Annotated[int, Meta(ge=-100, le=100)]
Muscle = Annotated[int, Meta(ge=-20, le=20)]
Kilos = Annotated[Kilograms, Meta(ge=0)]
Distance = Annotated[Metres, Meta(ge=0, le=100_000)]
Size = Annotated[Metres, Meta(ge=0.01, le=100_000)]
Price = Annotated[int, Meta(ge=0)]
GroupSize = Annotated[int, Meta(ge=1, le=100)]
CreatureName = Annotated[str, names("creatures")]
WeaponName = Annotated[str, names("weapons")]


class Weapon(Struct, frozen=True, kw_only=True):
    """With no `ranges` it reaches only what is in contact, or within its `reach`."""

    title: Name
    damage: DiceText
    demolition: Bonus = 0
    muscle: Annotated[bool, about("Whether its user's Muscle adds to the damage")] = False
    ranges: tuple[Distance, ...] = ()
    least: Annotated[Distance, about("Its shortest range")] = 0.0
    reach: Distance = 0.0
    weight: Kilos = 0.0
    price: Price | None = None
    heavy: bool = False
    piercing: bool = False
    action: Literal["single", "semiautomatic", "automatic"] = "single"
    reload: Annotated[Count, about("Rounds that a mount stays silent after firing")] = 0


class Arms(Struct, frozen=True, kw_only=True):
    """So many of one kind of weapon, in a group that mixes kinds."""

    weapon: WeaponName
    count: GroupSize = 1


class Attack(Struct, frozen=True, kw_only=True):
    """One of a beast's own."""

    title: Annotated[Name, about("In the singular, such as bite")]
    damage: Annotated[DiceText, about("Such as 1d6+2")] = "1d6"
    count: Annotated[int, Meta(ge=1, le=20), about("How many it makes in a round")] = 1
    demolition: Bonus = 0
    style: Annotated[
        Literal["blow", "grapple", "ram"], about("A grapple holds a vehicle; a ram needs a run-up")
    ] = "blow"


class Traits(Struct, frozen=True, kw_only=True):
    """A character's own figures, where they are not those of their kind."""

    hp: Positive | None = None
    ad: Bonus | None = None
    toughness: Positive | None = None
    accuracy: Bonus | None = None
    muscle: Muscle | None = None
    agility: Bonus | None = None


class Creature(Struct, frozen=True, kw_only=True):
    title: Name
    species: Id = "human"
    art: Id = "human"
    ad: Bonus
    gd: Bonus
    hp: Positive
    toughness: Positive
    size: Size
    weight: Kilos
    carries: Annotated[Kilos, about("With no Muscle; each point doubles it")]
    land: Annotated[Distance, about("Its speeds are for one move action")] = 0.0
    swim: Distance = 0.0
    fly: Distance = 0.0
    accuracy: Bonus = 0
    muscle: Muscle = 0
    agility: Bonus = 0
    reach: Annotated[Distance, about("Of its own attacks")] = 0.0
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=10), about("Any makes it a beast")] = ()

    @property
    def capacity(self) -> float:
        return self.carries * 2.0**self.muscle

    def speed_over(self, surface: Surface) -> float:
        return max(self.fly, self.swim if surface == "water" else self.land)


@lru_cache(maxsize=1024)
def with_traits(creature: Creature, traits: Traits) -> Creature:
    own = {name: figure for name, figure in structs.asdict(traits).items() if figure is not None}
    return structs.replace(creature, **own)


class Mode(Struct, frozen=True, kw_only=True):
    """A movement mode. Speeds are in metres, or in multiples of the pace of whoever sets it."""

    name: Id
    medium: Medium = "ground"
    least: Distance
    most: Distance
    radius: Distance
    climb: Annotated[Degrees, Meta(ge=0, le=90)] | None = None
    instability: Count = 0

    def suits(self, height: float) -> bool:
        if height > 0:
            return self.medium in FLYING
        return height == 0 or self.medium == "submarine"

    def out_of_place(self, height: float, surface: Surface) -> str:
        """Where a vehicle would have to be to use this mode, if it cannot where it is."""
        match self.medium:
            case "ground" if height or surface != "land":
                return "on the ground"
            case "aquatic" if height or surface != "water":
                return "on the water"
            case "submarine" if height > 0 or surface != "water":
                return "in the water"
            case "aerial" | "aeroquatic" if height < 0:
                return "above water"
        return ""


class Component(Struct, frozen=True, kw_only=True):
    """Equipment that can be hit from some `sides`. With no `hp` it only counts its wounds."""

    name: Id
    count: Positive = 1
    hp: Positive | None = None
    toughness: Positive
    ad: Annotated[Bonus | None, about("If not the vehicle's own")] = None
    sides: tuple[Face, ...] = FACES
    inside: Annotated[bool, about("Whether it has total cover from all sides")] = False
    effect: Effect = "none"
    kg: Annotated[Kilos, about("The water let in, or the capacity lost")] = 0.0
    mode: Annotated[Id | None, about("The mode that is lost with a wing")] = None

    @property
    def title(self) -> str:
        return self.name.replace("-", " ")

    @property
    def excluded(self) -> list[Face]:
        """For one that is open to all sides but one or two, those sides."""
        others = [side for side in FACES if side not in self.sides]
        return others if len(others) <= 2 else []


class Vehicle(Struct, frozen=True, kw_only=True):
    """A pulled vehicle's `capacity` is its pullers' own, times `pull`, less its weight."""

    title: Name
    art: Id = "boat"
    price: Price = 0
    ad: Bonus
    gd: Bonus
    will: Bonus = 0
    hp: Positive
    toughness: Positive
    stealth: Bonus = 0
    descriptors: tuple[Name, ...] = ("Machine",)
    size: Size
    reach: Distance = 0.0
    capacity: Kilos = 0.0
    weight: Kilos
    collapses_over: Kilos | None = None
    step: Annotated[Distance, about("The highest object that it rolls over")] = 0.25
    sinks_in: Annotated[Positive | None, about("Rounds afloat once overloaded")] = None
    sinks_by: Annotated[Size | None, about("Height lost each round when overloaded")] = None
    floats_at: Annotated[Distance, about("The height of aeroquatic movement")] = 0.0

    driver: CreatureName = "human"
    rowed: Annotated[bool, about("Whether its driver's land speed sets the pace")] = False
    deckhands: Count = 0
    pumpers: Count = 0
    pullers: Count = 0
    puller: CreatureName = "horse"
    harness: Annotated[Id | None, about("The one species that can pull it, in that number")] = None
    pull: Annotated[float, Meta(ge=0)] = 1.0
    on_deck: Annotated[tuple[Post, ...], about("The posts that are in the open")] = ()
    open_to: Annotated[tuple[Face, ...], about("The sides from which those are exposed")] = ()

    components: tuple[Component, ...] = ()
    modes: Annotated[tuple[Mode, ...], Meta(min_length=1), about("The slowest first")]

    @property
    def ladder(self) -> list[str]:
        """The names of the steps that it can be on, from Stopped up."""
        return [STOPPED, *[mode.name for mode in self.modes]]

    @property
    def hovers(self) -> bool:
        return any(mode.medium in FLYING and not mode.least for mode in self.modes)

    @property
    def helm_on_deck(self) -> bool:
        return "driver" in self.on_deck and bool(self.open_to)

    def problems(self) -> Iterator[Problem]:
        modes = [mode.name for mode in self.modes]
        for index, mode in enumerate(self.modes):
            if mode.name in (STOPPED, *modes[:index]):
                yield ("modes", index, "name"), f"the name {mode.name!r} is taken."
            if mode.least > mode.most:
                yield ("modes", index, "least"), f"is more than its `most` of {mode.most:g}."
        parts = [part.name for part in self.components]
        for index, part in enumerate(self.components):
            if part.name in (BODY, *POSTS, *parts[:index]):
                yield ("components", index, "name"), f"the name {part.name!r} is taken."
            if part.effect == "wing" and part.mode not in modes:
                yield ("components", index, "mode"), unknown("mode", part.mode, modes)
