"""Changes to stored states, from each shape to the next."""

from collections import defaultdict
from typing import Any

from fullsteam.rulesets.gempunks.model.ids import Register
from fullsteam.rulesets.gempunks.model.state import ABOARD, ESCAPED


def _give_people_ids(stored: dict[str, Any]) -> None:
    """A creature that had climbed aboard was known there only by its name and type."""
    register, walkers = Register(), []
    namesakes: dict[tuple[str, str], list[tuple[bool, int, str]]] = defaultdict(list)
    for piece in stored["units"].values():
        alone = piece["type"] in stored["options"]["creatures"]
        if alone and (piece["gone"] or "").startswith(ABOARD):
            walkers.append(piece)
            continue
        for figure in piece["crew"]:
            name = piece["name"] if alone else figure["name"]
            figure["id"] = register.new_id(name, piece["id"], figure["post"])
            if not alone:
                lost = piece["gone"] not in (None, ESCAPED)
                namesakes[name, figure["type"]].append((lost, figure["wounds"], figure["id"]))
    # Any fit namesake kept a walker in the game, so the fittest are taken first.
    waiting = {key: iter(sorted(found)) for key, found in namesakes.items()}
    for piece in walkers:
        match = next(waiting.get((piece["name"], piece["type"]), iter(())), None)
        person = match[-1] if match else register.new_id(piece["name"], piece["id"], "fighter")
        piece["crew"][0]["id"] = person


UPGRADES = (_give_people_ids,)
