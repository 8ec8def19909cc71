"""Designs: one unit, fitted out and kept, to be used in any scenario."""

from typing import Any, Final

import tomlkit

from fullsteam.engine.errors import BadInput
from fullsteam.engine.quantities import slug, whole_number
from fullsteam.files.document import Document
from fullsteam.files.layout import entries, explain, fill, put
from fullsteam.files.options import FORMAT
from fullsteam.files.parades import Parade, seats_in
from fullsteam.files.values import as_written

Content = dict[str, Any]

KEYS: Final = ("format", "ruleset", "budget", "options", "pictures", "units")


def is_design(document: Document) -> bool:
    units = document.get("units")
    alone = isinstance(units, list) and len(units) == 1 and isinstance(units[0], dict)
    return alone and not document.without(*KEYS) and "side" not in units[0]


def read_design(document: Document) -> Parade:
    """Its crew may have any seats, which the scenario that takes it is then given."""
    document.refuse(((key,), "is no part of a design.") for key in document.without(*KEYS))
    try:
        seats = list(dict.fromkeys(map(slug, seats_in(document.get("units")))))
    except BadInput as error:
        raise document.error([(("units",), f"a seat: {error}")]) from None
    parade = Parade.read(document, "units", seats)
    if len(parade.placements) != 1:
        raise document.error([(("units",), "a design is of one unit.")])
    return parade


def budget_of(document: Document) -> int | None:
    try:
        return (
            None if document.get("budget") in (None, "") else whole_number(document.get("budget"))
        )
    except BadInput as error:
        raise document.error([(("budget",), str(error))]) from None


def design_content(document: Document) -> Content:
    """A design as tidy plain values, with no picture that it does not use."""
    parade = read_design(document)
    placed = parade.placements[0]
    content = {
        "format": FORMAT,
        "ruleset": parade.game.rules.name,
        "budget": budget_of(document),
        "units": [as_written(placed)],
        "options": parade.house_rules,
        "pictures": {
            k: v for k, v in parade.pictures.items() if k == getattr(placed, "picture", "")
        },
    }
    return {key: value for key, value in content.items() if value not in (None, {})}


def design_text(content: Content) -> str:
    file = tomlkit.document()
    explain(file, "A design. Its [[units]] entry can be pasted into a scenario, with any options.")
    for key in ("format", "ruleset", "budget"):
        if key in content:
            put(file, key, content[key])
    file.add("units", entries(content["units"]))
    for key in ("options", "pictures"):
        if key in content:
            file.add(key, fill(tomlkit.table(), content[key]))
    return file.as_string()
