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


def balance(
    scenario: ScenarioName,
    *,
    vary: Vary = None,
    target: Annotated[
        float | None,
        Option(metavar="PERCENT", help="How often a lone side should win; 50 if left out."),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="How many games confirm the result.")] = 1000,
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
    """Search what may vary for the most even game, and confirm it on fresh dice."""
    check_destinations(report, csv)
    with open_lab(scenario, house_rules, settings, bot, seed, workers, scheduler) as lab:
        found = lab.balance(vary or (), games, target=target and target / 100, csv=csv)
    present(lab, found, report, json)
