"""Who sits where: people or bots, and whose dice are real."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Final, Self

from msgspec import Struct, structs

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import GM, Scenario

EVERY_QUESTION: Final = "*"


class Players(Struct, frozen=True, omit_defaults=True):
    """`bots` names the bot in each seat that has one. `real_dice` may include the game master.

    `claimed` are the seats whose players have screens of their own, awake or not. `friends` names
    the seat whose player also plays for each who is absent. A seat's `standing` answers are by the
    slug of the rule that asks; under EVERY_QUESTION, it takes the usual one. Its `reminders` put
    them in words.
    """

    bots: dict[str, str] = {}
    real_dice: tuple[str, ...] = ()
    claimed: tuple[str, ...] = ()
    paused: bool = False
    friends: dict[str, str] = {}
    standing: dict[str, dict[str, str]] = {}
    reminders: dict[str, dict[str, str]] = {}

    def answering(self, seat: str, rule: str, answer: str | None, reminder: str) -> Self:
        def noted(book: dict[str, dict[str, str]], text: str | None) -> dict[str, dict[str, str]]:
            others = {slug: each for slug, each in book.get(seat, {}).items() if slug != rule}
            return book | {seat: others | {rule: text} if text else others}

        standing, reminders = noted(self.standing, answer), noted(self.reminders, reminder)
        return structs.replace(self, standing=standing, reminders=reminders)

    def standing_in_words(self, seat: str) -> dict[str, str]:
        return self.standing.get(seat, {}) | self.reminders.get(seat, {})

    def standing_answer(
        self, seat: str, rule: str, options: Collection[str], usual: str
    ) -> str | None:
        """A question with no `rule` is always asked."""
        answers = self.standing.get(seat, {}) if rule else {}
        if answers.get(rule) in options:
            return answers[rule]
        return usual if EVERY_QUESTION in answers else None


def seat_name(seat: str) -> str:
    return (
        "the game master" if seat == GM else seat.replace("-", " ").replace("_", " ").capitalize()
    )


def whose(seat: str) -> str:
    name = seat_name(seat)
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def seats_named(scenario: Scenario[Any, Any], names: Iterable[str]) -> list[str]:
    """The seats meant by some names of seats or sides, or by `all` or `none`."""
    seats = scenario.seats()
    chosen: list[str] = []
    for written in names:
        name = written.strip().lower()
        found = [seat for seat, side in seats.items() if name in (seat, side, "all")]
        if not found and name not in ("none", "all"):
            valid = dict.fromkeys(["all", "none", *seats.values(), *seats])
            raise BadInput(unknown("side or seat", written, valid))
        chosen += found
    return list(dict.fromkeys(chosen))


def bots_for(
    rules: AnyRuleSet, scenario: Scenario[Any, Any], wanted: Mapping[str, str | None]
) -> dict[str, str]:
    """Each seat's bot, from the bots wanted for seats, sides or `all`. None is the usual bot."""
    bots: dict[str, str] = {}
    for who, bot in wanted.items():
        name = bot or rules.bot_names()[0]
        rules.bot(name)
        bots |= dict.fromkeys(seats_named(scenario, [who]), name)
    return bots
