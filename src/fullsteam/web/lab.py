"""The balance lab's routes. A server runs one study at a time, since each takes every core."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Literal

from anyio import to_thread
from msgspec import structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.analysis.lab import Findings, Lab
from fullsteam.analysis.reports.layout import Report
from fullsteam.analysis.simulation.balance import Balance
from fullsteam.analysis.simulation.variants import forces_in
from fullsteam.engine.errors import BadInput
from fullsteam.printing.art import liveries
from fullsteam.printing.rulebook import switches_in_force
from fullsteam.web.hall import hosting
from fullsteam.web.http import download, read_json, reply
from fullsteam.web.library import MINE, Library
from fullsteam.web.lobby import NewGame


class Question(NewGame, forbid_unknown_fields=True):
    kind: Literal["sim", "sweep", "balance"] = "sim"
    games: int = 1000
    vary: list[str] = []
    target: float | None = None


class Study:
    """One question, answered in a thread. It has a `report`, or a `problem`, once it is over."""

    def __init__(self, number: int, question: Question, library: Library) -> None:
        path = library.path(question.scenario)
        self.number = number
        self.question = question
        self.lab = Lab(
            path if question.scenario.startswith(MINE) else question.scenario,
            house_rules=[upload.document() for upload in question.house_rules],
            settings=question.settings,
            bots=question.bots,
            seed=question.seed,
            progress=self._note,
        )
        self.progress = 0, 0
        self.found: Findings | None = None
        self.report: Report | None = None
        self.problem = ""
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.csv = Path(self._folder.name, "results.csv")
        self._thread = Thread(target=self._answer, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.lab.stop()
        self._thread.join()
        self._folder.cleanup()

    def _note(self, played: int, expected: int) -> None:
        self.progress = played, expected

    def _answer(self) -> None:
        lab, asked = self.lab, self.question
        try:
            if asked.kind == "sim":
                self.found = lab.simulate(asked.games, csv=self.csv)
            elif asked.kind == "sweep":
                self.found = lab.sweep(asked.vary, asked.games, csv=self.csv)
            else:
                self.found = lab.balance(asked.vary, asked.games, target=asked.target, csv=self.csv)
            self.report = lab.report(self.found)
        except BadInput as error:
            self.problem = str(error).replace("--vary", "Vary").replace("--games", "Games")
        except Exception as error:  # The page must not wait for ever.
            self.problem = f"The lab has failed: {error!r}"
            raise


class Bench:
    """Holds the latest study, so that reloading the page loses nothing."""

    def __init__(self) -> None:
        self.study: Study | None = None
        self._numbers = count(1)
        self._changing = Lock()

    def begin(self, question: Question, library: Library) -> Study:
        with self._changing:
            study = Study(next(self._numbers), question, library)
            self.close()
            self.study = study
            return study

    def close(self) -> None:
        if self.study:
            self.study.close()


def _bench(request: Request) -> Bench:
    hosting(request)
    bench: Bench = request.app.state.bench
    return bench


def _study(request: Request) -> Study:
    study = _bench(request).study
    if study is None or study.number != request.path_params["study"]:
        raise HTTPException(404, "The lab has moved on to another question. Run this one again.")
    return study


def _answered(request: Request) -> tuple[Study, Findings, Report]:
    study = _study(request)
    if study.found is None or study.report is None:
        raise BadInput("There are no results yet.")
    return study, study.found, study.report


async def offer(request: Request) -> Response:
    name, study = request.query_params.get("scenario", ""), _bench(request).study
    game = await to_thread.run_sync(hosting(request).library.game, name)
    scenario = game.scenario
    latest = study if study and study.question.scenario == name else None
    return reply(
        {
            "title": scenario.title,
            "sides": liveries(scenario),
            "bots": game.rules.bot_names(),
            "switches": switches_in_force(game.options),
            "forces": forces_in(game),
            "latest": latest and {"study": latest.number, "question": latest.question},
        }
    )


async def begin(request: Request) -> Response:
    bench, question = _bench(request), await read_json(request, Question)
    study = await to_thread.run_sync(bench.begin, question, hosting(request).library)
    return reply({"study": study.number}, 201)


async def status(request: Request) -> Response:
    study = _study(request)
    report, found = study.report, study.found
    if report:  # Charts are fetched as pictures, so the page needs only to know of them.
        parts = [structs.asdict(part) | {"chart": bool(part.chart)} for part in report.sections]
        shown = structs.asdict(report) | {"sections": parts}
    return reply(
        {
            "progress": study.progress,
            "problem": study.problem,
            "report": shown if report else None,
            "best": found.best.label if isinstance(found, Balance) and found.best else None,
        }
    )


async def stop(request: Request) -> Response:
    _study(request).lab.stop()
    return reply({})


def chart(request: Request) -> Response:
    from fullsteam.analysis.reports.charts import svg

    _, _, report = _answered(request)
    charts = {index: section.chart for index, section in enumerate(report.sections)}
    if (wanted := charts.get(request.path_params["section"])) is None:
        raise HTTPException(404, "There is no such chart.")
    return Response(svg(wanted, report.sides), media_type="image/svg+xml")


def page(request: Request) -> Response:
    study, found, _ = _answered(request)
    return download(study.lab.html(found), f"{_stem(study)}.html", "text/html")


def spreadsheet(request: Request) -> Response:
    study, _, _ = _answered(request)
    return download(study.csv.read_bytes(), f"{_stem(study)}.csv", "text/csv")


def keep_best(request: Request) -> Response:
    """Save the most even game among the host's own scenarios."""
    study, found, _ = _answered(request)
    if not (isinstance(found, Balance) and found.best):
        raise BadInput("No even game has been found.")
    game = study.lab.variants(study.question.vary)[found.best.label]
    return reply({"id": hosting(request).library.keep(game)}, 201)


def _stem(study: Study) -> str:
    return f"{study.question.scenario.rpartition('/')[2]}-{study.question.kind}"


ROUTES = [
    Route("/api/lab", offer),
    Route("/api/lab", begin, methods=["POST"]),
    Route("/api/lab/{study:int}", status),
    Route("/api/lab/{study:int}/stop", stop, methods=["POST"]),
    Route("/api/lab/{study:int}/charts/{section:int}", chart),
    Route("/api/lab/{study:int}/report", page),
    Route("/api/lab/{study:int}/csv", spreadsheet),
    Route("/api/lab/{study:int}/best", keep_best, methods=["POST"]),
]
