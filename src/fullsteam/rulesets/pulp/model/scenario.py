"""What a Pulp Flying scenario may say."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fullsteam.engine import limits, points, scenario
from fullsteam.engine.deployment import Deployment, Engagement
from fullsteam.engine.errors import unknown
from fullsteam.engine.schema import (
    CONDITION,
    NAMES_SIDE,
    Count,
    Id,
    Inches,
    Name,
    Problem,
    Tally,
    about,
    names,
    names_unit,
)
from fullsteam.engine.state import AnyState, Unit
from fullsteam.rulesets.pulp.model.dials import Size
from fullsteam.rulesets.pulp.model.options import Kind, Options, WeaponName

Errand = Literal["fighting", "returning", "refitting", "setting"]
Edge = Literal["top", "right", "bottom", "left"]


class Side(scenario.Side, frozen=True, kw_only=True):
    edge: Annotated[Edge, about("Its own table edge, by which it withdraws")]


class Placement(Deployment, frozen=True, kw_only=True):
    type: Annotated[str, names("units")]
    x: Inches = 0.0
    y: Inches = 0.0
    gun: Annotated[WeaponName | None, about("Its primary weapon, if not the usual one")] = None
    sidearm: Annotated[WeaponName | None, about("Each figure's own weapon, likewise")] = None
    bombs: Annotated[Literal["small", "large", "none"], about("The load of a bomber")] = "small"
    crew: Annotated[Count | None, about("Figures aboard; 1 puts a pilot on a pterosaur")] = None
    satchels: Count | None = None
    aboard: Annotated[
        Id | None,
        names_unit("large_objects", "carrier or base"),
        about("The id of the carrier or base that it starts on"),
    ] = None

    wounds: Annotated[Tally, about("A beast's own"), CONDITION] = 0
    damage: Annotated[Tally, about("To a carrier or a base"), CONDITION] = 0
    hurt: Annotated[
        tuple[Tally, ...],
        Meta(max_length=limits.DICE),
        about("Each living figure's wounds"),
        CONDITION,
    ] = ()
    dead: Annotated[Count, about("How many of its crew are"), CONDITION] = 0
    guns_left: Annotated[Count | None, CONDITION] = None
    bombs_left: Annotated[Count | None, CONDITION] = None
    satchels_left: Annotated[Count | None, CONDITION] = None
    errand: Annotated[Errand, CONDITION] = "fighting"
    until: Annotated[
        Tally, about("The last turn of a refit, or of setting a charge"), CONDITION
    ] = 0
    captured_from: Annotated[Annotated[Id, NAMES_SIDE] | None, CONDITION] = None
    hurt_by: Annotated[
        Annotated[Id, NAMES_SIDE] | None, about("The side that scores for it"), CONDITION
    ] = None

    @property
    def host(self) -> str | None:
        return self.aboard


class Objective(points.Objective, frozen=True):
    """Points for a side if a unit is lost (`destroy`) or not (`protect`), or for each `damage`."""

    goal: Literal["destroy", "damage", "protect"]
    unit: Annotated[Id, names_unit("units")]


class Terrain(Struct, frozen=True, kw_only=True):
    """What lies far below, which is only to look at."""

    type: Literal["island", "jungle", "hill", "mountain", "lake"]
    name: Name = ""
    points: Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=3, max_length=500)]


class Scenario(Engagement[Side, Placement], frozen=True, kw_only=True):
    width: Size = 72.0
    height: Size = 48.0
    objectives: tuple[Objective, ...] = ()
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=500)] = ()

    def at_stake(self) -> set[str]:
        return {objective.unit for objective in self.objectives}

    def finish(self, placed: Placement, units: Sequence[Unit], state: AnyState) -> None:
        super().finish(placed, units, state)
        if placed.hurt_by:
            own = (unit.id for unit in state.units.values() if unit.flag == placed.hurt_by)
            state.units[units[0].id].hurt_by = next(own, None)

    def problems(self, options: Options) -> Iterator[Problem]:
        yield from super().problems(options)
        if len(self.sides) == 1:
            yield ("sides",), "Pulp Flying needs two sides or more."

    def misplaced(self, unit: Placement, options: Options) -> Iterator[Problem]:
        yield from super().misplaced(unit, options)
        kind = options.units[unit.type]
        if unit.side is None and unit.seat is None:
            yield ("side",), "every unit needs a side."
        for key, weapon, allowed in (
            ("gun", unit.gun, kind.guns),
            ("sidearm", unit.sidearm, kind.sidearms),
        ):
            if weapon and weapon not in allowed:
                yield (key,), unknown(f"{key} for the {kind.title}:", weapon, allowed)
        if unit.bombs == "large" and not kind.large_bombs:
            yield ("bombs",), f"the {kind.title} cannot carry a large bomb."
        if unit.aboard and kind.large:
            yield ("aboard",), f"the {kind.title} is too large to be carried."
        if unit.crew is not None and not has_room(kind, unit.crew):
            yield ("crew",), f"the {kind.title} cannot have a crew of {unit.crew}."
        crew = kind.crew if unit.crew is None else unit.crew
        if unit.dead + len(unit.hurt) > crew:
            key = "hurt" if unit.hurt else "dead"
            yield (key,), f"the hurt and the dead are more than its crew of {crew}."


def has_room(kind: Kind, crew: int) -> bool:
    match kind.role:
        case "beast":
            return crew <= (1 if kind.ridden_table else 0)
        case "flyer":
            return crew == 1
        case "carpet":
            return crew >= 1
        case "base":
            return crew == 0
    return True
