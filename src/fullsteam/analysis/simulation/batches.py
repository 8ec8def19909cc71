"""The unit of work: some seeds of one fixture, played here or on a worker far away."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from time import perf_counter

from msgspec import convert, json

from fullsteam.analysis.simulation.records import Batch, Played, Sightings
from fullsteam.analysis.simulation.watcher import Watcher
from fullsteam.engine.schema import printable
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game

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

    def play(self, seeds: range) -> Batch:
        started, sightings = perf_counter(), Sightings()
        games = [self._play_one(seed, sightings) for seed in seeds]
        return Batch(games, sightings, perf_counter() - started)

    def _play_one(self, seed: int, sightings: Sightings) -> Played:
        watcher = None
        try:
            watcher = Watcher(self.game, self.bots, seed)
            return watcher.watch(sightings)
        except Exception as error:  # A fault in one game must not cost the run all the others.
            said = printable(f"{type(error).__name__}: {error}")[:LONGEST_ERROR]
            return Played(seed, "error", watcher.turn if watcher else 1, error=said)


def play_packed(packed: bytes, seeds: range) -> Batch:
    return _unpack(packed).play(seeds)


@lru_cache(maxsize=64)
def _unpack(packed: bytes) -> Fixture:
    name, scenario, options, bots = json.decode(packed)
    rules = find_ruleset(name)
    game = Game(rules, convert(scenario, rules.scenario), convert(options, rules.options))
    return Fixture(game, bots)
