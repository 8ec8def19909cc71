"""The report of a simulation: is it fair, and is it a good game?"""

from collections import Counter

from fullsteam.analysis.previews import percent
from fullsteam.analysis.reports.layout import (
    Bar,
    HeatMap,
    Histograms,
    Intervals,
    Plan,
    Report,
    Section,
)
from fullsteam.analysis.reports.setting import (
    Setting,
    average,
    counted,
    fault,
    how_often,
    interval,
    unfinished,
    with_interval,
)
from fullsteam.analysis.simulation.balance import TOLERANCE
from fullsteam.analysis.simulation.estimates import mean, percentile, rate
from fullsteam.analysis.simulation.records import Played
from fullsteam.analysis.simulation.sim import Simulation, UnitFigures
from fullsteam.engine.context import Context
from fullsteam.engine.wording import listed

COMMONEST = 3


def report(found: Simulation, setting: Setting) -> Report:
    sections = _Sections(found, setting)
    return setting.report(
        "simulation",
        sections.finding(),
        [
            found.stopped and f"{found.stopped} These are the games played until then.",
            unfinished([found]),
        ],
        f"{counted(found.games, 'game')} from seed {found.seed}, in {found.seconds:.1f} s.",
        *(sections.all() if found.games else ()),
    )


class _Sections:
    def __init__(self, found: Simulation, setting: Setting) -> None:
        self.found = found
        self.setting = setting
        self.finished = sum(found.lengths.values())
        state = setting.game.setup(Context())
        self.scene = setting.game.rules.scene(state)
        self.starts = [(unit.side, (unit.x, unit.y)) for unit in state.in_play()]
        self.names = {unit.id: unit.name for unit in state.in_play()}
        cards = [card for card in self.scene.cards if card.unit in state.units]
        self.types = {state.units[card.unit].type: card.kind for card in cards}

    def finding(self) -> str:
        found, side = self.found, self.setting.side
        won = sum(found.wins.values())
        if not won:
            return "Nobody won a game." if found.games else "No game was played."
        if len(found.shares) == 1:
            ((only, share),) = found.rates.items()
            return f"{side(only)} won {with_interval(share)} of the games."
        leader, share = max(found.shares.items(), key=lambda pair: pair[1].value)
        fair, shares = 1 / len(found.shares), found.shares.values()
        if all(each.low <= fair <= each.high for each in shares):
            verdict = "No side has an edge that these games can show"
        elif all(abs(each.value - fair) <= TOLERANCE for each in shares):
            verdict = "The game is close, with a slight edge"
        else:
            verdict = "The game is uneven"
        return f"{verdict}: {side(leader)} took {with_interval(share)} of the wins."

    def all(self) -> list[Section]:
        if not self.finished:
            return [self.results(), self.faults()]
        played = [self.pace(), self.seats(), self.heat(), self.units(), self.losses()]
        own = how_often(("", each, self.finished) for each in self.found.triggers)
        return [self.results(), own, *played, self.unused(), self.examples(), self.faults()]

    def results(self) -> Section:
        found = self.found
        ways = [
            (f"{listed([self.setting.side(side) for side in sides.split('+')])} won", sides, games)
            for sides, games in found.wins.items()
        ]
        others = {
            "Drawn": found.draws,
            "Lost to the rules": found.losses,
            "Did not end": found.timeouts,
            "Raised an error": found.errors,
        }
        ways += [(label, "", games) for label, games in others.items() if games]
        bars = [Bar(label, rate(games, found.games), side) for label, side, games in ways]
        rows: list[tuple[str, ...]] = [
            (bar.label, f"{games:,}", percent(bar.share.value), interval(bar.share))
            for bar, (_, _, games) in zip(bars, ways, strict=True)
        ]
        note = "The true rate lies within the interval 19 times in 20."
        header = ("Result", "Games", "Rate", "95% interval")
        return Section("Who wins", note, header, rows, Intervals("Share of all games", bars))

    def pace(self) -> Section:
        counts = {"Last turn": self.found.lengths, "First attack": self.found.first_shots}
        counts = {title: turns for title, turns in counts.items() if turns}
        rows: list[tuple[str, ...]] = [
            (
                title,
                average(mean(turns)),
                _span(percentile(turns, 0.1), percentile(turns, 0.9)),
                _span(min(turns), max(turns)),
            )
            for title, turns in counts.items()
        ]
        peaceful = self.finished - sum(self.found.first_shots.values())
        note = f"Nobody attacked in {percent(peaceful / self.finished)} of games." * bool(peaceful)
        header = ("Turn of", "Average", "8 games in 10", "All games")
        return Section("Pace", note, header, rows, Histograms(counts, self.finished))

    def seats(self) -> Section:
        rows: list[tuple[str, ...]] = [
            (
                seat,
                with_interval(f.out_early),
                average(f.idle_turns),
                average(f.quiet_turns),
                f"Turn {f.first_fight}" if f.first_fight <= max(self.found.lengths) else "None",
            )
            for seat, f in self.found.seats.items()
        ]
        note = (
            "A seat is out early if it has made its last decision with a third of the game still "
            "to play. An idle turn gives it nothing to think about. In a quiet turn it neither "
            "attacks nor is attacked. Its first fight has come by that turn in half of the games."
        )
        header = ("Seat", "Out early", "Idle turns", "Quiet turns", "First fight")
        return Section("Each player's game", note, header, rows)

    def units(self) -> Section:
        rows: list[tuple[str, ...]] = [
            (
                self._force(units),
                f"{round(units.fielded / self.finished, 1):g}",
                f"{units.attacks / units.fielded:.1f}",
                f"{units.kills / units.fielded:.2f}",
                percent(sum(loss.count for loss in units.losses) / units.fielded),
            )
            for units in self.found.units
        ]
        note = "Averages for one unit in one game. Kills include enemies captured or driven off."
        if doomed := list(self.found.casualties.items())[:COMMONEST]:
            often = [f"{self.names[unit]} ({games / self.finished:.0%})" for unit, games in doomed]
            note += f" Of the players' units, the most often lost: {listed(often)}."
        header = ("Units", "In a game", "Attacks", "Kills", "Lost")
        return Section("What units achieve", note, header, rows)

    def losses(self) -> Section:
        rows: list[tuple[str, ...]] = []
        for units in self.found.units:
            ways, culprits = Counter[str](), Counter[str]()
            for loss in units.losses:
                ways[f"{loss.how} ({loss.rule.partition('.')[2]})"] += loss.count
                culprits[self._type(loss.by) or "nobody"] += loss.count
            if ways:
                rows.append((self._force(units), _commonest(ways), _commonest(culprits)))
        note = "The commonest fates with the rule that dealt each, and who last hurt the unit."
        return Section("How units are lost", note, ("Units", "Fate", "By"), rows)

    def unused(self) -> Section:
        chapters: dict[str, list[str]] = {}
        for chapter in self.setting.game.rules.chapters:
            for rule in chapter.rules:
                if rule.slug in self.found.unused:
                    chapters.setdefault(chapter.title, []).append(rule.title)
        rows: list[tuple[str, ...]] = [(title, ", ".join(each)) for title, each in chapters.items()]
        note = "These forces gave no occasion for them, or the bots never chose to use them."
        return Section("Rules that never came up", note, ("Chapter", "Rules"), rows)

    def heat(self) -> Section:
        heat, scene = self.found.heat, self.scene
        plans = [
            Plan(self.setting.side(side), side, counts, [at for s, at in self.starts if s == side])
            for side, counts in heat.visits.items()
        ]
        plans.append(Plan("Where units were lost", None, heat.falls, []))
        outlines = [[*shape.points, *shape.points[: shape.closed]] for shape in scene.shapes]
        note = "Where units ended their turns: the darker, the more often. Rings mark the set-up."
        chart = HeatMap(scene.width, scene.height, scene.measure, outlines, plans)
        return Section("The table", note, chart=chart)

    def examples(self) -> Section:
        games = self.found.examples
        rows: list[tuple[str, ...]] = [
            (label, str(game.seed), str(game.turns), self._score(game))
            for label, game in games.items()
        ]
        note = f"Replay any game with: {self.setting.replay} --seed SEED"
        seeds = [str(game.seed) for game in games.values()]
        return Section(
            "Games to watch", note, ("Game", "Seed", "Turns", "Score"), rows, seeds=seeds
        )

    def faults(self) -> Section:
        games = self.found.faults
        note = f"The first {len(games)}; the CSV has them all. Replay one to see what went wrong."
        rows: list[tuple[str, ...]] = [fault(game) for game in games]
        seeds = [str(game.seed) for game in games]
        return Section("Unfinished games", note, ("Seed", "Turn", "Cause"), rows, seeds=seeds)

    def _score(self, game: Played) -> str:
        return ", ".join(f"{self.setting.side(side)} {n}" for side, n in game.scores.items())

    def _force(self, units: UnitFigures) -> str:
        kind = self._type(units.type)
        return f"{self.setting.side(units.side)}: {kind}" if units.side else kind

    def _type(self, name: str) -> str:
        return self.types.get(name) or name.replace("-", " ").capitalize()


def _span(first: int, last: int) -> str:
    return f"{first} to {last}" if first < last else str(first)


def _commonest(counts: Counter[str]) -> str:
    shares = [(name, count / counts.total()) for name, count in counts.most_common(COMMONEST)]
    return "\n".join(f"{share:.0%} {name}" for name, share in shares if share >= 0.01)
