"""Small scenarios for the lab's tests, and ways to look at what it finds."""

import subprocess
import sys
from dataclasses import replace

from msgspec import structs

from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game

FULLSTEAM = [sys.executable, "-m", "fullsteam"]
ODD_NAME = """Zoë "Łucznik" O'Hara & <翼> $x^$"""


def scenario(*units: str, turns: int = 6, title: str = "Duel", red: str = "Red") -> str:
    """Red against Blue on the usual table. Each unit is the inside of an inline table."""
    return f"""
        ruleset = "pulp"
        title = '''{title}'''
        turns = {turns}
        sides = [{{id = "red", name = '''{red}''', edge = "left"}}, {{id = "blue", edge = "right"}}]
        units = [{", ".join(f"{{{unit}}}" for unit in units)}]
    """


def flight(side: str, count: int) -> list[str]:
    x, heading = (24, 90) if side == "red" else (48, 270)
    pose = f'side = "{side}", x = {x}, heading = {heading}'
    return [f'type = "stukasaur", {pose}, y = {20 + 4 * n}' for n in range(count)]


def game_of(text: str, **rules):
    """A scenario's game, with any parts of its rule set replaced."""
    game = read_game(Document.parse("scenario", text))
    return replace(game, rules=replace(game.rules, **rules)) if rules else game


DUEL = scenario(*flight("red", 2), *flight("blue", 2))
STALEMATE = scenario(
    'type = "cavemouth", side = "red", x = 10, y = 10',
    'type = "cavemouth", side = "blue", x = 60, y = 40',
)


def untimed(found):
    return structs.replace(found, seconds=0.0)


def accounted_for(found) -> int:
    return sum(found.wins.values()) + found.draws + found.losses + found.timeouts + found.errors


def run(*words) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*FULLSTEAM, *map(str, words)], capture_output=True, encoding="utf-8", check=False
    )
