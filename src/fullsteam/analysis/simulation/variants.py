"""What a designer allows to vary, and the games that come of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Final

from fullsteam.analysis.simulation.forces import force, resized
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.quantities import plain, slug, whole_number
from fullsteam.files.document import Document, key_name
from fullsteam.files.fields import describe, spelled, switches
from fullsteam.files.options import (
    HouseRules,
    amend,
    open_house_rules,
    ruleset_of,
    stock_house_rules,
    with_house_rules,
)
from fullsteam.files.reader import Reader
from fullsteam.files.scenarios import Game, find_scenario, read_game

MOST_VARIANTS: Final = 500
EXAMPLES: Final = "red.rocketeer=2-8, melee_die=6,10 or scenario.turns=8-16/4"

_RANGE: Final = re.compile(r"(-?\d{1,9}) ?(?:-|\.\.|to) ?(-?\d{1,9})(?: ?/ ?([1-9]\d{0,8}))?")


@dataclass(frozen=True)
class Axis:
    """One thing to vary: an option, `scenario.KEY`, or the number of `SIDE.TYPE`."""

    key: str
    values: Sequence[str]

    @classmethod
    def read(cls, written: str) -> "Axis":
        """From `key=a,b,c`, where any value may be a range: `2-8`, or `30-90/15` in steps."""
        key, _, listed = written.partition("=")
        words = [word.strip() for word in listed.split(",") if word.strip()]
        if not key.strip() or not words:
            raise BadInput(f"--vary: {quoted(written)} should look like {EXAMPLES}.")
        values = dict.fromkeys(value for word in words for value in _spelt_out(word))
        return cls(key.strip(), list(values))


@dataclass(frozen=True)
class Variant:
    label: str
    game: Game

    @classmethod
    def of(cls, game: Game, changes: Mapping[str, str]) -> "Variant":
        label = ", ".join(f"{key}={value}" for key, value in changes.items())
        seats = game.scenario.seats()
        try:
            for key, value in changes.items():
                game = _changed(game, key, value)
            if problems := [cause for _, cause in game.scenario.problems(game.options)]:
                raise BadInput(*problems)
            if game.scenario.seats() != seats:
                raise BadInput("the sides and seats must stay as they are.")
            game.setup(Context())
        except BadInput as error:
            causes = (cause.removeprefix(", ").removeprefix(": ") for cause in error.args)
            raise BadInput(*(f"--vary {label}: {cause}" for cause in causes)) from None
        return cls(label, game)

    def same_as(self, game: Game) -> bool:
        return (self.game.scenario, self.game.options) == (game.scenario, game.options)


def rival(
    game: Game, name: Path | str | Document, house_rules: HouseRules, settings: Sequence[str]
) -> Variant:
    """Another scenario for the same sides, or this one under a further house-rules file."""
    if isinstance(name, Document):
        document, label = name, str(name.get("title") or name.name)
    elif str(name) in stock_house_rules(game.rules):
        document, label = open_house_rules(name), str(name)
    else:
        document, label = Document.open(find_scenario(name)), str(name)
    ruleset_of(document, game.rules)
    if document.get("sides") is None:
        options = with_house_rules(game.rules, game.options, [document])
        other = replace(game, options=options)
        document.refuse(((), cause) for _, cause in game.scenario.problems(options))
    else:
        other = read_game(document, house_rules, settings)
    if other.scenario.seats() != game.scenario.seats():
        raise BadInput(f"{label}: has other sides or seats, so its results cannot be compared.")
    return Variant(label, other)


def every_switch(game: Game) -> list[Axis]:
    """Each ruling that has a list of readings to choose from."""
    return [Axis(field.name, field.choices) for field in switches(game.options) if field.choices]


def one_at_a_time(game: Game, axes: Sequence[Axis]) -> list[Variant]:
    _within_limit(sum(len(axis.values) for axis in axes))
    return [Variant.of(game, {axis.key: value}) for axis in axes for value in axis.values]


def combined(game: Game, axes: Sequence[Axis]) -> list[Variant]:
    keys = [axis.key for axis in axes]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise BadInput(f"--vary: {twice[0]} is given twice. List all its values once.")
    _within_limit(prod(len(axis.values) for axis in axes))
    picks = product(*(axis.values for axis in axes)) if axes else ()
    return [Variant.of(game, dict(zip(keys, values, strict=True))) for values in picks]


def _within_limit(variants: int) -> None:
    if variants > MOST_VARIANTS:
        raise BadInput(f"--vary: {variants:,} variants are past the limit of {MOST_VARIANTS}.")


def _spelt_out(word: str) -> Iterable[str]:
    if not (match := _RANGE.fullmatch(plain(word))):
        return [word]
    values = range(int(match[1]), int(match[2]) + 1, int(match[3] or 1))
    if not values:
        raise BadInput(f"--vary: the range {quoted(word)} runs backwards.")
    _within_limit(len(values))
    return map(spelled, values)


def _changed(game: Game, key: str, value: str) -> Game:
    first, _, rest = key.partition(".")
    options = [field.name for field in describe(type(game.options), game.options)]
    if key_name(first) in options:
        setting = Document.of_settings("", [f"{key}={value}"])
        return replace(game, options=amend(game.rules, game.options, setting, setting.content))
    if key_name(first) == "scenario" and rest:
        setting, reader = Document.of_settings("", [f"{rest}={value}"]), Reader()
        scenario = reader.read(setting.content, game.rules.scenario, game.scenario)
        setting.refuse(reader.problems(game.options))
        return replace(game, scenario=scenario)
    side, kind = _force_named(game, key, options)
    if (count := whole_number(value)) < 0:
        raise BadInput("a number of units cannot be below 0.")
    return resized(game, side, kind, count)


def forces_in(game: Game) -> dict[str, int]:
    """The key that varies each force of a scenario, with its present size."""
    sides = [*(side.id for side in game.scenario.sides), None]
    keys = [f"{s}.{unit.type}" if s else unit.type for s in sides for unit in force(game, s)]
    return {key: keys.count(key) for key in dict.fromkeys(keys)}


def _force_named(game: Game, key: str, options: list[str]) -> tuple[str | None, str]:
    """The side and type meant by `SIDE.TYPE`, or by a type that only one side has."""
    sides = [side.id for side in game.scenario.sides]
    first, dot, kind = key.partition(".")
    if dot and slug(first) in sides:
        return slug(first), slug(kind)
    owners = [side for side in (None, *sides) if not dot and force(game, side, slug(key))]
    if not owners:
        raise BadInput(unknown("option or force", key, [*forces_in(game), *options]))
    if owners[0] is not None and len(owners) > 1:
        raise BadInput(f"several sides have these. Say whose, as in {owners[0]}.{slug(key)}.")
    return owners[0], slug(key)
