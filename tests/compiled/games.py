"""Prints seeded games in full, for comparing one build with another."""

import sys
from contextlib import suppress
from functools import cached_property

from msgspec import json, structs

import fullsteam
from fullsteam.engine.bots import Bot
from fullsteam.engine.context import Context
from fullsteam.engine.paths import pose_of
from fullsteam.engine.rules import Rule
from fullsteam.engine.throws import Hits, Throw
from fullsteam.play.playout import Playout


def journals():
    for name in fullsteam.scenarios():
        game = fullsteam.load_game(name)
        for seed, bot in enumerate(["tactical", "random"]):
            yield from played(game, seed, {"all": bot})
        found = fullsteam.Lab(game, seed=1, workers=1).simulate(2)
        yield json.encode(structs.replace(found, seconds=0)).decode()
    for name in ("pulp/dogfight", "gempunks/carriage-heist", "steam/club-outing"):
        game = fullsteam.load_game(name)
        yield from played(game, 3, {"all": "easy", game.scenario.sides[0].id: "ace"}, last_turn=2)


def played(game, seed, bots, last_turn=None):
    with fullsteam.Match.start(game, seed) as match:
        match.seat(bots)
        match.advance(last_turn)
        yield from (f"{game.scenario.title} {bots} {entry}" for entry in match.journal())
        yield json.encode([match.state.units, match.scene()]).decode()


def subclasses():
    """What a rule set that is not compiled builds on classes that are."""

    class Doubles(Throw[bool]):
        def read(self, faces):
            return faces[0] == faces[self.last]

        @cached_property
        def last(self):
            return self.count - 1

    class Misses(Hits):
        def read(self, faces):
            return self.count - super().read(faces)

    class Loaded(Context):
        def faces(self, throw, rule, unit, seen_by):
            return [6] * throw.count

    class Timid(Bot):
        def order(self, prompt, pending, draws):
            return "hold" if prompt.kind in self.shunned else super().order(prompt, pending, draws)

        @cached_property
        def shunned(self):
            return ["fire"]

    class Counted(Playout):
        shots = 0

        def emit(self, rule, unit=None, seen_by=None, **facts):
            self.shots += rule.counts == "shot" and unit.side == "red"

    rule = Rule("own", "house", "")
    yield Doubles(2, 6).outcomes(), Loaded().roll(Doubles(2, 6), rule)
    yield Loaded().roll(Misses(3, 10, 8), rule)
    for timid in (False, True):
        playout = Counted(fullsteam.load_game("pulp/dogfight"), {"blue": "tactical"}, 1)
        playout.bots["red"] = Timid if timid else Bot
        playout.play()
        yield f"Red fired: {playout.shots > 0}"
    yield " ".join(map(str, slots()))


def slots():
    """Compiled code remembers where a class keeps a field, and must notice when that changes."""

    class Marker:
        __slots__ = ("heading", "x", "y")

    marker = Marker()
    marker.x, marker.y, marker.heading = 1.0, 2.0, 0.0
    yield from (pose_of(marker), pose_of(marker))
    Marker.x = 7.0
    yield pose_of(marker)
    del marker.heading
    with suppress(AttributeError):
        yield pose_of(marker)
    yield "no heading"


if __name__ == "__main__":
    print(*{"journals": journals, "subclasses": subclasses}[sys.argv[1]](), sep="\n")
