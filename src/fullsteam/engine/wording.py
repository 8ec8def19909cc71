"""Fills a rule's sentences with facts. Only our templates are interpreted, never the facts."""

from collections.abc import Mapping, Sequence
from string import Formatter

from fullsteam.engine.state import Unit

__all__ = ["as_text", "capitalised", "counted", "fill", "listed", "those_that_hold", "times"]


class _Wording(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[0 if value else 1]
        if "/" in format_spec:
            one, many = format_spec.split("/")
            return f"{_plain(value)} {one if value == 1 else many}"
        return format(value, format_spec) if format_spec else _plain(value)


def fill(template: str, facts: Mapping[str, object]) -> str:
    """Like `str.format`, but units give their names and lists read "a, b and c".

    `{hits:hit/hits}` counts a noun, and `{hit:hits|misses}` chooses by truth.
    """
    return _Wording().vformat(template, (), facts)


def as_text(words: str) -> str:
    """Users' words, fit to be part of a template."""
    return words.replace("{", "{{").replace("}", "}}")


def quoted_in(template: str) -> list[str]:
    """The names of the facts that a sentence quotes."""
    return [name for _, name, _, _ in Formatter().parse(template) if name]


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: object, one: str, many: str = "") -> str:
    """`1 wound` or `2 wounds`. Give `many` where the plural is not made with an s."""
    return f"{_plain(number)} {one if number == 1 else many or f'{one}s'}"


def times(number: int, thing: str) -> str:
    """`2 x HMG`, or just `HMG`."""
    return f"{number} x {thing}" if number > 1 else thing


def capitalised(words: str) -> str:
    """With a capital first letter, and the rest left alone."""
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    """With a full stop, unless it is empty or ends in some other way."""
    return words if not words or words.endswith(("!", "?")) else f"{words}."


def those_that_hold(phrases: Mapping[str, object]) -> list[str]:
    """The phrases whose conditions are true, in order: for badges, and lists of figures."""
    return [phrase for phrase, holds in phrases.items() if holds]


def _plain(value: object) -> str:
    if isinstance(value, Unit):
        return value.name
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        return listed([_plain(item) for item in value])
    return f"{round(value, 2):.12g}" if isinstance(value, float) else str(value)
