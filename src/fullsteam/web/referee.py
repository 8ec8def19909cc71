"""The game master's forms: a unit's values, a new unit's keys, and procedures with their odds."""

import shlex
from collections.abc import Iterator

from anyio import to_thread
from msgspec import Struct, structs, to_builtins
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.analysis.odds import by_field, odds_of
from fullsteam.engine.state import AnyState
from fullsteam.files.fields import Field, describe, spelled
from fullsteam.play.edits import find_unit
from fullsteam.play.rulings import Case, procedures
from fullsteam.printing.rulebook import switches_in_force
from fullsteam.web.hall import admit
from fullsteam.web.http import read_json, reply


class Question(Struct, forbid_unknown_fields=True):
    procedure: str
    keys: list[str]


async def forms(request: Request) -> Response:
    table, viewer = await admit(request, master=True)
    rules, view = table.match.rules, await table.read(lambda match: match.view(viewer.seat))
    return reply(
        {
            "placement": describe(rules.placement, view.options),
            "switches": switches_in_force(view.options),
            "procedures": [
                {
                    "name": procedure.name,
                    "summary": procedure.summary,
                    "example": dict(word.split("=", 1) for word in shlex.split(procedure.example)),
                    "keys": [
                        _with_units(field, view) for field in describe(procedure.keys, view.options)
                    ],
                }
                for procedure in procedures(rules)
            ],
        }
    )


def _with_units(field: Field, view: AnyState) -> Field:
    """Offer the units in play that could fill a field: no dinosaur where a vehicle is wanted."""
    if not field.takes_units:
        return field
    units = [unit.id for unit in view.in_play() if field.many or unit.type in field.choices]
    return structs.replace(field, choices=list(dict.fromkeys([*units, *field.choices])))


async def values(request: Request) -> Response:
    """Every value of a unit that can be edited, by its dotted path."""
    table, viewer = await admit(request, master=True)
    view = await table.read(lambda match: match.view(viewer.seat))
    unit = find_unit(view, request.path_params["unit"])
    plain = to_builtins(unit)
    return reply(
        [
            {
                "path": path,
                "value": value,
                "choices": field.choices if path == field.name and not field.many else [],
            }
            for field in describe(type(unit), view.options)
            for path, value in _leaves(field.name, plain.get(field.name))
        ]
    )


def _leaves(path: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, list | tuple) and any(
        isinstance(item, dict | list | tuple) for item in value
    ):
        value = {str(number): item for number, item in enumerate(value, 1)}
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{path}.{key}", inner)
    else:
        yield path, spelled(value)


async def odds(request: Request) -> Response:
    table, _ = await admit(request, master=True)
    asked = await read_json(request, Question)
    case = Case.read(table.match.rules, table.match.state, asked.procedure, asked.keys)
    fields = by_field(await to_thread.run_sync(odds_of, case))
    return reply(
        {name: [(value, float(chance)) for value, chance in each] for name, each in fields.items()}
    )


ROUTES = [
    Route("/api/games/{game}/forms", forms),
    Route("/api/games/{game}/units/{unit}/values", values),
    Route("/api/games/{game}/odds", odds, methods=["POST"]),
]
