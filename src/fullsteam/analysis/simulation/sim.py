"""One fixture played many times: who wins, and whether it makes a good game."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs

from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.notebook import Grid
from fullsteam.analysis.simulation.records import Played, Sightings, Triggered
from fullsteam.analysis.simulation.run import Run, seeds_of
from fullsteam.analysis.simulation.tally import SeatFigures, Standing, Tally
from fullsteam.engine.ruleset import AnyRuleSet


class Loss(Struct, frozen=True):
    """So many units left play in this way: `how`, under `rule`, and `by` a unit of that type."""

    how: str
    rule: str
    by: str
    count: int


class UnitFigures(Struct, frozen=True):
    """Totals for one side's units of one type, over all the finished games.

    `kills` are the enemies that they put out of play, whether killed, captured or driven off.
    """

    side: str
    type: str
    fielded: int
    attacks: int
    kills: int
    losses: list[Loss]


class Heat(Struct, frozen=True):
    """Counts for squares of the table, in rows: where each side ended turns, and units fell."""

    visits: dict[str, list[list[int]]]
    falls: list[list[int]]


class Simulation(Standing, frozen=True, kw_only=True):
    """`lengths` and `first_shots` count finished games by turn. `examples` are worth a replay.

    `casualties` counts, by id, the games in which each of the players' units was lost. `unused` are
    the slugs of the rules that have a line in the journal and never came up. `stopped` says why
    fewer games were played than were asked for.
    """

    seconds: float
    seed: int
    stopped: str | None
    lengths: dict[int, int]
    first_shots: dict[int, int]
    seats: dict[str, SeatFigures]
    units: list[UnitFigures]
    casualties: dict[str, int]
    unused: list[str]
    triggers: list[Triggered]
    examples: dict[str, Played]
    heat: Heat


def simulate(
    run: Run, fixture: Fixture, seed: int, games: int, each: Callable[[Played], object] | None
) -> Simulation:
    scenario = fixture.game.scenario
    titles = {side.id: side.title for side in scenario.sides}
    tally, sightings = Tally(scenario), Sightings()
    examples: dict[str, tuple[int, Played]] = {}
    for (batch,) in run.rounds([fixture], seeds_of(seed, games)):
        tally.add(batch.games)
        sightings.add(batch.sightings)
        for game in batch.games:
            for label, merit in _claims(game, titles):
                if label not in examples or merit > examples[label][0]:
                    examples[label] = merit, game
            if each:
                each(game)
    return Simulation(
        **structs.asdict(tally.standing()),
        seconds=round(run.seconds, 4),
        seed=seed,
        stopped=run.stopped,
        lengths=dict(sorted(tally.lengths.items())),
        first_shots=dict(sorted(tally.first_shots.items())),
        seats=tally.seats(),
        units=_units(sightings, titles),
        casualties=dict(sorted(sightings.casualties.items(), key=lambda pair: (-pair[1], pair[0]))),
        unused=[slug for slug in _told(fixture.game.rules) if slug not in sightings.rules],
        triggers=sightings.triggers(fixture.game.options),
        examples={label: examples[label][1] for label in sorted(examples)},
        heat=_heat(sightings, Grid(scenario.width, scenario.height), titles),
    )


def _told(rules: AnyRuleSet) -> list[str]:
    """The rules that show when they are applied. The others only say what is allowed."""
    return [rule.slug for each in rules.chapters for rule in each.rules if rule.says or rule.kind]


def _claims(game: Played, titles: dict[str, str]) -> Iterator[tuple[str, int]]:
    """What a game is an example of, and how good a one."""
    if not game.finished:
        return
    yield "Longest", game.turns
    yield "Shortest", -game.turns
    for side in game.winners:
        others = [score for other, score in game.scores.items() if other != side]
        lead = game.scores.get(side, 0) - max(others, default=0)
        yield f"Best win for {titles.get(side, side)}", lead
    if not game.winners:
        yield f"A {game.result}", 0
    if game.first_shot is None:
        yield "No attack made", 0
    if any(seated.out_early for seated in game.seats.values()):
        yield "A seat out early", max(seated.idle for seated in game.seats.values())


def _units(sightings: Sightings, sides: Iterable[str]) -> list[UnitFigures]:
    places = {side: place for place, side in enumerate(sides)}
    commonest = sorted(sightings.fates.items(), key=lambda pair: (-pair[1], pair[0]))
    return [
        UnitFigures(
            *force,
            sightings.fielded[force],
            sightings.attacks[force],
            sightings.kills[force],
            [Loss(*fate, count) for (victim, fate), count in commonest if victim == force],
        )
        for force in sorted(sightings.fielded, key=lambda f: (places.get(f[0], len(places)), f))
    ]


def _heat(sightings: Sightings, grid: Grid, sides: Iterable[str]) -> Heat:
    width = grid.columns
    rows = [range(row * width, (row + 1) * width) for row in range(grid.rows)]
    present = {side for side, _ in sightings.visits}
    visits = {
        side: [[sightings.visits[side, square] for square in row] for row in rows]
        for side in (*sides, "")
        if side in present
    }
    return Heat(visits, [[sightings.falls[square] for square in row] for row in rows])
