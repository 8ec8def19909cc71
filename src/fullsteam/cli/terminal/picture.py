"""A scene drawn in characters, with a line for each unit beneath it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil

from rich.text import Text

from fullsteam.engine.geometry import Point, capsule, offset
from fullsteam.engine.scene import Card, Scene, Token, Track, marks

ARROWS = "↑↗→↘↓↙←↖"
COLOURS = ("bright_red", "bright_cyan", "bright_yellow", "bright_green", "bright_magenta", "white")
GROUND = {
    "open": (" ", ""),
    "road": ("=", "dim"),
    "hill": ("^", "yellow"),
    "cliff": ("▲", "white"),
    "scrub": (",", "green"),
    "forest": ("♣", "green"),
    "swamp": ("%", "cyan"),
    "sand": (":", "yellow"),
    "water": ("~", "blue"),
    "rock": ("#", "white"),
    "building": ("▓", "white"),
    "goal": ("+", "magenta"),
}
MARGIN = 7
MOST_ROWS = 32

Cell = tuple[str, str]


class Canvas:
    """A grid of characters, each about twice as tall as it is wide."""

    def __init__(self, scene: Scene, width: int) -> None:
        self.step = max(scene.width / max(20, width - MARGIN - 1), scene.height / 2 / MOST_ROWS)
        self.columns = max(1, ceil(scene.width / self.step - 1e-9))
        self.rows = max(1, ceil(scene.height / self.step / 2 - 1e-9))
        self.cells: list[list[Cell]] = [[(" ", "")] * self.columns for _ in range(self.rows)]
        self._written: set[tuple[int, int]] = set()

    def fill(self, points: Sequence[Point], cell: Cell, closed: bool = True) -> None:
        edges = list(pairwise([*points, *points[:closed]]))
        for row in range(self.rows if closed else 0):
            y = (row + 0.5) * 2 * self.step
            crossings = sorted(
                ax + (y - ay) / (by - ay) * (bx - ax)
                for (ax, ay), (bx, by) in edges
                if (ay <= y) != (by <= y)
            )
            for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                for column in range(
                    max(0, round(start / self.step)), min(self.columns, round(end / self.step))
                ):
                    self.cells[row][column] = cell
        # A line, or an area too thin to cover the middle of any cell, is drawn by its outline.
        if not closed or min(_extent(points, 0), _extent(points, 1) / 2) < self.step:
            for (ax, ay), (bx, by) in edges:
                steps = min(500, ceil(max(abs(bx - ax), abs(by - ay)) / self.step) + 1)
                for part in (index / steps for index in range(steps + 1)):
                    row, column = self._cell_at(ax + (bx - ax) * part, ay + (by - ay) * part)
                    self.cells[row][column] = cell

    def write(self, x: float, y: float, word: str, style: str) -> None:
        """Put `word` as near to (x, y) as it will go without hiding another."""
        row, column = self._cell_at(x, y)
        column -= len(word) // 2
        shifts = [(down, right) for down in range(-2, 3) for right in range(-6, 7)]
        for down, right in sorted(shifts, key=lambda shift: 4 * shift[0] ** 2 + shift[1] ** 2):
            spots = [(row + down, column + right + index) for index in range(len(word))]
            if all(
                0 <= r < self.rows and 0 <= c < self.columns and (r, c) not in self._written
                for r, c in spots
            ):
                self._written.update(spots)
                for (r, c), letter in zip(spots, word, strict=True):
                    self.cells[r][c] = letter, style
                return

    def lines(self) -> Iterator[Text]:
        gap = _round_step(self.step * 9)
        ruler = ""
        for tick in range(int(self.columns * self.step / gap) + 1):
            ruler = ruler.ljust(MARGIN - 1 + round(tick * gap / self.step)) + f"{tick * gap:g}"
        yield Text(ruler[: MARGIN + self.columns + 1], "dim")
        yield Text(f"{'┌':>{MARGIN}}{'─' * self.columns}┐", "dim")
        labels = {int(n * gap / self.step / 2): f"{n * gap:g}" for n in range(self.rows)}
        for row, cells in enumerate(self.cells):
            yield Text.assemble(
                (f"{labels.get(row, '')} │".rjust(MARGIN), "dim"), *cells, ("│", "dim")
            )
        yield Text(f"{'└':>{MARGIN}}{'─' * self.columns}┘", "dim")

    def _cell_at(self, x: float, y: float) -> tuple[int, int]:
        row, column = int(y / self.step / 2), int(x / self.step)
        return min(max(row, 0), self.rows - 1), min(max(column, 0), self.columns - 1)


def _extent(points: Sequence[Point], axis: int) -> float:
    return max(point[axis] for point in points) - min(point[axis] for point in points)


def _round_step(least: float) -> float:
    return next(
        n * 10.0**power for power in range(-9, 10) for n in (1, 2, 5) if n * 10.0**power >= least
    )


def side_colours(sides: Sequence[str]) -> dict[str, str]:
    return {side: COLOURS[index % len(COLOURS)] for index, side in enumerate(sides)}


def picture(scene: Scene, colours: Mapping[str, str], width: int) -> Iterator[Text]:
    canvas, marked = Canvas(scene, width), marks(scene.cards)
    legend: dict[str, list[str]] = {}
    for shape in scene.shapes:
        if shape.style in GROUND and shape.points:
            canvas.fill(shape.points, GROUND[shape.style], shape.closed)
            legend.setdefault(GROUND[shape.style][0], []).append(shape.label or shape.style)
    for token in scene.tokens:
        if token.length > 3 * canvas.step:
            canvas.fill(_outline(token), ("░", colours.get(token.side, "")))
    for token in scene.tokens:
        word = marked.get(token.unit, "?") + arrow(token.heading)
        canvas.write(token.x, token.y, word, f"bold {colours.get(token.side, '')}")
    yield from canvas.lines()
    if key := [
        f"{sign} {', '.join(dict.fromkeys(names))}" for sign, names in legend.items() if sign != " "
    ]:
        yield Text(" " * MARGIN + "   ".join(key), "dim")


def roll_call(scene: Scene, colours: Mapping[str, str]) -> Iterator[Text]:
    """A line for each unit in play, and one for all the rest."""
    marked, tokens = marks(scene.cards), {token.unit: token for token in scene.tokens}
    present = [card for card in scene.cards if not card.gone]
    widest = max((Text(card.name).cell_len for card in present), default=0)
    for card in present:
        name = Text(card.name)
        name.align("left", widest + 1)
        token = tokens.get(card.unit)
        mark = (f"  {marked[card.unit] if token else '':<5}", f"bold {colours.get(card.side, '')}")
        yield Text.assemble(mark, name, (f"{_where(token):<21}", "dim"), condition(card))
    for card in scene.characters:
        who = f"       {card.name}", colours.get(card.side, "")
        yield Text.assemble(who, (f"  {card.kind}  ", "dim"), card.gone or condition(card))
    if gone := [f"{card.name} ({card.gone})" for card in scene.cards if card.gone]:
        yield Text(f"  Out of play: {', '.join(gone)}", "dim")
    for due in scene.due:
        yield Text(f"  Due: {due.text}", "yellow")


def condition(card: Card) -> str:
    return "  ".join([*map(_boxes, card.tracks), ", ".join(card.badges)]).rstrip()


def arrow(heading: float) -> str:
    return ARROWS[round(heading / 45) % 8]


def _boxes(track: Track) -> str:
    left = max(0, track.total - track.lost)
    if track.total > 12:
        return f"{track.label} {left}/{track.total}"
    return f"{track.label} {'●' * left}{'○' * (track.total - left)}"


def _where(token: Token | None) -> str:
    if token is None:
        return ""
    height = f" ^{token.height:.0f}" if token.height else ""
    return (
        f"{token.x:5.1f},{token.y:5.1f} {arrow(token.heading)}{token.heading % 360:4.0f}°{height} "
    )


def _outline(token: Token) -> list[Point]:
    half = max(0.0, token.length - token.width) / 2
    bow, stern = (offset(token.x, token.y, token.heading, run) for run in (half, -half))
    return capsule(bow, stern, token.width / 2)
