"""What every game's state has in common: a turn, and units with a pose."""

from typing import Annotated, Any, Generic, TypedDict, TypeVar, final

from msgspec import Meta, Struct

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.house_rules import ConditionName
from fullsteam.engine.namesakes import Register, register_of
from fullsteam.engine.quantities import id_from
from fullsteam.engine.references import References
from fullsteam.engine.scenario import Options, Placement, Scenario
from fullsteam.engine.schema import INTERNAL, LONGEST_NAME, Degrees, Id, Name, Place, Problem, Tally

__all__ = [
    "AnyState",
    "Identity",
    "Outcome",
    "Person",
    "Phased",
    "State",
    "Unit",
    "id_from",
    "stand_in",
]


class Spell(Struct, frozen=True):
    """The turn in which a unit came by a condition, and whether it is spending this one on it."""

    condition: str
    since: int
    tended: bool = False


class Unit(Struct, kw_only=True):
    """Something on the table. Its seat and side are empty if the rules run it.

    `x` runs right and `y` down from the top left corner; `heading` is in degrees clockwise from the
    top. A unit that leaves play stays in the state, with `gone` saying why. A reinforcement
    is gone until it `arrives`. Its `picture` is one of the scenario's, its `conditions` are those
    of house rules, and its `note` is the game master's.
    """

    id: Annotated[str, INTERNAL]
    name: Name
    type: Id
    side: str = ""
    seat: str = ""
    x: float = 0.0
    y: float = 0.0
    heading: Degrees = 0.0
    gone: str | None = None
    arrives: Tally = 0
    picture: str = ""
    conditions: tuple[ConditionName, ...] = ()
    spells: Annotated[tuple[Spell, ...], INTERNAL] = ()
    note: Name = ""

    @property
    def company(self) -> str | None:
        """The id of a unit that it goes everywhere with, such as its vehicle."""
        return None


class Person(Struct, kw_only=True):
    """One of a unit's crew, who is not a unit. No other person in the game has the same `id`.

    It stays with them wherever they go, and a game master's edit can begin with it.
    """

    id: Annotated[str, INTERNAL] = ""
    name: Name = ""


class Identity(TypedDict):
    id: str
    name: str
    type: str
    side: str
    seat: str
    x: float
    y: float
    heading: float


def stand_in(name: str, kind: str) -> Identity:
    """The common fields of a unit that is on no table, for a ruling or a chart."""
    return Identity(id=name, name=name, type=kind, side="", seat="", x=0.0, y=0.0, heading=0.0)


OptionsT = TypeVar("OptionsT", bound=Options)
ScenarioT = TypeVar("ScenarioT", bound=Scenario[Any, Any])
UnitT = TypeVar("UnitT", bound=Unit)


class State(Struct, Generic[OptionsT, ScenarioT, UnitT], kw_only=True):
    """A game at one moment. Fields that subclasses add have defaults, and refer to units by id.

    With `miniatures`, a real table holds the positions, and those here mean nothing. House
    rules have `awarded` points to sides, and last `opened` a turn of that number.
    """

    options: OptionsT
    scenario: ScenarioT
    turn: Annotated[int, Meta(ge=1, le=limits.TURNS + 1)] = 1
    units: dict[str, UnitT] = {}
    miniatures: Annotated[bool, INTERNAL] = False
    awarded: dict[str, int] = {}
    opened: Annotated[int, INTERNAL] = 0

    @property
    def mapless(self) -> bool:
        """Whether it is played with miniatures, as a roster is, whichever version began it."""
        return self.miniatures or not self.scenario.sides

    def in_play(self) -> list[UnitT]:
        return [unit for unit in self.units.values() if unit.gone is None]

    def free_id(self, stem: str) -> str:
        """`stem`, or the first of `stem-2`, `stem-3`... that no unit has."""

        def numbered(number: int) -> str:
            return stem if number == 1 else f"{stem}-{number}"

        register = register_of(self.units)
        return numbered(register.first_free(("id", stem), lambda n: numbered(n) in self.units))

    def _free_name(self, register: Register, stem: str) -> str:
        """`stem`, or the first of `stem 2`, `stem 3`... that no unit has.

        A unit that a rule set hides under a stand-in id does not count: the number would betray it.
        """
        given, made = self.scenario.given_ids, id_from(stem)

        def numbered(number: int) -> str:
            return (
                stem if number == 1 else f"{stem[: LONGEST_NAME - len(str(number)) - 1]} {number}"
            )

        def is_taken(number: int) -> bool:
            return any(u in given or u.startswith(made) for u in register.bearers(numbered(number)))

        return numbered(register.first_free(("name", stem), is_taken))

    def identify(self, placed: Placement, title: str) -> Identity:
        """The common fields of a new unit, called `title` if it has no name. Namesakes are numbered."""
        name = placed.name or title
        stem = placed.id or id_from(name) or placed.type
        unit_id = self.free_id(stem)
        if not placed.name:
            name += unit_id.removeprefix(stem).replace("-", " ")
        if (register := register_of(self.units)).bearers(name):
            name = self._free_name(register, placed.name or title)
        seats = self.scenario.seats()
        seat = placed.seat or next((s for s, side in seats.items() if side == placed.side), "")
        return Identity(
            id=unit_id,
            name=name,
            type=placed.type,
            side=seats.get(seat, ""),
            seat=seat,
            x=placed.x,
            y=placed.y,
            heading=placed.heading % 360,
        )

    def check_references(self) -> None:
        """Refuse any field marked as naming a unit or a side that names none.

        A unit that is gone needs only its sides, by which it is scored. The scenario's placements
        were checked when it was read.
        """
        sides = [side.id for side in self.scenario.sides]
        types = {unit_id: unit.type for unit_id, unit in self.units.items()}
        everything, only_sides = (References(self.options, each, sides) for each in (types, None))
        problems: list[Problem] = []
        for unit_id, unit in self.units.items():
            problems += (only_sides if unit.gone else everything).dangling(unit, (unit_id,))
        problems += everything.dangling(self, without=("units", "options", "scenario"))
        problems += everything.dangling(self.scenario, ("scenario",), without=("units",))
        strangers = self.awarded.keys() - sides
        problems += [(("awarded",), unknown("side", side, sides)) for side in sorted(strangers)]
        if problems:
            raise BadInput(*(f"{_dotted(place)}: {cause}" for place, cause in problems))


def _dotted(place: Place) -> str:
    """As a game master's edit would name it."""
    return ".".join(str(key + 1) if isinstance(key, int) else key for key in place)


AnyState = State[Any, Any, Any]


class Phased(State[OptionsT, ScenarioT, UnitT], kw_only=True):
    """A game that a `phases.Turn` runs. A subclass lists the names of its phases, and `over`."""

    phase: str = ""


@final
class Outcome(Struct, frozen=True):
    """How a game ended. With no winners it is a draw, or, if `lost`, a co-operative defeat."""

    winners: tuple[str, ...]
    scores: dict[str, int]
    reason: str
    lost: bool = False
