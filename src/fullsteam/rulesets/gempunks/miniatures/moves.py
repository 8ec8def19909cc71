"""Moving a model: the referee shows its speeds and radius, and its player says what it met."""

from collections.abc import Iterator, Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.paths import Path, length_of
from fullsteam.engine.prompts import Choice, Number, Option, Order, Prompt
from fullsteam.engine.wording import as_text
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.people import helm_seat, on_foot
from fullsteam.rulesets.gempunks.model.state import FLED, Chase, Piece
from fullsteam.rulesets.gempunks.model.table import Obstacle
from fullsteam.rulesets.gempunks.orders import standing_orders
from fullsteam.rulesets.gempunks.rules import (
    crashing,
    crew,
    health,
    movement,
    ranged_guard,
    rounds,
    victory,
)

CLEAR: Final = "clear"
STILL: Final = "still"
RUNS: Final = "runs"
SAFE: Final = "safe"
OFF: Final = "off"
ANGLES: Final = {
    "0": "The same way",
    "45": "At about 45°",
    "90": "Across its bows",
    "135": "At about 135°",
    "180": "Head on",
}

_MOVES = movement.SPEED.saying("{unit} moves{high:, to a height of {height:.0f} m|}")


def prompts(chase: Chase) -> list[Prompt]:
    if not chase.queue:
        return []
    piece = chase.up_next
    return [*_steering(chase, piece), *standing_orders.prompts(chase.options, piece)]


