from pathlib import Path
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
from fullsteam.cli.new import write_scenario
from fullsteam.engine.errors import BadInput


def balance(
    scenario: ScenarioName,
    *,
    vary: Vary = None,
    target: Annotated[
        float | None,
        Option(metavar="PERCENT", help="How often a lone side should win; 50 if left out."),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="How many games confirm the result.")] = 1000,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE.toml", help="Write the most even game.")
    ] = None,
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
    if output and (output.suffix.lower() != ".toml" or output.exists()):
        raise BadInput(f"{output}: should be a new file whose name ends in .toml.")
    check_destinations(report, csv, output)
    with open_lab(scenario, house_rules, settings, bot, seed, workers, scheduler) as lab:
        found = lab.balance(
            vary or (), games, target=None if target is None else target / 100, csv=csv
        )
    if output and found.best:
        write_scenario(lab.variants(vary or ())[found.best.label], output)
    present(lab, found, report, json)
