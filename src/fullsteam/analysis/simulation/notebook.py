"""Counts what units do and where, in plain numbers, while a batch of games is played."""

from typing import Final

from fullsteam.analysis.simulation.records import Fate, Force, Sightings
from fullsteam.engine.state import Unit

SQUARES: Final = 36  # Along the longer edge of the table.


class Grid:
    """The table in squares, numbered row by row from the top left."""

    def __init__(self, width: float, height: float) -> None:
        self.columns = max(1, round(SQUARES * width / max(width, height)))
        self.rows = max(1, round(SQUARES * height / max(width, height)))
        self._across = self.columns / width
        self._down = self.rows / height

    def square(self, x: float, y: float) -> int:
        """The square that a point is in, or the nearest if it is off the table."""
        column = min(max(int(x * self._across), 0), self.columns - 1)
        return min(max(int(y * self._down), 0), self.rows - 1) * self.columns + column


class Career:
    """One unit's game. It stays with the force that it began in, whoever captures it."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.side: str = unit.side
        self.type: str = unit.type
        self.starter = ""  # Its id, if a player began the game with it.
        self.attacks = 0
        self.kills = 0
        self.squares: list[int] = []
        self.fate: tuple[str, str, str] | None = None
        self.fell_in = 0


class Page:
    """The careers of one force, added up."""

    def __init__(self, grid: Grid) -> None:
        self.fielded = 0
        self.attacks = 0
        self.kills = 0
        self.visits = [0] * (grid.columns * grid.rows)
        self.fates: dict[tuple[str, str, str], int] = {}


class Notebook:
    def __init__(self, width: float, height: float) -> None:
        self.grid = Grid(width, height)
        self._pages: dict[Force, Page] = {}
        self._falls: list[int] = []
        self._casualties: list[str] = []
        self._rules: dict[str, int] = {}
        self._triggered: list[str] = []
        self._triggered_in: list[str] = []

    def add(self, career: Career) -> None:
        page = self._pages.get((career.side, career.type))
        if page is None:
            page = self._pages[career.side, career.type] = Page(self.grid)
        page.fielded += 1
        page.attacks += career.attacks
        page.kills += career.kills
        for square in career.squares:
            page.visits[square] += 1
        if career.fate is not None:
            page.fates[career.fate] = page.fates.get(career.fate, 0) + 1
            self._falls.append(career.fell_in)
            if career.starter:
                self._casualties.append(career.starter)

    def add_rules(self, slugs: set[str], triggered: list[str]) -> None:
        self._triggered += triggered
        self._triggered_in += set(triggered)
        for slug in slugs:
            self._rules[slug] = self._rules.get(slug, 0) + 1

    def sightings(self) -> Sightings:
        seen = Sightings()
        seen.falls.update(self._falls)
        seen.casualties.update(self._casualties)
        seen.rules.update(self._rules)
        seen.triggered.update(self._triggered)
        seen.triggered_in.update(self._triggered_in)
        for force, page in self._pages.items():
            seen.fielded[force] = page.fielded
            seen.attacks[force] = page.attacks
            seen.kills[force] = page.kills
            seen.fates.update({(force, Fate(*fate)): n for fate, n in page.fates.items()})
            seen.visits.update({(force[0], at): n for at, n in enumerate(page.visits) if n})
        return seen
