"""Looking ahead for a seat: the ghost, path and odds of each answer that it might give."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Annotated, Final

from msgspec import Meta, Struct, structs

from fullsteam.analysis.previews import trial_odds, trial_risks
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.limits import MAGNITUDE, UNITS
from fullsteam.engine.prompts import Answer, Order, Prompt, Route
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scene import Preview, Shape
from fullsteam.engine.state import AnyState
from fullsteam.play.hints import hint
from fullsteam.play.match import Match
from fullsteam.table.asking import Question, Work
from fullsteam.table.viewer import Viewer

ODDS_SECONDS: Final = 1.5  # Options past this get their odds when they are picked out.

Distance = Annotated[float, Meta(ge=-MAGNITUDE, le=MAGNITUDE)]


class Foreseen(Struct, frozen=True, kw_only=True):
    """An answer's preview. Its `odds` are None if there was no time to work them out.

    `chance` is that of its coming to anything, where it can fail. `risks` are those of the
    house rules' conditions.
    """

    answer: Answer | None
    note: str
    warning: str
    ghost: tuple[float, float, float] | None
    shapes: tuple[Shape, ...]
    odds: list[tuple[str, float]] | None
    risks: list[tuple[str, float]]
    failure: str
    chance: float | None
    lasting: bool


class Previews(Question):
    """Answers to try on a prompt, null for what is in reach; or a point to steer `to`, and a climb."""

    prompt: str
    answers: Annotated[list[Answer | None], Meta(max_length=200)] = []
    to: tuple[Distance, Distance, Distance] | None = None

    def put(self, match: Match, viewer: Viewer) -> Work:
        choosing = Choosing.of(match, viewer, self.prompt)
        return lambda: choosing.previews(self.answers, self.to)


class Hint(Question):
    """What the best bot would answer to a prompt, and why."""

    prompt: str

    def put(self, match: Match, viewer: Viewer) -> Work:
        at = Choosing.of(match, viewer, self.prompt)
        return lambda: hint(at.rules, at.view, at.prompt, at.others)


class Plans(Question):
    """The preview of one answer to each of several prompts, of those that are still open."""

    answers: Annotated[dict[str, Answer], Meta(max_length=UNITS)]

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.rules, match.view(viewer.seat)
        tried = [(p, self.answers[p.id]) for p in viewer.prompts(match) if p.id in self.answers]

        def foresee() -> dict[str, Foreseen]:
            deadline = monotonic() + ODDS_SECONDS
            return {
                prompt.id: Choosing(rules, view, prompt, []).foresee(answer, deadline)
                for prompt, answer in tried
            }

        return foresee


@dataclass(frozen=True)
class Choosing:
    """A seat at one of its prompts, with the `others` among its orders that are already sealed."""

    rules: AnyRuleSet
    view: AnyState
    prompt: Prompt
    others: list[Order]

    @classmethod
    def of(cls, match: Match, viewer: Viewer, prompt_id: str) -> "Choosing":
        prompt = viewer.prompt(match, prompt_id)
        return cls(match.rules, match.view(viewer.seat), prompt, match.orders_besides(prompt))

    def previews(
        self, answers: Iterable[Answer | None], to: tuple[float, float, float] | None
    ) -> list[Foreseen]:
        """One for each answer, and then one for the way `to` a point, if the prompt takes a route."""
        tried, deadline = list(answers), monotonic() + ODDS_SECONDS
        if to and isinstance(self.prompt.input, Route):
            tried.append(self.rules.route(self.view, self.prompt, *to))
        return [self.foresee(answer, deadline) for answer in tried]

    def foresee(self, answer: Answer | None, deadline: float) -> Foreseen:
        try:
            if answer is not None:
                answer = self.prompt.input.read(answer)
                self.rules.check(self.view, Order(self.prompt, answer), self.others)
        except Illegal as refusal:
            preview = Preview(warning=refusal.reason)
        except BadInput as refusal:
            preview = Preview(warning=str(refusal))
        else:
            preview = self.rules.preview(self.view, self.prompt, answer)
        shown = {name: value for name, value in structs.asdict(preview).items() if name != "trial"}
        late = preview.trial is not None and monotonic() > deadline
        odds = None if late else trial_odds(preview)
        chance = 1 - dict(odds).get(preview.failure, 0.0) if odds and preview.failure else None
        risks = trial_risks(self.rules, self.view, preview) if odds else []
        return Foreseen(**shown, answer=answer, odds=odds, risks=risks, chance=chance)
