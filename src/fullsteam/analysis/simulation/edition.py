"""Tells whether two installations would play a seed alike."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

from fullsteam.files.registry import find_ruleset

_PACKAGE: Final = Path(__file__).parents[2]
_PLAYING: Final = ("engine", "play", "analysis/simulation")


@cache
def edition(ruleset: str) -> str:
    """Names the code that decides a game. Two checkouts may share a version and still differ."""
    digest = hashlib.sha256()
    for folder in (*(_PACKAGE / name for name in _PLAYING), find_ruleset(ruleset).folder):
        for text in sorted(path.read_text("utf-8") for path in folder.rglob("*.py")):
            digest.update(text.encode())
    return f"Full Steam {version('fullsteam')} ({ruleset} {digest.hexdigest()[:8]})"
