"""The two ways to say no: input that makes no sense, and an order that breaks a rule."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from fullsteam.engine.rules import Rule

__all__ = ["BadInput", "Illegal", "TooLarge", "look_up", "quoted", "unknown"]

T = TypeVar("T")

MOST_LISTED = 16
MOST_COMPARED = 2_000


class BadInput(ValueError):
    """Something a user wrote cannot be used. Each argument is one problem, with place and cause."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class TooLarge(BadInput):
    """Exact odds would take too long to list."""


class Illegal(ValueError):
    """A well-formed order that a rule forbids. A game master may allow it all the same."""

    def __init__(self, reason: str, rule: Rule) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule.origin}: {self.rule.slug}]"


def quoted(text: object) -> str:
    """Show what a user wrote, short enough for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(what: str, given: object, choices: Iterable[str]) -> str:
    """Say that `given` is not one of `choices`, and name the nearest that is."""
    from difflib import get_close_matches

    valid = list(choices)
    message = f"unknown {what} {quoted(given)}."
    if nearest := get_close_matches(str(given)[:80], valid[:MOST_COMPARED], n=1, cutoff=0.5):
        message += f" Did you mean {nearest[0]!r}?"
    if not valid:
        return message + " There are none."
    more = ", ..." if len(valid) > MOST_LISTED else "."
    return f"{message} Choose from: {', '.join(valid[:MOST_LISTED])}{more}"


def look_up(what: str, given: str, known: Mapping[str, T]) -> T:
    """What a user has named, such as the target of an order; or BadInput, with the choices."""
    if given not in known:
        raise BadInput(unknown(what, given, known))
    return known[given]
