"""Routes that look ahead for a seat: ghosts, paths, arcs and odds. They change nothing."""

from time import monotonic
from typing import Annotated, Final

from anyio import to_thread
from msgspec import Meta, Struct, structs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.analysis.previews import trial_odds
from fullsteam.engine import limits, prompts
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState
from fullsteam.play.edits import find_unit
from fullsteam.play.match import Match
from fullsteam.web.commands import own_prompt
from fullsteam.web.hall import admit
from fullsteam.web.http import read_json, reply

ODDS_SECONDS: Final = 1.5  # Options past this get their odds when they are picked out.

Distance = Annotated[float, Meta(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]


class Wish(Struct, forbid_unknown_fields=True):
    """Answers to try on a prompt, null for what is in reach; or a point to steer `to`, and a climb."""

    prompt: str
    answers: Annotated[list[Answer | None], Meta(max_length=200)] = []
    to: tuple[Distance, Distance, Distance] | None = None


async def previews(request: Request) -> Response:
    table, viewer = await admit(request)
    wish, rules = await read_json(request, Wish), table.match.rules

    def look(match: Match) -> tuple[AnyState, Prompt, list[Order]]:
        sealed = match.sealed(viewer.seat)
        others = [
            Order(p, sealed[p.id])
            for p in match.prompts()
            if p.id in sealed and p.id != wish.prompt
        ]
        return match.view(viewer.seat), own_prompt(match, viewer, wish.prompt), others

    view, prompt, pending = await table.read(look)

    def work() -> list[dict[str, object]]:
        answers, deadline = list(wish.answers), monotonic() + ODDS_SECONDS
        if wish.to and isinstance(prompt.input, prompts.Route):
            answers.append(rules.route(view, prompt, *wish.to))
        return [
            _foresee(rules, view, prompt, each, pending, monotonic() < deadline) for each in answers
        ]

    return reply(await to_thread.run_sync(work))


def _foresee(
    rules: AnyRuleSet,
    view: AnyState,
    prompt: Prompt,
    answer: Answer | None,
    pending: list[Order],
    with_odds: bool,
) -> dict[str, object]:
    try:
        if answer is not None:
            answer = prompt.input.read(answer)
            rules.check(view, Order(prompt, answer), pending)
    except (BadInput, Illegal) as refusal:
        warning = refusal.reason if isinstance(refusal, Illegal) else str(refusal)
        return {
            "answer": answer,
            "note": "",
            "warning": warning,
            "ghost": None,
            "shapes": [],
            "odds": [],
        }
    preview = rules.preview(view, prompt, answer)
    shown = {name: value for name, value in structs.asdict(preview).items() if name != "trial"}
    late = preview.trial is not None and not with_odds
    return shown | {"answer": answer, "odds": None if late else trial_odds(preview)}


async def arcs(request: Request) -> Response:
    table, viewer = await admit(request)

    def look(match: Match) -> list[object]:
        unit = find_unit(match.view(viewer.seat), request.path_params["unit"])
        return [arc for t in match.scene(viewer.seat).tokens if t.unit == unit.id for arc in t.arcs]

    return reply(await table.read(look))


ROUTES = [
    Route("/api/games/{game}/previews", previews, methods=["POST"]),
    Route("/api/games/{game}/units/{unit}/arcs", arcs),
]
