"""Seeded bot games of every stock scenario, as text: the journal, and then the final state.

`scripts/transcripts` writes them again. Read the diff before committing it.
"""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, json

import fullsteam
from fullsteam.engine.shapes import shape_of, written_fields

FOLDER = Path(__file__).parent
SEEDS = {"tactical": 1, "random": 2}
GAMES = [(scenario, bot) for scenario in fullsteam.scenarios() for bot in SEEDS]


def path_of(scenario: str, bot: str) -> Path:
    return FOLDER / f"{scenario}.{bot}.txt"


def transcript(scenario: str, bot: str) -> str:
    with fullsteam.Match.start(fullsteam.load_game(scenario), SEEDS[bot]) as match:
        match.seat({"all": bot})
        match.advance()
        heading = f"{scenario}, seed {SEEDS[bot]}, every seat played by {bot}"
        return "\n".join([heading, *_journal(match), *_final_state(match)]) + "\n"


def _journal(match) -> Iterator[str]:
    """Each event with its kind. Those after the first of an action are indented."""
    turn = action = None
    for entry in match.journal():
        if entry.turn != turn:
            turn = entry.turn
            yield f"\nTurn {turn}"
        indent = "    " if entry.action == action else ""
        action = entry.action
        secret = "" if entry.seen_by is None else " (secret)"
        yield f"{indent}{entry.kind}: {entry}{secret}"


def _final_state(match) -> Iterator[str]:
    yield f"\nOutcome\n{_line(match.outcome)}\n\nFinal state"
    yield _line(match.state, without=("options", "scenario", "units"))
    for unit in match.state.units.values():
        yield f"{unit.id}: {_line(unit)}"


def _line(value: Struct, without=()) -> str:
    return json.format(json.encode(_plain(value, without)), indent=0).decode()


def _plain(value, without=()):
    """What a game master could edit, with the last digits of floats left to the platform."""
    if isinstance(value, Struct):
        names = sorted(field.name for field in written_fields(shape_of(type(value))))
        return {name: _plain(getattr(value, name)) for name in names if name not in without}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        rounded = round(value, 3)
        return int(rounded) if rounded.is_integer() else rounded
    return value


def main() -> None:
    for scenario, bot in GAMES:
        path = path_of(scenario, bot)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(transcript(scenario, bot).encode())


if __name__ == "__main__":
    main()
