"""Who is at a screen, and what is theirs."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import structs

from fullsteam.engine.prompts import Prompt
from fullsteam.engine.scenario import GM
from fullsteam.play.journal import Entry
from fullsteam.play.match import Match
from fullsteam.table.refusals import Forbidden, Stale


@dataclass(frozen=True)
class Viewer:
    """Whose eyes a screen has. A `master` is the game master, whichever seat they sit in."""

    seat: str
    master: bool = False

    def must_be_master(self) -> None:
        if not self.master:
            raise Forbidden.to_all_but("the game master")

    def speaks_for(self, seat: str) -> bool:
        return self.master or seat == self.seat

    def prompts(self, match: Match) -> list[Prompt]:
        return [prompt for prompt in match.prompts() if prompt.seat == self.seat]

    def prompt(self, match: Match, prompt_id: str) -> Prompt:
        """Another seat's prompt is refused like one that is not there, lest the refusal tell."""
        for prompt in self.prompts(match):
            if prompt.id == prompt_id:
                return prompt
        raise Stale("This seat has no such prompt open.")

    def told(self, lines: Iterable[Entry]) -> list[Entry]:
        """Lines that this seat may read. Who else may read them is for the game master to know."""
        if self.seat == GM:
            return list(lines)
        return [structs.replace(line, seen_by=None) for line in lines]
