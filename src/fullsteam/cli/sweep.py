from typing import Annotated

from typer import Option

from fullsteam.cli.flags import HouseRules, Json, Seed, Settings
from fullsteam.cli.lab import (
    Bots,
    CsvFile,
    ReportFile,
    ScenarioName,
    Scheduler,
    Vary,
    WorkerCount,
    check_destinations,
    open_lab,
    present,
)


def sweep(
    scenario: ScenarioName,
    *,
    vary: Vary = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="FILE.toml", help="Another scenario, or house rules. May repeat."),
    ] = None,
    combine: Annotated[
        bool, Option("--combine", help="Try every combination of values, not one at a time.")
    ] = False,
    games: Annotated[int, Option(metavar="N", help="How many of each variant.")] = 1000,
    seed: Seed = None,
    bot: Bots = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    house_rules: HouseRules = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Compare rulings or forces on the same dice; every switch, unless told."""
    check_destinations(report, csv)
    with open_lab(scenario, house_rules, settings, bot, seed, workers, scheduler) as lab:
        found = lab.sweep(vary or (), games, against=against or (), combine=combine, csv=csv)
    present(lab, found, report, json)
