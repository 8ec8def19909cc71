"""What a Pulp Flying scenario may say."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct

from fullsteam.engine import scenario
from fullsteam.engine.errors import unknown
from fullsteam.engine.schema import Count, Id, Inches, Problem, about, names
from fullsteam.rulesets.pulp.dials import Size
from fullsteam.rulesets.pulp.options import Options, WeaponName

Edge = Literal["top", "right", "bottom", "left"]


class Side(scenario.Side, frozen=True, kw_only=True):
    edge: Annotated[Edge, about("Its own table edge, by which it withdraws")]


class Placement(scenario.Placement, frozen=True, kw_only=True):
    type: Annotated[str, names("units")]
    x: Inches = 0.0
    y: Inches = 0.0
    gun: Annotated[WeaponName | None, about("Its primary weapon, if not the usual one")] = None
    sidearm: Annotated[WeaponName | None, about("Each figure's own weapon, likewise")] = None
    bombs: Annotated[Literal["small", "large", "none"], about("The load of a bomber")] = "small"
    crew: Annotated[Count | None, about("Figures aboard; 1 puts a pilot on a pterosaur")] = None
    satchels: Count | None = None
    aboard: Annotated[Id | None, about("The id of the carrier or base that it starts on")] = None


class Objective(Struct, frozen=True):
    """Points for a side if a unit is lost (`destroy`) or not (`protect`), or for each `damage`."""

    side: Id
    goal: Literal["destroy", "damage", "protect"]
    unit: Id
    points: Count


class Scenario(scenario.Scenario[Side, Placement], frozen=True, kw_only=True):
    width: Size = 72.0
    height: Size = 48.0
    objectives: tuple[Objective, ...] = ()

    def problems(self, options: Options) -> Iterator[Problem]:
        yield from super().problems(options)
        sides = [side.id for side in self.sides]
        if len(sides) == 1:
            yield ("sides",), "Pulp Flying needs two sides or more."
        named = {unit.id: unit for unit in self.units if unit.id}
        for index, objective in enumerate(self.objectives):
            if objective.side not in sides:
                yield ("objectives", index, "side"), unknown("side", objective.side, sides)
            if objective.unit not in named:
                yield ("objectives", index, "unit"), unknown("unit id", objective.unit, named)
        homes = [name for name, unit in named.items() if options.units[unit.type].large]
        for index, unit in enumerate(self.units):
            if unit.aboard and unit.aboard not in homes:
                yield ("units", index, "aboard"), unknown("carrier or base", unit.aboard, homes)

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
        least = int(kind.role in ("flyer", "carpet"))
        most = {"beast": int(bool(kind.ridden_table)), "flyer": 1, "base": 0}.get(kind.role)
        if unit.crew is not None and (unit.crew < least or (most is not None and unit.crew > most)):
            yield ("crew",), f"the {kind.title} cannot have a crew of {unit.crew}."
