"""Who is at a screen, and what is theirs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import structs

from fullsteam.engine.prompts import Answer, Prompt
from fullsteam.engine.scenario import GM
from fullsteam.play.journal import Entry
from fullsteam.play.match import Match
from fullsteam.table.refusals import Forbidden, Stale


@dataclass(frozen=True)
class Viewer:
    """Whose eyes a screen has. A `master` is the game master, whichever seat they sit in.

    A player who is sitting in for an absent friend is still the `holder` of their own.
    """

    seat: str
    master: bool = False
    holder: str | None = None

    def must_be_master(self) -> None:
        if not self.master:
            raise Forbidden.to_all_but("the game master")

    def speaks_for(self, seat: str) -> bool:
        return self.master or seat == self.seat

    def prompts(self, match: Match) -> list[Prompt]:
        return [prompt for prompt in match.prompts() if prompt.seat == self.seat]

    def prompt(self, match: Match, prompt_id: str) -> Prompt:
        """Another seat's prompt is refused like one that is not there, lest the refusal tell."""
        return self.orders(match, {prompt_id: ""})[0][0]

    def orders(self, match: Match, answers: Mapping[str, Answer]) -> list[tuple[Prompt, Answer]]:
        """Each answer with its prompt."""
        own = {prompt.id: prompt for prompt in self.prompts(match)}
        if not answers.keys() <= own.keys():
            raise Stale("This seat has no such prompt open.")
        return [(own[prompt_id], answer) for prompt_id, answer in answers.items()]

    def told(self, lines: Iterable[Entry]) -> list[Entry]:
        """Lines that this seat may read. Who else may read them is for the game master to know."""
        if self.seat == GM:
            return list(lines)
        return [structs.replace(line, seen_by=None) for line in lines]
