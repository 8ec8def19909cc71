"""Puts a party into a scenario, in the places of one side's units."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import dist
from typing import Any, Final, NamedTuple

from msgspec import structs

from fullsteam.campaigns.book import Book, Content, Planned
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.geometry import offset
from fullsteam.engine.namesakes import free_id
from fullsteam.engine.state import id_from
from fullsteam.files.document import Document
from fullsteam.files.drafts import sketch
from fullsteam.files.fields import describe, placing_keys
from fullsteam.files.options import overlaid
from fullsteam.files.parades import Parade, seated_in
from fullsteam.files.scenarios import Game, read_game
from fullsteam.files.values import as_written
from fullsteam.files.writing import scenario_content

MOST_RINGS: Final = 12  # Round the first place, in which those who have none are stood.


class Cast(NamedTuple):
    game: Game
    side: str
    party: list[str]


def parade(book: Book, party: list[Content], name: str = "The party") -> Parade:
    content = {"ruleset": book.ruleset, "options": book.options, "pictures": book.pictures}
    return Parade.read(Document(name, content | {"party": party}), "party", book.seats)


def with_ids(units: list[Content], taken: Collection[str] = ()) -> list[Content]:
    """Each with an id that no other has."""
    used = {*taken, *(unit["id"] for unit in units if "id" in unit)}
    named = []
    for unit in units:
        own = unit.get("id") or free_id(id_from(unit.get("name", "")) or unit["type"], used)
        used.add(own)
        named.append(unit | {"id": own})
    return named


def cast(book: Book, party: list[Content], planned: Planned, game: Game) -> Cast:
    """Each of the party takes the place of a unit with its id, or else its type, or else the next.

    The side's other units are left out, but for those that an objective names or the plan keeps.
    """
    scenario, drawn_up = game.scenario, parade(book, party)
    side = planned.side or scenario.sides[0].id
    if side not in scenario.seats().values():
        raise BadInput(unknown("side", side, [each.id for each in scenario.sides]))
    own = [u for u in scenario.units if (u.side or scenario.seats().get(u.seat or "")) == side]
    if strangers := set(planned.keep) - {unit.id for unit in own}:
        raise BadInput(unknown("unit to keep", min(strangers), [u.id for u in own if u.id]))
    leaders = [unit for unit in drawn_up.placements if not unit.host]
    slots = _match(
        leaders, [u for u in own if not u.host and u.id not in planned.keep], scenario.at_stake()
    )
    taken = {slot.id for slot in slots.values()}
    allies = {*planned.keep, *scenario.at_stake()} - taken
    others = [u for u in scenario.units if u not in own or u.id in allies or u.host in allies]
    ids = _ids(drawn_up.placements, slots, others, scenario.at_stake())

    content = scenario_content(replace(game, picture=None))
    content["title"] = planned.title if planned.id else scenario.title
    content["options"] = overlaid(book.options, content.get("options", {}))
    if book.pictures:
        content["pictures"] = book.pictures | content.get("pictures", {})
    for entry in content["sides"]:
        if entry["id"] == side:
            entry.pop("budget", None)
            entry["seats"] = list(book.seats)
    kept = [
        seated_in(as_written(u), ()) | {"side": side} if u in own else as_written(u) for u in others
    ]
    fields = describe(game.rules.placement, game.options)
    placing = placing_keys(game.rules.placement)
    joining = []
    for unit in drawn_up.placements:
        keys = as_written(unit) | {"id": ids[unit.id], "side": side}
        keys |= {f.name: ids[keys[f.name]] for f in fields if f.form == "unit" and f.name in keys}
        if slot := slots.get(unit.id):
            copied = ["x", "y", "heading", "arrives", *(placing if slot.type == unit.type else ())]
            keys |= {key: value for key, value in as_written(slot).items() if key in copied}
        joining.append(keys)
    content["units"] = [*joining, *kept]
    extras = [
        n for n, unit in enumerate(drawn_up.placements) if not unit.host and unit.id not in slots
    ]
    if extras:
        anchor = next(iter(slots.values()), None) or next(iter(own), None)
        if anchor is None:
            raise BadInput(
                f"{scenario.title} has no unit of {side} whose place the party could take."
            )
        _stand_near(content, drawn_up, extras, anchor)
    made = read_game(Document(f"{scenario.title}, with the party in it", content))
    return Cast(replace(made, picture=game.picture), side, list(ids.values()))


def _match(leaders: list[Any], slots: list[Any], at_stake: set[str]) -> dict[str, Any]:
    matched: dict[str, Any] = {}
    free = sorted(slots, key=lambda slot: slot.id not in at_stake)
    for likeness in ("id", "type", ""):
        for unit in leaders:
            fitting = (
                index
                for index, slot in enumerate(free)
                if (
                    getattr(slot, likeness) == getattr(unit, likeness)
                    if likeness
                    else slot.id not in at_stake
                )
            )
            if unit.id not in matched and (index := next(fitting, None)) is not None:
                matched[unit.id] = free.pop(index)
    return matched


def _ids(
    party: list[Any], slots: dict[str, Any], others: list[Any], at_stake: set[str]
) -> dict[str, str]:
    """What each of the party is called in this game: an objective's unit keeps the objective's id."""
    ids = {name: slot.id for name, slot in slots.items() if slot.id in at_stake}
    taken = {*ids.values(), *(unit.id or id_from(unit.name) for unit in others)}
    for unit in party:
        if unit.id not in ids:
            ids[unit.id] = free_id(unit.id, taken)
            taken.add(ids[unit.id])
    return ids


def _stand_near(content: Content, party: Parade, extras: list[int], anchor: Any) -> None:
    """Find each a spot that is clear of the others, and on which the rules let it start."""
    units, size = content["units"], max(token.length for token in party.scene.tokens)
    ground = sketch(Document("The scenario", content | {"units": []})).game
    spots = _spots(anchor, 1.5 * size)
    for index in extras:
        placed = party.placements[index]
        for x, y in spots:
            there = structs.replace(placed, x=x, y=y, seat=None, side=units[index]["side"])
            alone = structs.replace(ground.scenario, units=(there,))
            crowded = any(dist((x, y), (u.get("x", 0), u.get("y", 0))) < size for u in units)
            if not crowded and not any(
                at[0] == "units" for at, _ in alone.problems(ground.options)
            ):
                units[index] |= {"x": x, "y": y, "heading": anchor.heading}
                break
        else:
            raise BadInput(f"There is no room for {placed.name or placed.type} beside the party.")


def _spots(anchor: Any, spacing: float) -> Iterator[tuple[float, float]]:
    for ring in range(1, MOST_RINGS + 1):
        for angle in (90, 270, 135, 225, 180, 45, 315, 0):
            x, y = offset(anchor.x, anchor.y, anchor.heading + angle, ring * spacing)
            yield round(x, 1), round(y, 1)
