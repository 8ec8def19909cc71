"""The balance lab's routes. A server runs one study at a time, since each takes every core."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Literal

from anyio import to_thread
from msgspec import Struct, structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.analysis.lab import Findings, Lab
from fullsteam.analysis.reports.layout import Report
from fullsteam.analysis.simulation.balance import Balance
from fullsteam.analysis.simulation.suggestions import suggestions
from fullsteam.engine.errors import BadInput
from fullsteam.play.match import Match
from fullsteam.printing.art import liveries
from fullsteam.printing.rulebook import switches_in_force
from fullsteam.web.hall import Hall, hosting
from fullsteam.web.http import Upload, download, read_json, reply
from fullsteam.web.lobby import NewGame, documents_of


class Question(NewGame, forbid_unknown_fields=True):
    kind: Literal["sim", "sweep", "balance"] = "sim"
    games: int = 1000
    vary: list[str] = []
    against: list[Upload | str] = []
    target: float | None = None

    def subject(self, hall: Hall) -> object:
        """All that its answer depends on and that can be edited, as it now is."""
        game = self.game(hall)
        rivals = [each.content for each in documents_of(hall, self.against)]
        return game.scenario, game.options, rivals


class Watching(Struct, forbid_unknown_fields=True):
    seed: int


class Study:
    """One question, answered in a thread. It has a `report`, or a `problem`, once it is over."""

    def __init__(self, number: int, question: Question, hall: Hall) -> None:
        path = hall.library.path(question.scenario)
        is_stock = question.scenario in hall.library.stock()
        self.number = number
        self.question = question
        self.lab = Lab(
            question.scenario if is_stock else path,
            house_rules=documents_of(hall, question.house_rules),
            settings=question.settings,
            bots=question.bots,
            seed=question.seed,
            progress=self._note,
        )
        self._against = documents_of(hall, question.against)
        self._subject = question.subject(hall)
        self.progress = 0, 0
        self.found: Findings | None = None
        self.report: Report | None = None
        self.problem = ""
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.csv = Path(self._folder.name, "results.csv")
        self._thread = Thread(target=self._answer, daemon=True)
        self._thread.start()

    def is_current(self, hall: Hall, scenario: str) -> bool:
        """Whether it ran just what its question would run now, of this scenario."""
        try:
            return structs.replace(self.question, scenario=scenario).subject(hall) == self._subject
        except BadInput:
            return False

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
                self.found = lab.sweep(asked.vary, asked.games, against=self._against, csv=self.csv)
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

    def begin(self, question: Question, hall: Hall) -> Study:
        with self._changing:
            study = Study(next(self._numbers), question, hall)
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


def offer(request: Request) -> Response:
    name, study = request.query_params.get("scenario", ""), _bench(request).study
    game = hosting(request).library.game(name)
    scenario = game.scenario
    # A draft has a new id after each edit, but it is still the same scenario to its author.
    same = study and (
        study.question.scenario == name or study.lab.game.scenario.title == scenario.title
    )
    latest = study if same else None
    return reply(
        {
            "title": scenario.title,
            "sides": liveries(scenario),
            "bots": game.rules.bot_names(),
            "switches": switches_in_force(game.options),
            "ruleset": game.rules.name,
            "suggestions": suggestions(game),
            "latest": latest and {"study": latest.number, "question": latest.question},
        }
    )


async def begin(request: Request) -> Response:
    bench, question = _bench(request), await read_json(request, Question)
    study = await to_thread.run_sync(bench.begin, question, hosting(request))
    return reply({"study": study.number}, 201)


def status(request: Request) -> Response:
    study = _study(request)
    scenario = request.query_params.get("scenario", study.question.scenario)
    report, found = study.report, study.found
    if report:  # Charts are fetched as pictures, so the page needs only to know of them.
        parts = [structs.asdict(part) | {"chart": bool(part.chart)} for part in report.sections]
        shown = structs.asdict(report) | {"sections": parts}
    return reply(
        {
            "progress": study.progress,
            "problem": study.problem,
            "report": shown if report else None,
            "outdated": bool(report) and not study.is_current(hosting(request), scenario),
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


async def watch(request: Request) -> Response:
    """One of a study's games: of the scenario as it was then, whatever has been done to it since."""
    lab, wanted = _study(request).lab, await read_json(request, Watching)

    def start() -> Match:
        match = Match.start(lab.game, wanted.seed)
        match.seat(lab.setting.bots)
        return match

    return reply({"id": hosting(request).keep(await to_thread.run_sync(start))}, 201)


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
    Route("/api/lab/{study:int}/games", watch, methods=["POST"]),
    Route("/api/lab/{study:int}/best", keep_best, methods=["POST"]),
]
