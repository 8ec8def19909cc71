from typing import Annotated

from typer import Option

from fullsteam.cli.flags import HouseRules, Json, Seed, Settings
from fullsteam.cli.lab import (
    Bots,
    CsvFile,
    ReportFile,
    ScenarioName,
    Scheduler,
    WorkerCount,
    check_destinations,
    open_lab,
    present,
)


def sim(
    scenario: ScenarioName,
    *,
    games: Annotated[int, Option(metavar="N", help="How many to play.")] = 1000,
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
    """Let bots play a scenario many times, to see if it is fair and fun."""
    check_destinations(report, csv)
    with open_lab(scenario, house_rules, settings, bot, seed, workers, scheduler) as lab:
        found = lab.simulate(games, csv=csv)
    present(lab, found, report, json)
