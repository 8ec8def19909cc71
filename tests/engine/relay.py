"""The shapes of a tiny game, for trying the engine with no rule set."""

from typing import Annotated, Literal

from msgspec import Struct, field

from fullsteam.engine import points, scenario
from fullsteam.engine.schema import NAMES_SIDE, Id, names_unit
from fullsteam.engine.state import Person, Phased, Unit


class Options(scenario.Options, frozen=True, kw_only=True):
    boats: dict[str, int] = field(default_factory=lambda: {"punt": 1})


class Placement(scenario.Placement, frozen=True, kw_only=True):
    tows: Annotated[Id, names_unit("boats", "boat")] | None = None


class Scenario(scenario.Scenario[scenario.Side, Placement], frozen=True, kw_only=True):
    objectives: tuple[points.Objective, ...] = ()


class Rower(Person, kw_only=True):
    blisters: int = 0


class Log(Struct, frozen=True):
    marks: list[int] = []


class Boat(Unit, kw_only=True):
    flag: Annotated[str, NAMES_SIDE] = "red"
    tows: Annotated[str, names_unit("boats", "boat")] | None = None
    crew: list[Rower] = []
    logs: tuple[Log, ...] = ()
    wake: tuple[tuple[float, float], ...] = ()


class Regatta(Phased[Options, Scenario, Boat], kw_only=True):
    phase: Literal["start", "row", "protest", "over"] = "start"
    queue: list[Annotated[str, names_unit()]] = []
    fouls: dict[str, list[int]] = {}


SIDES = (scenario.Side(id="red"), scenario.Side(id="blue"))


def regatta(**scenario_keys):
    units = {
        "swan": Boat(id="swan", name="Swan", type="punt", crew=[Rower(id="bo", name="Bo")]),
        "duck": Boat(id="duck", name="Duck", type="bird", logs=(Log([1]),), wake=((1.0, 2.0),)),
    }
    return Regatta(options=Options(), scenario=Scenario(sides=SIDES, **scenario_keys), units=units)
