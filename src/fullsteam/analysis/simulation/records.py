"""What is kept of simulated games: a line for each, and counts for the units in them all."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct, field

from fullsteam.engine.scenario import Options

Result = Literal["win", "draw", "loss", "timeout", "error"]
Force = tuple[str, str]
"""A side, and a type of unit."""


class Seated(Struct, frozen=True):
    """How one game went for one seat.

    It is `out_early` if it has made its last decision with a third of the game still to play. An
    `idle` turn asks it nothing but routine; in a `quiet` one it neither attacks nor is attacked.
    Its `first_fight` is the first turn that was not quiet, or one past the last.
    """

    out_early: bool
    idle: int
    quiet: int
    first_fight: int


class Played(Struct, frozen=True):
    """One game. A `loss` is a co-operative defeat, and a `timeout` a game that would not end."""

    seed: int
    result: Result
    turns: int
    winners: tuple[str, ...] = ()
    scores: dict[str, int] = {}
    first_shot: int | None = None
    seats: dict[str, Seated] = {}
    error: str = ""

    @property
    def finished(self) -> bool:
        return self.result not in ("timeout", "error")


class Fate(NamedTuple):
    """How a unit left play: `how` in its own word, under which rule, and `by` what type."""

    how: str
    rule: str
    by: str


class Triggered(Struct, frozen=True):
    """A user's trigger took effect so many `times`, in so many `games`."""

    title: str
    times: int
    games: int


class Sightings(Struct):
    """Counts over finished games. They are whole numbers, so they add up alike in any order."""

    fielded: Counter[Force] = field(default_factory=Counter)
    attacks: Counter[Force] = field(default_factory=Counter)
    kills: Counter[Force] = field(default_factory=Counter)
    fates: Counter[tuple[Force, Fate]] = field(default_factory=Counter)
    visits: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By side and square of the table, the units that ended a turn there."""
    falls: Counter[int] = field(default_factory=Counter)
    """By square, the units lost there."""

    casualties: Counter[str] = field(default_factory=Counter)
    """By id, the games in which a unit that a player began with was lost."""

    rules: Counter[str] = field(default_factory=Counter)
    """By slug, the games in which a rule came up."""

    triggered: Counter[str] = field(default_factory=Counter)
    triggered_in: Counter[str] = field(default_factory=Counter)
    """By slug, the times that a user's trigger took effect, and the games in which it did."""

    def triggers(self, options: Options) -> "list[Triggered]":
        return [
            Triggered(each.title, self.triggered[each.slug], self.triggered_in[each.slug])
            for each in options.triggers
            if each.on
        ]

    def add(self, other: "Sightings") -> None:
        for name in self.__struct_fields__:
            getattr(self, name).update(getattr(other, name))


class Batch(Struct, frozen=True):
    """Some games of one fixture, in the order of their seeds, and the time that they took."""

    games: list[Played]
    sightings: Sightings
    seconds: float
