"""What a designer might vary in a game: only such values as the lab will accept."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from fullsteam.analysis.simulation.variants import Variant, forces_in
from fullsteam.engine.errors import BadInput
from fullsteam.files.fields import spelled, switches
from fullsteam.files.scenarios import Game


class Suggestion(Struct, frozen=True):
    key: str
    now: str
    values: list[str]


def suggestions(game: Game) -> list[Suggestion]:
    """Each force, each switch and the last turn, unless it can only be as it is."""
    turns = game.scenario.turns
    tried: list[tuple[str, object, Iterable[object]]] = [
        (key, count, range(max(0, count - 2), count + 3)) for key, count in forces_in(game).items()
    ]
    for field in switches(game.options):
        now = getattr(game.options, field.name)
        around = [round(now * by) for by in (2 / 3, 1, 4 / 3)] if not field.choices else ()
        tried.append((field.name, now, field.choices or around))
    tried.append(("scenario.turns", turns, (turns - 2, turns, turns + 2)))
    found = [Suggestion(key, spelled(now), _sound(game, key, each)) for key, now, each in tried]
    return [each for each in found if {*each.values} - {each.now}]


def _sound(game: Game, key: str, values: Iterable[object]) -> list[str]:
    sound = []
    for value in dict.fromkeys(map(spelled, values)):
        with suppress(BadInput):
            Variant.of(game, {key: value})
            sound.append(value)
    return sound
