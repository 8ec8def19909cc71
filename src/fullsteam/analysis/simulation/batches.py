"""The unit of work: some seeds of one fixture, played here or on a worker far away."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from time import perf_counter
from typing import Any

from msgspec import convert, json, structs, to_builtins

from fullsteam.analysis.simulation.notebook import Notebook
from fullsteam.analysis.simulation.records import Batch, Played
from fullsteam.analysis.simulation.watcher import Watcher
from fullsteam.engine.context import Context
from fullsteam.engine.schema import printable
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game
from fullsteam.play.snapshots import FIXED

LONGEST_ERROR = 300


@dataclass(frozen=True)
class Fixture:
    """A game with a bot in every seat. All that it lacks is a seed."""

    game: Game
    bots: Mapping[str, str]

    @property
    def portable(self) -> bool:
        """Whether another process would find these very rules by their name."""
        rules = self.game.rules
        return rules.name in ruleset_names() and find_ruleset(rules.name) is rules

    @cached_property
    def packed(self) -> bytes:
        """Everything that a worker needs, so that it reads none of the user's files."""
        game = self.game
        return json.encode([game.rules.name, game.scenario, game.options, self.bots])

    @cached_property
    def _set_out(self) -> Game:
        return _SetOut(**vars(self.game))

    def play(self, seeds: range) -> Batch:
        started, table = perf_counter(), self.game.scenario
        game, notebook = self._set_out, Notebook(table.width, table.height)
        games = [self._play_one(game, seed, notebook) for seed in seeds]
        return Batch(games, notebook.sightings(), perf_counter() - started)

    def _play_one(self, game: Game, seed: int, notebook: Notebook) -> Played:
        watcher = None
        try:
            watcher = Watcher(game, self.bots, seed, notebook)
            return watcher.watch()
        except Exception as error:  # A fault in one game must not cost the run all the others.
            said = printable(f"{type(error).__name__}: {error}")[:LONGEST_ERROR]
            return Played(seed, "error", watcher.turn if watcher else 1, error=said)


class _SetOut(Game):
    """Sets the table out once, and copies it for each game: setting out takes no dice."""

    def setup(self, ctx: Context) -> Any:
        fixed, moving = self._opening
        return convert(to_builtins(moving) | fixed, self.rules.state)

    @cached_property
    def _opening(self) -> tuple[dict[str, object], dict[str, object]]:
        fields = structs.asdict(super().setup(Context()))
        return {name: fields.pop(name) for name in FIXED}, fields


def play_packed(packed: bytes, seeds: range) -> Batch:
    return _unpack(packed).play(seeds)


@lru_cache(maxsize=64)
def _unpack(packed: bytes) -> Fixture:
    name, scenario, options, bots = json.decode(packed)
    rules = find_ruleset(name)
    game = Game(rules, convert(scenario, rules.scenario), convert(options, rules.options))
    return Fixture(game, bots)
