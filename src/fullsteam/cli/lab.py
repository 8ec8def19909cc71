"""What `sim`, `sweep` and `balance` share: their flags, the progress bar and the findings."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import structs
from typer import Argument, Exit, Option

from fullsteam.cli.output import columns, say, say_json, wrapped
from fullsteam.cli.play import wanted_bots
from fullsteam.engine.errors import BadInput

if TYPE_CHECKING:  # The lab is imported only by the commands that use it.
    from fullsteam.analysis.lab import Findings, Lab
    from fullsteam.analysis.reports.layout import Report

INTERRUPTED = 130

ScenarioName = Annotated[str, Argument(metavar="SCENARIO", help="An id or a TOML file.")]
Vary = Annotated[
    list[str] | None,
    Option(
        metavar="KEY=VALUES",
        help="An option (melee_die=6,10), the size of a force (red.rocketeer=2-8) or a key of the "
        "scenario (scenario.turns=8-16/4). May repeat.",
    ),
]
Bots = Annotated[
    list[str] | None,
    Option(metavar="SIDE=NAME", help="Seat a bot: tactical (default), easy, ace or random."),
]
WorkerCount = Annotated[int | None, Option(metavar="N", help="Processes; one a core if left out.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster, as in tcp://HOST:8786.")
]
ReportFile = Annotated[Path | None, Option(metavar="FILE.html", help="Write a report with charts.")]
CsvFile = Annotated[
    Path | None, Option(metavar="FILE", help="Write the results for a spreadsheet.")
]


def check_destinations(*paths: Path | None) -> None:
    from fullsteam.analysis.reports.destination import check_writable

    wanted = [path for path in paths if path]
    if len({path.resolve() for path in wanted}) < len(wanted):
        raise BadInput("Each output needs a file of its own.")
    for path in wanted:
        check_writable(path)


@contextmanager
def open_lab(
    scenario: str,
    house_rules: list[Path] | None,
    settings: list[str] | None,
    bots: list[str] | None,
    seed: int | None,
    workers: int | None,
    scheduler: str | None,
) -> Iterator["Lab"]:
    from fullsteam.analysis.lab import Lab

    with _progress_bar() as progress:
        yield Lab(
            scenario,
            house_rules=house_rules or (),
            settings=settings or (),
            bots=wanted_bots(None, bots or []),
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A bar on standard error, if somebody is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    parts = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "games,",
        progress.TimeRemainingColumn(compact=True),
        "to go. Ctrl-C keeps the results so far.",
    )
    with progress.Progress(*parts, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda played, expected: bar.update(task, completed=played, total=expected)


def present(lab: "Lab", found: "Findings", page: Path | None, json: bool) -> None:
    """Show and write what was found. A run that ended early then says so in its exit status."""
    from fullsteam.analysis.reports.destination import writing
    from fullsteam.analysis.simulation.run import STOPPED

    if json:
        played = {"bots": lab.setting.bots, "rulings": lab.setting.rulings()}
        say_json({k: v for k, v in structs.asdict(found).items() if k != "heat"} | played)
    else:
        say("\n".join(_lines(lab.report(found))))
    if page:
        html = lab.html(found)
        with writing(page) as file:
            file.write(html)
    if found.stopped == STOPPED:
        raise Exit(INTERRUPTED)
    if found.stopped:
        raise BadInput(found.stopped)


def _lines(report: "Report") -> Iterator[str]:
    yield report.title
    yield from map(wrapped, (report.finding, *report.warnings, report.method))
    for section in report.sections:
        if section.rows:
            yield f"\n{section.title}"
            cells = ([cell.split("\n") for cell in row] for row in section.rows)
            lines = [line for row in cells for line in zip_longest(*row, fillvalue="")]
            yield from columns([section.header, *lines], "  ")
            if section.note:  # A command to replay a game must stay on one line, to be copied.
                yield f"  {section.note}" if section.seeds else wrapped(section.note, "  ")