def _steering(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    limits = movement.limits_of(chase, piece)
    if not limits.most or not crew.under_control(chase.options, piece):
        return
    offers = [Option(CLEAR, "It meets nothing")]
    if on_foot(chase.options, piece):
        walk, run = (table.on_the_tape(chase, far) for far in (limits.most / 2, limits.most))
        title = f"Move up to {walk}"
        offers.append(Option(RUNS, f"It runs, up to {run}, and does nothing else"))
    else:
        span = table.on_the_tape(chase, limits.least, limits.most)
        radius = table.on_the_tape(chase, limits.radius)
        title = f"Move {span} in {piece.mode.title()}, with a turning radius of {radius}"
        if len(limits.ways) == 1:
            title += f", turning only {'right' if limits.ways[0] > 0 else 'left'}"
    if not limits.least:
        offers.append(Option(STILL, "It stays where it is"))
    choice = Choice((*offers, *_happenings(chase, piece)))
    yield Prompt("moved", helm_seat(chase.options, piece), piece.id, title, choice, CLEAR)
    if limits.rise >= 1:
        floor = -chase.scenario.depth if piece.height < 0 else 0.0
        low = min(piece.height, max(floor, piece.height - limits.rise))
        high = piece.height + min(limits.rise, limits.headroom)
        wanted = Number(low, high, step=0.0, unit="m")
        yield Prompt(
            "height",
            helm_seat(chase.options, piece),
            piece.id,
            "Height after the move",
            wanted,
            piece.height,
        )


def _happenings(chase: Chase, piece: Piece) -> Iterator[Option]:
    if table.havens(chase, piece):
        yield Option(SAFE, "It reaches safety")
    yield Option(OFF, "It leaves the table")
    if not on_foot(chase.options, piece):
        rise = movement.limits_of(chase, piece).rise
        for key, thing in _in_the_way(chase, piece).items():
            words, target = f"It runs into {thing.name}", None
            if isinstance(thing, Piece):
                if not within(table.gap_in_height(chase.options, piece, thing), rise):
                    continue
                words += f", at a height of {thing.height:.0f} m" if thing.height else ""
                target = thing.id
            yield Option(key, words, target, group="It runs into")


def _in_the_way(chase: Chase, piece: Piece) -> dict[str, Piece | Obstacle]:
    standing = [table.obstacle(chase, index) for index in range(len(chase.scenario.terrain))]
    by_name = {thing.name: thing for thing in reversed(standing) if thing}
    ground = table.GROUND if piece.height > 0 else table.SHORE
    return {
        **{f"into:{other.id}": other for other in chase.in_play() if other is not piece},
        **{f"onto:{thing.key}": thing for thing in (*reversed(by_name.values()), ground)},
    }


def obey(chase: Chase, orders: Sequence[Order], ctx: Context) -> None:
    """With nobody left in the queue, this is the step that ends the round."""
    if not chase.queue:
        return
    piece, given = chase.up_next, {order.prompt.kind: order for order in orders}
    rounds.begin_turn(piece)
    if "crew" in given:
        crew.give_orders(ctx, piece, given["crew"].choice)
    ctx.begin_action()
    if "moved" in given:
        piece.height = given["height"].number if "height" in given else piece.height
        _steer(chase, ctx, piece, given["moved"].choice)
    elif not on_foot(chase.options, piece):
        movement.drive(chase, ctx, piece, None, _drift)


def _steer(chase: Chase, ctx: Context, piece: Piece, report: str) -> None:
    limits = movement.limits_of(chase, piece)
    if report == STILL:
        piece.speed = 0.0
        return
    ctx.emit(_MOVES, piece, high=piece.height != 0, height=piece.height)
    if report == RUNS:
        piece.crew[0].acted = True
    crashes = report in _in_the_way(chase, piece)
    run = _ask_how_far(chase, ctx, piece, "was {unit} going to move") if crashes else limits.most
    _follow(chase, ctx, piece, report, run)


def _drift(chase: Chase, ctx: Context, piece: Piece, path: Path) -> None:
    """A move that the rules have chosen, and told of."""
    if not (run := length_of(path)):
        piece.speed = 0.0
        return
    answers = {CLEAR: "Nothing", **{each.value: each.label for each in _happenings(chase, piece)}}
    question = movement.NO_DRIVER.saying(
        f"Move {{unit}} so, {table.on_the_tape(chase, run)} in all. What happens?"
    )
    _follow(chase, ctx, piece, ctx.ask(question, piece, answers, CLEAR), run)


def _follow(chase: Chase, ctx: Context, piece: Piece, report: str, run: float) -> None:
    piece.jammed, piece.speed = False, run
    ranged_guard.spring(chase, ctx, piece, ranged_guard.watches(chase, piece))
    other = _in_the_way(chase, piece).get(report)
    if piece.gone:
        return
    if report == SAFE:
        victory.escape(ctx, piece)
    elif report == OFF:
        health.lose(ctx, piece, FLED, victory.EDGE)
    elif other:
        if other is table.GROUND:
            piece.height = 0.0
        elif isinstance(other, Piece) and table.gap_in_height(chase.options, piece, other):
            piece.height = other.height
        if isinstance(other, Piece) and other.speed and not on_foot(chase.options, other):
            _ask_how_they_met(chase, ctx, piece, other)
        crashing.collide(chase, ctx, piece, other, run)


def _ask_how_they_met(chase: Chase, ctx: Context, piece: Piece, other: Piece) -> None:
    other.speed = _ask_how_far(chase, ctx, other, "did {unit} last move")
    if other.speed:
        words = f"Which way is {as_text(other.name)} heading, as {{unit}} strikes it?"
        question = crashing.VELOCITY.saying(words)
        other.heading = (piece.heading + float(ctx.ask(question, piece, ANGLES, "90"))) % 360


def _ask_how_far(chase: Chase, ctx: Context, piece: Piece, about: str) -> float:
    limits = movement.limits_of(chase, piece)
    spread = limits.most - limits.least
    runs = {f"{run:g}m": run for run in (round(limits.most - spread * n / 4, 1) for n in range(5))}
    question = crashing.VELOCITY.saying(f"About how far {about}?")
    answers = {key: table.on_the_tape(chase, run) for key, run in runs.items()}
    return runs[ctx.ask(question, piece, answers, next(iter(runs)))]
