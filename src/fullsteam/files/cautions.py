"""Warnings about a file that can be read, but perhaps not as it was meant."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_heard: ContextVar[list[str] | None] = ContextVar("cautions", default=None)


def caution(message: str) -> None:
    """Tell whoever is `listening`, once."""
    heard = _heard.get()
    if heard is not None and message not in heard:
        heard.append(message)


@contextmanager
def listening() -> Iterator[list[str]]:
    """Collect the cautions about whatever this thread reads meanwhile."""
    heard: list[str] = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)
