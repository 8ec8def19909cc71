"""What every rule set's options and scenarios have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Final, Generic, TypeVar

from msgspec import Meta, Struct

from fullsteam.engine import limits
from fullsteam.engine.errors import unknown
from fullsteam.engine.house_rules import Condition, Trigger
from fullsteam.engine.references import References
from fullsteam.engine.schema import INTERNAL, Degrees, Id, Name, Problem, Prose, Tally, about

__all__ = ["GM", "ONLOOKER", "Options", "Placement", "Scenario", "Side"]

GM: Final = "gm"  # The game master's seat, which sees everything.
ONLOOKER: Final = ""  # Sees only what is public.
RESERVED_IDS: Final = (GM, "all", "none")


class Options(Struct, frozen=True, kw_only=True, dict=True):
    """A rule set's figures and switches. Subclasses may derive more with `cached_property`."""

    latecomers: ClassVar[tuple[tuple[str, str], ...]] = ()
    """The section and name of each stock entry that was added after a release. It gives way to a
    user's own of that name, in any of the sections that are `named_alike`."""
    named_alike: ClassVar[tuple[str, ...]] = ()

    changed: Annotated[tuple[str, ...], INTERNAL] = ()
    conditions: Annotated[dict[str, Condition], Meta(max_length=limits.OWN_RULES)] = {}
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=limits.OWN_RULES)] = ()

    @cached_property
    def has_own_rules(self) -> bool:
        return bool(self.conditions or self.listening)

    @cached_property
    def listening(self) -> dict[str, list[Trigger]]:
        """The triggers, by what they are on."""
        found: dict[str, list[Trigger]] = {}
        for trigger in self.triggers:
            for name in dict.fromkeys(trigger.on):
                found.setdefault(name, []).append(trigger)
        return found

    def problems(self) -> Iterator[Problem]:
        """What is wrong between fields, each of which is sound by itself."""
        return iter(())


class Side(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name = ""
    seats: Annotated[
        tuple[Id, ...],
        Meta(max_length=limits.SEATS_A_SIDE),
        about("Its players; one, named as the side, if none"),
    ] = ()
    briefing: Prose = ""
    budget: Annotated[Tally | None, about("The most that its units may cost")] = None

    @property
    def title(self) -> str:
        return self.name or self.id.replace("-", " ").title()


class Placement(Struct, frozen=True, kw_only=True):
    """A unit as a scenario sets it out. Subclasses say what `type` names and measure `x` and `y`."""

    type: Id
    id: Annotated[Id | None, about("What orders and edits call it; made from its name")] = None
    name: Name = ""
    side: Id | None = None
    seat: Annotated[Id | None, about("Who commands it; its side's first seat")] = None
    x: float = 0.0
    y: float = 0.0
    heading: Annotated[Degrees, about("Degrees clockwise from the top of the table")] = 0.0


class Lesson(Struct, frozen=True, kw_only=True):
    """One idea of a guided game. It is shown once, at the first prompt that it suits."""

    title: Name
    text: Prose
    prompt: Annotated[Id, about("The kind of order that it goes with")]
    turn: Annotated[int, Meta(ge=1, le=limits.TURNS), about("The first turn for it")] = 1
    after: Annotated[Name, about("The title of a lesson that must come first")] = ""
    pick: Annotated[Name, about("How an option begins, which must be on offer and is picked")] = ""


SideT = TypeVar("SideT", bound=Side)
PlacementT = TypeVar("PlacementT", bound=Placement)


class Scenario(Struct, Generic[SideT, PlacementT], frozen=True, kw_only=True, dict=True):
    """Forces and a table. Every field has a default, so that a roster can do without them."""

    title: Name = "Untitled"
    briefing: Prose = ""
    turns: Annotated[int, Meta(ge=1, le=limits.TURNS), about("The last turn")] = 12
    width: float = 72.0
    height: float = 48.0
    sides: Annotated[tuple[SideT, ...], Meta(max_length=limits.SIDES)] = ()
    units: Annotated[tuple[PlacementT, ...], Meta(max_length=limits.UNITS)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=100)] = ()

    @cached_property
    def given_ids(self) -> frozenset[str]:
        return frozenset(placed.id for placed in self.units if placed.id)

    def outsiders(self) -> dict[str, str]:
        """Any seat that does not play for the side that it is listed under, with its briefing."""
        return {}

    def teams(self) -> dict[str, str]:
        """The side that each seat plays for."""
        outsiders = self.outsiders()
        return {seat: side for seat, side in self.seats().items() if seat not in outsiders}

    def seats(self) -> dict[str, str]:
        """Each seat's side."""
        return {seat: side.id for side in self.sides for seat in side.seats or (side.id,)}

    def side(self, side_id: str) -> SideT:
        return next(side for side in self.sides if side.id == side_id)

    def at_stake(self) -> set[str]:
        """The units that objectives name. Everyone knows of those, even before they arrive."""
        return set()

    def finish(self, placed: PlacementT, units: Sequence[Any], state: Any) -> None:
        """Do what is left to do for a placement's units, once all have been enlisted."""

    def known_to(self, seat: str, state: Any) -> Any:
        """A state, less any units that the scenario keeps from a seat."""
        return state

    def problems(self, options: Any) -> Iterator[Problem]:
        """What is wrong between fields. Subclasses add their own checks to these."""
        if not self.sides:
            yield ("sides",), "a scenario needs at least one [[sides]] entry."
        owners = dict.fromkeys(RESERVED_IDS, -1)
        for index, side in enumerate(self.sides):
            for name in dict.fromkeys((side.id, *side.seats)):
                if owners.setdefault(name, index) != index:
                    cause = "is reserved" if name in RESERVED_IDS else "belongs to another side"
                    yield ("sides", index), f"the id {name!r} {cause}."
        for index in _repeats([unit.id for unit in self.units]):
            yield ("units", index, "id"), f"two units have the id {self.units[index].id!r}."
        for index, unit in enumerate(self.units):
            for place, cause in self.misplaced(unit, options):
                yield ("units", index, *place), cause
        types = {unit.id: unit.type for unit in self.units if unit.id}
        yield from References(options, types, [side.id for side in self.sides]).dangling(self)

    def misplaced(self, unit: PlacementT, options: Any) -> Iterator[Problem]:
        """What is wrong with one unit, whether the scenario or a game master sets it out."""
        seats = self.seats()
        if unit.side is not None and unit.side not in seats.values():
            yield ("side",), unknown("side", unit.side, dict.fromkeys(seats.values()))
        elif unit.seat is not None:
            allowed = [seat for seat, side in seats.items() if unit.side in (None, side)]
            if unit.seat not in allowed:
                yield ("seat",), unknown("seat", unit.seat, allowed)
        for key, value, most in (("x", unit.x, self.width), ("y", unit.y, self.height)):
            if not 0 <= value <= most:
                yield (key,), f"{value:g} is off the table, which runs from 0 to {most:g}."


def _repeats(ids: Sequence[str | None]) -> Iterator[int]:
    first: dict[str, int] = {}
    for index, name in enumerate(ids):
        if name is not None and first.setdefault(name, index) != index:
            yield index
