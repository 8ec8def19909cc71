"""What a game master may do to a state by hand."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import structs, to_builtins

from fullsteam.engine import limits
from fullsteam.engine.cures import take_away
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.house_checks import house_problems
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.shapes import shape_of, written_fields
from fullsteam.engine.state import AnyState, Person, Unit
from fullsteam.files.document import Document
from fullsteam.files.options import HouseRules, amend, noting_changes, with_house_rules
from fullsteam.files.reader import Reader


def set_values(state: AnyState, settings: Iterable[str]) -> None:
    """Set `path=value`s. A path begins with a unit's or person's id, an option or a state's field."""
    document = Document.of_settings("edit", [_in_full(state, setting) for setting in settings])
    reader = Reader()
    edited = reader.read(document.content, type(state), state)
    document.refuse(reader.problems(edited.options, state.units))
    if edited.options is not state.options:
        document.refuse(edited.options.problems())
        edited.options = noting_changes(state.options, edited.options)
    _check_seats(edited)
    _become(state, edited)


def adopt_house_rules(
    rules: AnyRuleSet, state: AnyState, house_rules: HouseRules, settings: Iterable[str]
) -> None:
    """Change the options of a game that has begun."""
    state.options = with_house_rules(rules, state.options, house_rules, settings)


def follow_house_rules(rules: AnyRuleSet, state: AnyState) -> None:
    """New triggers wait for the next turn to open, and a condition that is no more is nobody's."""
    Document("edit", {}).refuse(house_problems(rules, state.options))
    if state.options.has_own_rules:
        state.opened = state.turn
    for unit in state.units.values():
        take_away(unit, {*unit.conditions} - state.options.conditions.keys())


def _become(state: AnyState, edited: AnyState) -> None:
    for name, value in structs.asdict(edited).items():
        setattr(state, name, value)


def plain_unit(unit: Unit) -> dict[str, Any]:
    """A unit as plain values, with its people under their ids, as an edit can name them."""
    plain: dict[str, Any] = to_builtins(structs.replace(unit, spells=()))
    for field, people in _crews(unit):
        keys = [each.name for each in written_fields(shape_of(type(people[0])))]
        plain[field] = {person["id"]: {key: person[key] for key in keys} for person in plain[field]}
    return plain


def add_unit(rules: AnyRuleSet, state: AnyState, keys: Mapping[str, Any]) -> None:
    """Set out a new unit, from the keys that a scenario would give it."""
    if len(state.units) >= limits.UNITS:
        raise BadInput(f"The game has reached the limit of {limits.UNITS:,} units.")
    document = Document("new unit", dict(keys))
    reader = Reader()
    placed = reader.read(document.content, rules.placement)
    document.refuse(reader.problems(state.options))
    if state.scenario.sides:
        document.refuse(state.scenario.misplaced(placed, state.options))
    rules.set_out(state, [placed])


def add_types(
    rules: AnyRuleSet, state: AnyState, options: Mapping[str, Any], pictures: Mapping[str, str]
) -> None:
    """Take in the options and pictures that a design needs."""
    document, reader = Document("new unit", {"options": dict(options)}), Reader()
    if options:
        state.options = amend(rules, state.options, document, dict(options), ("options",))
    if pictures:
        scenario = reader.read({"pictures": dict(pictures)}, type(state.scenario), state.scenario)
        document.refuse(reader.problems(None))
        state.scenario = scenario


def remove_unit(state: AnyState, unit_id: str) -> None:
    unit = find_unit(state, unit_id)
    if unit.gone:
        raise BadInput(f"{unit.name} is out of play already.")
    unit.gone = "removed"


def find_unit(state: AnyState, unit_id: str) -> Unit:
    if unit_id.lower() not in state.units:
        raise BadInput(unknown("unit", unit_id, state.units))
    unit: Unit = state.units[unit_id.lower()]
    return unit


def _in_full(state: AnyState, setting: str) -> str:
    """A setting with its path from the top of the state, and any person in it by number."""
    written, equals, value = setting.partition("=")
    path = written.strip().split(".")
    head = path[0].lower()
    if head not in state.__struct_fields__:
        path = [*_way_to(state, head), *path]
    if path[0].lower() == "units" and len(path) > 1:
        for field, people in _crews(find_unit(state, path[1])):
            numbers = {(field, each.id): str(number) for number, each in enumerate(people, 1)}
            if len(path) > 3:
                path[3] = numbers.get((path[2].lower(), path[3].lower()), path[3])
    return ".".join(path) + equals + value


def _way_to(state: AnyState, name: str) -> list[str]:
    """What goes before the id of a unit or a person, or before an option."""
    if name in state.units:
        return ["units"]
    if name in state.options.__struct_fields__:
        return ["options"]
    people = whereabouts(state)
    if name in people:
        return ["units", *people[name]]
    known = [*state.units, *people, *state.__struct_fields__, *state.options.__struct_fields__]
    raise BadInput(f"edit: {unknown('unit or value', name, known)}")


def whereabouts(state: AnyState) -> dict[str, tuple[str, str]]:
    """The unit that each person in play is with, and the field of it that lists them."""
    return {
        person.id: (unit.id, field)
        for unit in state.in_play()
        for field, people in _crews(unit)
        for person in people
    }


def _crews(unit: Unit) -> Iterator[tuple[str, list[Person]]]:
    """Each list of people that a unit has, with the name of its field."""
    for field, value in structs.asdict(unit).items():
        if isinstance(value, list) and value and isinstance(value[0], Person):
            yield field, value


def _check_seats(state: AnyState) -> None:
    seats = state.scenario.seats()
    for unit in state.units.values():
        if unit.seat and seats.get(unit.seat) != unit.side:
            own = [seat for seat, side in seats.items() if side == unit.side]
            if not own:
                raise BadInput(
                    f"{unit.name}: {unknown('side', unit.side, sorted({*seats.values()}))}"
                )
            raise BadInput(
                f"{unit.name}: the seat {unit.seat!r} is not on the side {unit.side!r}, which has "
                f"{', '.join(own)}. Change its side and its seat together."
            )
