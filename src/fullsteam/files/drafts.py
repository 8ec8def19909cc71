"""Scenarios in the making, as plain values: begun from something, and drawn while still unsound."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Final

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.deployment import with_arrivals
from fullsteam.engine.errors import BadInput
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Placement, Scenario
from fullsteam.engine.state import AnyState, Outcome, Unit
from fullsteam.files.document import Document
from fullsteam.files.options import HEADER, options_in, ruleset_of, stock_options
from fullsteam.files.scenarios import Game, load_game, stock_scenarios
from fullsteam.files.sieve import Sieve
from fullsteam.files.values import as_written
from fullsteam.files.writing import scenario_content

Content = dict[str, Any]

PASSES: Final = 4  # Leaving out one entry can spoil another that refers to it.
PLAIN_SIDES: Final = ("red", "blue")
AS_SET_OUT: Final = (
    "This comes from a game with miniatures, so units stand where they were set out."
)


@dataclass(frozen=True)
class Sketch:
    """The sound part of a draft, set out. `owners` gives each unit's index in the draft's list."""

    game: Game
    state: AnyState
    owners: dict[str, int]

    def nameable(self) -> list[Unit]:
        """The units that a scenario can refer to: the first of each entry, such as a ship."""
        firsts: dict[int, Unit] = {}
        for unit, index in self.owners.items():
            firsts.setdefault(index, self.state.units[unit])
        return list(firsts.values())


def blank(rules: AnyRuleSet) -> Game:
    """An empty table, with as many sides as the rule set's simplest scenario."""
    games = [load_game(path) for path in stock_scenarios(rules).values()]
    if not games:
        raise BadInput(f"{rules.title} has no scenario to take its sides from.")
    model = min(games, key=lambda game: len(game.scenario.seats())).scenario
    sides = tuple(structs.replace(side, briefing="") for side in model.sides)
    if len(sides) == len(PLAIN_SIDES):
        sides = tuple(
            structs.replace(side, id=plain, name="", seats=())
            for side, plain in zip(sides, PLAIN_SIDES, strict=True)
        )
    return Game(rules, rules.scenario(title="A new scenario", sides=sides), stock_options(rules))


def sketch(document: Document) -> Sketch:
    """Set out as much as is sound, leaving out any unit, terrain or other entry at fault."""
    rules = ruleset_of(document)
    options = options_in(rules, document)
    sieve = Sieve(document.without(*HEADER, "options", "map"), whole_entries=True)
    readings = sieve.readings(rules.scenario, lambda new: new.problems(options), options=options)
    for scenario, _, problems in islice(readings, PASSES):
        if not problems:
            game = Game(rules, scenario, options)
            state, owners = _set_out(game)
            indexes = {unit: int(sieve.origin(("units", n))[1]) for unit, n in owners.items()}
            return Sketch(game, state, indexes)
    raise document.error(problems)


def _set_out(game: Game) -> tuple[AnyState, dict[str, int]]:
    state = game.rules.state(options=game.options, scenario=game.scenario)
    enlisted = game.rules.set_out(state, game.scenario.units)
    owners = {unit.id: index for index, units in enumerate(enlisted) for unit in units}
    state = with_arrivals(
        state, state.units
    )  # So that each can be dragged to where it will arrive.
    game.rules.make_sense_of(state, Context())
    return state, owners


def as_it_stands(game: Game, state: AnyState) -> Game:
    """A game's position as a scenario. Once it is over, only those who are left are in it."""
    rules = game.rules
    if not state.scenario.sides:
        raise BadInput("A roster has no table, so it cannot be made into a scenario.")
    if state.miniatures:
        state = _back_in_their_places(game, state)
    if rules.position is None:
        return _in_their_places(game, state)
    scenario = rules.position(state)
    sides = tuple(structs.replace(side, budget=None) for side in scenario.sides)
    scenario = structs.replace(scenario, sides=sides, lessons=())
    left = [unit for unit in scenario.units if unit.gone != "removed"]
    if isinstance(rules.prompts(state), Outcome):
        got_away = rules.quartermaster.got_away if rules.quartermaster else ()
        left = [structs.replace(u, gone="") for u in left if u.gone in ("", *got_away)]
    elif len(left) == len(scenario.units):
        return replace(game, scenario=scenario)
    return _sifted(game, list(map(as_written, left)), scenario)


def _back_in_their_places(game: Game, state: AnyState) -> AnyState:
    """The real table holds where the players' units have got to, so they start where they began."""
    state, outset = copy_of(state), _set_out(game)[0].units
    for unit in state.units.values():
        if unit.side and (was := outset.get(unit.id)):
            unit.x, unit.y, unit.heading = was.x, was.y, was.heading
    briefing = f"{state.scenario.briefing}\n\n{AS_SET_OUT}".lstrip()
    if AS_SET_OUT not in state.scenario.briefing:
        state.scenario = structs.replace(state.scenario, briefing=briefing)
    return state


def _sifted(game: Game, units: list[Content], scenario: Scenario[Any, Any]) -> Game:
    """A scenario with other units, and without the objectives that named the old."""
    content = scenario_content(replace(game, scenario=scenario)) | {"units": units}
    return replace(sketch(Document(scenario.title, content)).game, picture=game.picture)


def _in_their_places(game: Game, state: AnyState) -> Game:
    """For a rule set that cannot tell of its units' condition: they are fit again."""
    tokens = {token.unit for token in game.rules.scene(state).tokens}
    owners = _set_out(game)[1]
    standing: dict[int | str, Content] = {}
    for unit in state.in_play():
        index = owners.get(unit.id)
        if index is not None:
            keys = as_written(game.scenario.units[index])
        elif unit.id in tokens:
            keys = as_written(Placement(type=unit.type, name=unit.name, seat=unit.seat or None))
        else:
            continue
        if unit.id in tokens:
            # A key that names another unit says that this one starts on it, which is past.
            keys = {
                k: v
                for k, v in keys.items()
                if k in Placement.__struct_fields__ or str(v) not in owners
            }
            keys |= {
                "x": round(unit.x, 2),
                "y": round(unit.y, 2),
                "heading": round(unit.heading, 1),
            }
        standing.setdefault(unit.id if index is None else index, keys)
    return _sifted(game, list(standing.values()), game.scenario)
