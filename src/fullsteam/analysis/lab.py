"""The balance lab: one scenario, played by bots as often as it takes to answer a question."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from fullsteam.analysis.reports import of_sim, of_variants
from fullsteam.analysis.reports.destination import writing
from fullsteam.analysis.reports.layout import Report
from fullsteam.analysis.reports.setting import Setting
from fullsteam.analysis.reports.spreadsheet import ENCODING, Sheet
from fullsteam.analysis.simulation.balance import Balance, balance
from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.run import MOST_GAMES, Progress, Run, stopping_at_ctrl_c
from fullsteam.analysis.simulation.sim import Simulation, simulate
from fullsteam.analysis.simulation.sweep import Sweep, sweep
from fullsteam.analysis.simulation.variants import (
    EXAMPLES,
    Axis,
    combined,
    every_switch,
    one_at_a_time,
    rival,
)
from fullsteam.analysis.simulation.workers import Pool, Workers, WorkersLost, cores
from fullsteam.engine.chance import new_seed
from fullsteam.engine.errors import BadInput
from fullsteam.files.document import Document
from fullsteam.files.options import HouseRules
from fullsteam.files.scenarios import Game, load_game
from fullsteam.play.players import bots_for

Findings = Simulation | Sweep | Balance
File = Path | str

MOST_WORKERS: Final = 256


class Lab:
    """Plays a scenario, given by id or path, between bots; or plays a loaded `Game` as it is.

    `bots` maps sides or seats to bots' names, and the rest get the usual bot. Games are played on
    every core, on so many `workers`, or on the Dask cluster at `scheduler`; the results depend only
    on the `seed`. `progress(played, expected)` is called after each batch. Ctrl-C, or `stop` from
    another thread, ends a run early, and it returns what it has with `stopped` set.
    """

    def __init__(
        self,
        scenario: File | Game,
        *,
        house_rules: HouseRules = (),
        settings: Iterable[str] = (),
        bots: Mapping[str, str | None] | None = None,
        seed: int | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._house_rules, self._settings = list(house_rules), list(settings)
        flags = [f"--rules={f.name if isinstance(f, Document) else f}" for f in self._house_rules]
        flags += [f"--set={setting}" for setting in self._settings]
        if isinstance(scenario, Game):
            if flags:
                raise BadInput("A loaded game has its options already: give them to load_game.")
            self.game, name = scenario, "SCENARIO"
        else:
            self.game, name = load_game(scenario, self._house_rules, self._settings), str(scenario)
        if not self.game.scenario.sides:
            raise BadInput("A roster has no sides, so there is no game to play.")
        if workers is not None and scheduler is not None:
            raise BadInput(
                "Give --workers or --scheduler, not both: a cluster has its own workers."
            )
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            raise BadInput(f"--workers: give from 1 to the limit of {MOST_WORKERS}, not {workers}.")
        seated = bots_for(self.game.rules, self.game.scenario, {"all": None, **(bots or {})})
        self.seed = 1 + new_seed() % 9999 if seed is None else seed  # Short enough to type again.
        self._fixture = Fixture(self.game, seated)
        self._workers, self._scheduler, self._progress = workers, scheduler, progress
        self._stop = threading.Event()
        self.setting = Setting(self._fixture, [name, *flags])

    def simulate(self, games: int = 1000, *, csv: File | None = None) -> Simulation:
        """Play so many games. `csv` gets a row for each."""
        with self._run(games) as run, self._sheet(csv) as sheet:
            return simulate(run, self._fixture, self.seed, games, sheet.add_game if sheet else None)

    def sweep(
        self,
        vary: Iterable[str] = (),
        games: int = 1000,
        *,
        against: Iterable[File | Document] = (),
        combine: bool = False,
        csv: File | None = None,
    ) -> Sweep:
        """Compare variants with the game as written, in so many games of each.

        They are each value in `vary`, such as `melee_die=6` or `red.rocketeer=2-8`, or with
        `combine` each combination; and each scenario or house-rules file in `against`. With
        neither, they are the other readings of every switch.
        """
        axes = [Axis.read(written) for written in vary]
        rivals = [rival(self.game, name, self._house_rules, self._settings) for name in against]
        if not axes and not rivals:
            axes = every_switch(self.game)
        varied = (combined if combine else one_at_a_time)(self.game, axes)
        variants = [variant for variant in varied if not variant.same_as(self.game)] + rivals
        if not variants:
            raise BadInput(f"Nothing differs from the game as written. Try --vary {EXAMPLES}.")
        with self._run(games, len(variants) + 1) as run, self._sheet(csv) as sheet:
            found = sweep(run, self._fixture, variants, self.seed, games)
            if sheet:
                sheet.add_variants(found)
        return found

    def balance(
        self,
        vary: Iterable[str],
        games: int = 1000,
        *,
        target: float | None = None,
        csv: File | None = None,
    ) -> Balance:
        """Find the most even combination of the values in `vary`, and confirm it in `games` more.

        Rivals should share the wins equally. A lone side should win `target` of its games: half,
        unless told.
        """
        sides = len(self.game.scenario.sides)
        if target is not None and sides > 1:
            raise BadInput("--target is for a scenario of one side. Rivals share the wins equally.")
        if target is not None and not 0 < target < 1:
            raise BadInput(f"--target: {target:.0%} is not between 0% and 100%.")
        if not (variants := combined(self.game, [Axis.read(written) for written in vary])):
            raise BadInput(f"Say what may vary, as in --vary {EXAMPLES}.")
        with self._run(games, len(variants) + 1) as run, self._sheet(csv) as sheet:
            aim = target or 1 / max(2, sides)
            found = balance(run, self._fixture, variants, self.seed, games, aim)
            if sheet:
                sheet.add_variants(found)
        return found

    def variants(self, vary: Iterable[str]) -> dict[str, Game]:
        """The game for each combination of values, by the label that results call it."""
        varied = combined(self.game, [Axis.read(written) for written in vary])
        return {variant.label: variant.game for variant in varied}

    def stop(self) -> None:
        self._stop.set()

    def report(self, found: Findings) -> Report:
        """This lab's findings in words and tables."""
        match found:
            case Simulation():
                return of_sim.report(found, self.setting)
            case Sweep():
                return of_variants.sweep_report(found, self.setting)
            case Balance():
                return of_variants.balance_report(found, self.setting)

    def html(self, found: Findings) -> str:
        """The report as a page that stands alone, with charts."""
        from fullsteam.analysis.reports.page import html

        return html(self.report(found))

    @contextmanager
    def _run(self, games: int, fixtures: int = 1) -> Iterator[Run]:
        if not 1 <= games <= MOST_GAMES:
            raise BadInput(f"--games: give from 1 to the limit of {MOST_GAMES:,}, not {games:,}.")
        try:
            with closing(self._hire(games * fixtures)) as workers, stopping_at_ctrl_c(self._stop):
                yield Run(workers, self._progress, self._stop)
        except WorkersLost as error:
            raise BadInput(str(error)) from None
        finally:
            self._stop.clear()

    def _hire(self, games: int) -> Workers:
        if self._scheduler is not None:
            from fullsteam.analysis.simulation.cluster import Cluster

            if not self._fixture.portable:
                raise BadInput("--scheduler: workers can only play a rule set that is installed.")
            return Cluster(self._scheduler, self.game.rules.name)
        count = min(games, self._workers or cores())
        return Pool(count) if count > 1 and self._fixture.portable else Workers()

    @contextmanager
    def _sheet(self, path: File | None) -> Iterator[Sheet | None]:
        if path is None:
            yield None
            return
        with writing(Path(path), ENCODING) as file:
            yield Sheet(file, self.setting)
