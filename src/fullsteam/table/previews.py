"""Looking ahead for a seat: the ghost, path and odds of each answer that it might give."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Final

from msgspec import structs

from fullsteam.analysis.previews import trial_odds
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.prompts import Answer, Order, Prompt, Route
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scene import Preview
from fullsteam.engine.state import AnyState

ODDS_SECONDS: Final = 1.5  # Options past this get their odds when they are picked out.


@dataclass(frozen=True)
class Choosing:
    """A seat at one of its prompts, with the `others` among its orders that are already sealed."""

    rules: AnyRuleSet
    view: AnyState
    prompt: Prompt
    others: list[Order]

    def previews(
        self, answers: Iterable[Answer | None], to: tuple[float, float, float] | None
    ) -> list[dict[str, object]]:
        """One for each answer, and then one for the way `to` a point, if the prompt takes a route."""
        tried, deadline = list(answers), monotonic() + ODDS_SECONDS
        if to and isinstance(self.prompt.input, Route):
            tried.append(self.rules.route(self.view, self.prompt, *to))
        return [self._foresee(answer, with_odds=monotonic() < deadline) for answer in tried]

    def _foresee(self, answer: Answer | None, with_odds: bool) -> dict[str, object]:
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
        late = preview.trial is not None and not with_odds
        return shown | {"answer": answer, "odds": None if late else trial_odds(preview)}
