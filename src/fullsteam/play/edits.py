"""What a game master may do to a state by hand. Each edit returns what to say in the journal."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import structs, to_builtins

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState, Person, Unit
from fullsteam.engine.wording import listed
from fullsteam.files.document import Document
from fullsteam.files.fields import spelled
from fullsteam.files.options import differences, noting_changes, with_house_rules
from fullsteam.files.reader import Reader


def set_values(state: AnyState, settings: Iterable[str]) -> str:
    """Set `path=value`s. A path begins with a unit's or person's id, an option or a state's field."""
    document = Document.of_settings("edit", [_in_full(state, setting) for setting in settings])
    reader = Reader()
    edited = reader.read(document.content, type(state), state)
    document.refuse(reader.problems(edited.options, state.units))
    if edited.options is not state.options:
        document.refuse(edited.options.problems())
        edited.options = noting_changes(state.options, edited.options)
    _check_seats(edited)
    return _become(state, edited)


def adopt_house_rules(
    rules: AnyRuleSet, state: AnyState, house_rules: Iterable[Path], settings: Iterable[str]
) -> str:
    """Change the options of a game that has begun."""
    options = with_house_rules(rules, state.options, house_rules, settings)
    return _become(state, structs.replace(state, options=options))


def _become(state: AnyState, edited: AnyState) -> str:
    changes = [
        f"{_named(state, path)} from {spelled(old)} to {spelled(new)}"
        for path, old, new in differences(_plain(state), _plain(edited))
        if path != "options.changed"
    ]
    for name, value in structs.asdict(edited).items():
        setattr(state, name, value)
    return f"changes {listed(changes)}" if changes else ""


def _plain(state: AnyState) -> dict[str, Any]:
    """A state as plain values, with people under their ids so that a change names just the one."""
    plain: dict[str, Any] = to_builtins(state)
    for unit, field, people in _crews(state.units.values()):
        members = zip(people, plain["units"][unit.id][field], strict=True)
        plain["units"][unit.id][field] = {person.id: values for person, values in members}
    return plain


def add_unit(rules: AnyRuleSet, state: AnyState, keys: Mapping[str, Any]) -> str:
    """Set out a new unit, from the keys that a scenario would give it."""
    if len(state.units) >= limits.UNITS:
        raise BadInput(f"The game has reached the limit of {limits.UNITS:,} units.")
    document = Document("new unit", dict(keys))
    reader = Reader()
    placed = reader.read(document.content, rules.placement)
    document.refuse(reader.problems(state.options))
    if state.scenario.sides:
        document.refuse(state.scenario.misplaced(placed, state.options))
    return f"adds {rules.enlist(state, placed).name}"


def remove_unit(state: AnyState, unit_id: str) -> str:
    unit = find_unit(state, unit_id)
    if unit.gone:
        raise BadInput(f"{unit.name} is out of play already.")
    unit.gone = "removed"
    return f"removes {unit.name}"


def find_unit(state: AnyState, unit_id: str) -> Unit:
    if unit_id.lower() not in state.units:
        raise BadInput(unknown("unit", unit_id, state.units))
    unit: Unit = state.units[unit_id.lower()]
    return unit


def _in_full(state: AnyState, setting: str) -> str:
    path = setting.partition("=")[0].strip().lower().split(".")
    if path[0] == "units" and len(path) > 1:
        find_unit(state, path[1])
    if path[0] in state.__struct_fields__:
        return setting
    if path[0] in state.units:
        return f"units.{setting.strip()}"
    if path[0] in state.options.__struct_fields__:
        return f"options.{setting.strip()}"
    people = _paths_to_people(state)
    if path[0] in people:
        return people[path[0]] + setting.strip()[len(path[0]) :]
    known = [*state.units, *people, *state.__struct_fields__, *state.options.__struct_fields__]
    raise BadInput(f"edit: {unknown('unit or value', path[0], known)}")


def _crews(units: Iterable[Unit]) -> Iterator[tuple[Unit, str, list[Person]]]:
    """Each list of people that these units have, with the name of its field."""
    for unit in units:
        for field, value in structs.asdict(unit).items():
            if isinstance(value, list) and value and isinstance(value[0], Person):
                yield unit, field, value


def _paths_to_people(state: AnyState) -> dict[str, str]:
    """Where each member of a crew is just now, by id."""
    return {
        person.id: f"units.{unit.id}.{field}.{number}"
        for unit, field, people in _crews(state.in_play())
        for number, person in enumerate(people, 1)
    }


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


def _named(state: AnyState, path: str) -> str:
    table, _, rest = path.partition(".")
    if table != "units":
        return path
    unit_id, _, key = rest.partition(".")
    return f"{state.units[unit_id].name}'s {key.replace('_', ' ')}"
