"""Units that come late, have left already, or have a picture of the user's own."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import Annotated, Any, Final, Generic, Literal, Self, TypedDict, TypeVar

from msgspec import Meta, structs

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import unknown
from fullsteam.engine.house_rules import ConditionNames
from fullsteam.engine.rules import Rule
from fullsteam.engine.scenario import Placement, Scenario, SideT
from fullsteam.engine.schema import (
    CONDITION,
    Id,
    Name,
    PictureData,
    Problem,
    about,
    folded,
    written,
)
from fullsteam.engine.shapes import section, shape_of, unwrap
from fullsteam.engine.state import AnyState, Unit
from fullsteam.engine.terrain import nearest_on_table

__all__ = [
    "CALLED",
    "IN_RESERVE",
    "Deployment",
    "Engagement",
    "as_deployed",
    "bring_on",
    "more_to_come",
]

IN_RESERVE: Final = "in reserve"  # Why a reinforcement is `gone`, until it arrives.
CALLED: Final = "called"

TurnNumber = Annotated[int, Meta(ge=1, le=limits.TURNS)]


class Deployment(Placement, frozen=True, kw_only=True):
    picture: Annotated[
        str, written(str, "picture"), about("A picture of your own, for its counter")
    ] = ""
    arrives: Annotated[
        Literal["called"] | TurnNumber | None,
        written(lambda turn: turn, "text"),
        about("The turn on which it comes; or called, for when the game master says"),
        folded("Reinforcement"),
    ] = None
    gone: Annotated[Name, about("Why it is out of play already, such as killed"), CONDITION] = ""
    conditions: Annotated[ConditionNames, about("Those of house rules"), CONDITION] = ()
    note: Annotated[Name, about("Words for its sheet, which all can read"), CONDITION] = ""

    @property
    def host(self) -> str | None:
        """The id of the unit that it starts on, and arrives with."""
        return None

    def strays(self, options: Any) -> Iterator[Problem]:
        """The keys that belong to another sort of unit."""
        for key, sorts, usual in _keys_for_some(type(self)):
            if getattr(self, key) != usual and not any(
                self.type in section(options, sort) for sort in sorts
            ):
                sort = " and ".join(sorts).replace("species", "animals")
                yield (key,), f"is for {sort}, and {self.type} is not one."


@cache
def _keys_for_some(kind: type[Deployment]) -> list[tuple[str, tuple[str, ...], object]]:
    bare = kind(type="")
    marked = [(field.name, unwrap(field.type)[1].get("only")) for field in shape_of(kind).fields]
    return [(key, sorts, getattr(bare, key)) for key, sorts in marked if sorts]


DeploymentT = TypeVar("DeploymentT", bound=Deployment)


class Engagement(
    Scenario[SideT, DeploymentT], Generic[SideT, DeploymentT], frozen=True, kw_only=True
):
    stays_open: Annotated[bool, about("Whether play goes on when no enemy is left")] = False
    pictures: Annotated[dict[Id, PictureData], Meta(max_length=limits.PICTURES)] = {}

    def misplaced(self, unit: DeploymentT, options: Any) -> Iterator[Problem]:
        yield from super().misplaced(unit, options)
        if unit.picture and unit.picture not in self.pictures:
            yield ("picture",), unknown("picture", unit.picture, self.pictures)
        if unit.gone and unit.arrives:
            yield ("arrives",), f"it cannot arrive, since it is {unit.gone}."

    def finish(self, placed: DeploymentT, units: Sequence[Unit], state: AnyState) -> None:
        if placed.conditions or placed.note:
            for unit in units:
                unit.conditions, unit.note = tuple(dict.fromkeys(placed.conditions)), placed.note
        if not (placed.picture or placed.arrives or placed.gone or placed.host):
            return
        host = state.units.get(placed.host or "")
        for unit in units:
            unit.picture = placed.picture
            if placed.gone:
                unit.gone = placed.gone
            elif placed.arrives == CALLED:
                unit.gone = IN_RESERVE
            elif isinstance(placed.arrives, int) and placed.arrives > state.turn:
                unit.gone, unit.arrives = IN_RESERVE, placed.arrives
            elif host and host.gone == IN_RESERVE:
                unit.gone, unit.arrives = IN_RESERVE, host.arrives

    @cached_property
    def less_reserves(self) -> Self | None:
        late = {unit.id for unit in self.units if unit.arrives}
        known = self.at_stake()
        units = [
            unit
            for unit in self.units
            if unit.id in known or not (unit.arrives or (unit.host and unit.host in late))
        ]
        return structs.replace(self, units=tuple(units)) if late else None

    def known_to(self, seat: str, state: AnyState) -> AnyState:
        if self.less_reserves is None:
            return state
        side, known = self.seats().get(seat), self.at_stake()
        units = {
            key: unit
            for key, unit in state.units.items()
            if unit.gone != IN_RESERVE or unit.side == side or key in known
        }
        return structs.replace(state, scenario=self.less_reserves, units=units)


def hosts_first(placements: Sequence[Placement]) -> list[int]:
    """Their indexes in the order to set them out: one listed before its host waits for that."""
    places = {placed.id: index for index, placed in enumerate(placements) if placed.id}

    def turn(index: int) -> float:
        placed = placements[index]
        host = placed.host if isinstance(placed, Deployment) else None
        return max(index, places.get(host or "", -1) + 0.5)

    return sorted(range(len(placements)), key=turn)


def bring_on(state: AnyState, ctx: Context, rule: Rule) -> list[Any]:
    """Put in play the reinforcements whose turn it is, and tell of each that has a side."""
    due = [u for u in state.units.values() if 0 < u.arrives <= state.turn and u.gone == IN_RESERVE]
    for unit in due:
        unit.gone, unit.arrives = None, 0
        if unit.side:
            ctx.begin_action()
            ctx.emit(rule, unit)
    return due


def arrive_together(before: AnyState, after: AnyState) -> None:
    """After an edit: whoever goes with a reinforcement that has been brought on comes too."""
    waiting = [unit.id for unit in before.units.values() if unit.gone == IN_RESERVE]
    come = {name for name in waiting if not after.units[name].gone}
    for unit in [after.units[name] for name in waiting]:
        if unit.id in come or (unit.company in come and unit.gone == IN_RESERVE):
            unit.gone, unit.arrives = None, 0


def with_arrivals(state: AnyState, come: Collection[str]) -> AnyState:
    """A state to be shown, in which these reinforcements stand where they arrive."""
    units = {
        key: structs.replace(unit, gone=None) if key in come and unit.gone == IN_RESERVE else unit
        for key, unit in state.units.items()
    }
    return structs.replace(state, units=units)


def more_to_come(state: AnyState) -> bool:
    """Whether a game goes on though nobody has an enemy left."""
    return bool(state.scenario.stays_open) or any(
        unit.gone == IN_RESERVE and unit.arrives <= state.scenario.turns
        for unit in state.units.values()
    )


class Keys(TypedDict):
    type: str
    id: str | None
    name: str
    side: str | None
    seat: str | None
    x: float
    y: float
    heading: float
    picture: str
    arrives: Literal["called"] | int | None
    gone: str
    conditions: tuple[str, ...]
    note: str


def as_deployed(state: AnyState, unit: Unit) -> Keys:
    """The keys that any deployment has, for a unit as it now is."""
    x, y = nearest_on_table(state.scenario, unit.x, unit.y)
    seats = state.scenario.side(unit.side).seats if unit.side else ()
    arrives: Literal["called"] | int | None = None
    if unit.gone == IN_RESERVE:
        arrives = max(2, unit.arrives - state.turn + 1) if unit.arrives else CALLED
    return Keys(
        type=unit.type,
        id=unit.id,
        name=unit.name,
        side=unit.side or None,
        seat=unit.seat if unit.seat in seats[1:] else None,
        x=round(x, 3),
        y=round(y, 3),
        heading=round(unit.heading, 2),
        picture=unit.picture,
        arrives=arrives,
        gone="" if arrives else unit.gone or "",
        conditions=unit.conditions,
        note=unit.note,
    )
