"""Fills a rule's sentences with facts. Only our templates are interpreted, never the facts."""

from collections.abc import Mapping, Sequence
from string import Formatter

from fullsteam.engine.state import Unit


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


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def _plain(value: object) -> str:
    if isinstance(value, Unit):
        return value.name
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        return listed([_plain(item) for item in value])
    return f"{round(value, 2):.12g}" if isinstance(value, float) else str(value)
