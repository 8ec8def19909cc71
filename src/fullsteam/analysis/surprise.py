"""A fresh scenario: its rule set makes it up, and bots play it until it is as hard as was asked."""

from collections.abc import Callable, Iterator
from typing import Final, get_args

from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.records import Played
from fullsteam.engine.errors import BadInput
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.surprises import Difficulty, Hat, Size, Wish
from fullsteam.files.document import Document
from fullsteam.files.scenarios import Game, read_game
from fullsteam.play.players import bots_for

SHARES: Final[dict[Difficulty, float]] = {"easy": 0.7, "even": 0.5, "hard": 0.3}
IDEAS: Final = 4
MOST_REFUSED: Final = 40
EDGES: Final = 4  # That are tried for one idea.
STAGES: Final = (
    (12, 0.26),
    (32, 0.14),
    (72, 0.08),
)  # So many games, and the miss that is let pass.
MOST_DRAWN: Final = 0.3


Adapt = Callable[[Game], Game]


def surprise(
    rules: AnyRuleSet,
    seed: int,
    size: Size,
    difficulty: Difficulty,
    adapt: Adapt = lambda game: game,
) -> Game:
    """The difficulty is for the first side. If no try comes close enough, the closest is taken.

    Each is first given to `adapt`, which may refuse it, as a ship would a road.
    """
    tried = []
    scale = 1 + get_args(Size).index(size)
    for game, miss, passed in _tries(rules, seed, scale, difficulty, adapt):
        if passed:
            return game
        tried.append((abs(miss), game))
    return min(tried, key=lambda each: each[0])[1]


def _tries(
    rules: AnyRuleSet, seed: int, size: int, difficulty: Difficulty, adapt: Adapt
) -> Iterator[tuple[Game, float, bool]]:
    if rules.surprise is None:
        raise BadInput(f"{rules.title} cannot make up a scenario.")
    wanted, refusals = SHARES[difficulty], list[BadInput]()
    for idea in range(IDEAS + MOST_REFUSED):
        if idea - len(refusals) == IDEAS:
            return
        edge, least, most = 2 * wanted - 1, -1.0, 1.0
        for attempt in range(EDGES):
            content = rules.surprise(Hat(seed, idea), Wish(size, edge))
            game = read_game(Document("The surprise", {"ruleset": rules.name, **content}))
            try:
                game = adapt(game)
            except BadInput as refusal:
                refusals.append(refusal)
                break
            miss, passed = _trial(game, wanted, first_seed=1000 * attempt)
            yield game, miss, passed
            least, most = (least, edge) if miss > 0 else (edge, most)
            edge = min(max(edge - 1.5 * miss, (3 * least + most) / 4), (least + 3 * most) / 4)
    if len(refusals) == IDEAS + MOST_REFUSED:
        raise BadInput("No surprise could be made that suits.", *refusals[-1].args)


def _trial(game: Game, wanted: float, first_seed: int) -> tuple[float, bool]:
    """How far the first side's share is over what is wanted, and whether that will do."""
    fixture = Fixture(game, bots_for(game.rules, game.scenario, {"all": None}))
    side, played = game.scenario.sides[0].id, list[Played]()
    for games, tolerance in STAGES:
        played += fixture.play(range(first_seed + len(played), first_seed + games)).games
        decided = [each for each in played if each.result in ("win", "loss")]
        miss = sum(side in each.winners for each in decided) / max(1, len(decided)) - wanted
        if len(decided) < (1 - MOST_DRAWN) * games or not all(each.finished for each in played):
            return miss + (1 if miss > 0 else -1) * MOST_DRAWN, False
        if abs(miss) > tolerance:
            return miss, False
    return miss, True
