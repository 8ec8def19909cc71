"""Points out units that were given no position, and so would start at an edge of the table."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fullsteam.engine.scenario import Options, Scenario
from fullsteam.files.cautions import caution
from fullsteam.files.document import Document, key_name
from fullsteam.files.fields import describe
from fullsteam.files.syntax import MOST_PROBLEMS


def point_out_unplaced(document: Document, scenario: Scenario[Any, Any], options: Options) -> None:
    """`scenario` is what was read from `document`, with no problems."""
    for message in islice(_unplaced(document, scenario, options), MOST_PROBLEMS):
        caution(message)


def _unplaced(document: Document, scenario: Scenario[Any, Any], options: Options) -> Iterator[str]:
    entries = document.get("units")
    if not isinstance(entries, list) or not entries:
        return
    # A key that names another unit says that this one starts on it.
    carriers = [f.name for f in describe(type(scenario.units[0]), options) if f.form == "unit"]
    for index, (entry, unit) in enumerate(zip(entries, scenario.units, strict=True)):
        missing = sorted({"x", "y"}.difference(map(key_name, entry)))
        if missing and not any(getattr(unit, key) for key in carriers):
            yield (
                f"{document.where(('units', index))}: {unit.name or unit.type} has no "
                f"{' or '.join(missing)}, so its position is ({unit.x:g}, {unit.y:g})."
            )
