"""Rosters: a unit to a row, from CSV, XLSX or ODS, and back out to CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import structs

from fullsteam.engine.scenario import Placement, Scenario
from fullsteam.engine.schema import Problem
from fullsteam.files.grids import inert
from fullsteam.files.positions import point_out_unplaced
from fullsteam.files.reader import EMPTY_LIST
from fullsteam.files.review import Review
from fullsteam.files.scenarios import Game
from fullsteam.files.sheets import Sheet
from fullsteam.files.values import as_written

_ON_THE_TABLE = ("side", "seat", "x", "y")


def read_roster(name: str, data: bytes, game: Game, encoding: str | None = None) -> list[Placement]:
    """The units in a CSV, XLSX or ODS file, or an error that lists every problem by row.

    The columns are the keys of a scenario's `[[units]]`. Each is judged by the game's options,
    and if that has sides, must belong on its table. Its own units play no part.
    """

    def judge(roster: Scenario[Any, Any]) -> Iterator[Problem]:
        table = structs.replace(game.scenario, units=roster.units)
        for place, cause in Scenario.problems(table, game.options):  # Those of units alone.
            if place[0] == "units" and (table.sides or place[-1] not in _ON_THE_TABLE):
                yield place, cause

    with Review.within(None) as review:
        sheet = Sheet.read(name, data, game.rules.placement, review, encoding)
        roster = review.read(sheet, sheet.content, game.rules.scenario, judge, options=game.options)
    assert roster is not None
    if any(unit.x or unit.y for unit in roster.units):  # Or else it is just a list of forces.
        point_out_unplaced(sheet, roster, game.options)
    return list(roster.units)


def roster_csv(units: Game | Iterable[Placement]) -> str:
    """A game's units, or any, as CSV that `read_roster` reads back and no spreadsheet will run.

    Encode it as `utf-8-sig`: without the mark, Excel garbles every accent.
    """
    placed = list(units.scenario.units if isinstance(units, Game) else units)
    rows = [dict(_cells(as_written(unit))) for unit in placed]
    keys = list(dict.fromkeys(["name", "type", *(placed[0].__struct_fields__ if placed else ())]))
    used = dict.fromkeys(["name", "type", *(column for row in rows for column in row)])
    text = io.StringIO()
    writer = csv.DictWriter(text, sorted(used, key=lambda name: keys.index(name.split(".")[0])))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _cells(value: object, column: str = "") -> Iterator[tuple[str, str]]:
    """What is nested is spread over numbered columns: `weapons.1.type`."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _cells(item, f"{column}.{key}".lstrip("."))
    elif isinstance(value, list):
        if not value:
            yield column, EMPTY_LIST
        yield from _cells({str(number): item for number, item in enumerate(value, 1)}, column)
    else:
        yield column, inert(value) if isinstance(value, str) else str(value).lower()
