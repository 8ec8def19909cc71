"""The table: tokens with their arcs and trails, and a list of what is due."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.geometry import Point, sector
from fullsteam.engine.paths import trace
from fullsteam.engine.phases import Turn
from fullsteam.engine.scene import Due, Ground, Scene, Shape, Token
from fullsteam.rulesets.pulp.model.bases import Base, base_of
from fullsteam.rulesets.pulp.model.options import BOMB, Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.orders.phases import TURN
from fullsteam.rulesets.pulp.rules import bombing, flying_monkeys, return_to_base, shooting, victory
from fullsteam.rulesets.pulp.show import cards

STYLES: Final[dict[str, Ground]] = {
    "island": "sand",
    "jungle": "forest",
    "hill": "hill",
    "mountain": "cliff",
    "lake": "water",
}


def scene(sky: Sky, turn: Turn[Sky] = TURN) -> Scene:
    options = sky.options
    # Large objects first, so that what stands on them is drawn on top.
    drawn = sorted(sky.in_play(), key=lambda model: not options.kinds[model.type].large)
    carded = [m for m in sky.units.values() if not (m.gone and m.type in options.in_flight)]
    return Scene(
        width=sky.scenario.width,
        height=sky.scenario.height,
        measure="in",
        backdrop="sky",
        phase=turn.title(sky),
        scores=victory.scores(sky),
        shapes=[
            Shape(list(below.points), STYLES[below.type], below.name, look=below.type)
            for below in sky.scenario.terrain
        ],
        tokens=[_token(sky, model) for model in drawn],
        cards=[cards.card(sky, model) for model in carded],
        due=[Due(model.id, text) for model in sky.in_play() if (text := _due(sky, model))],
    )


def _token(sky: Sky, model: Model) -> Token:
    base = base_of(sky, model)
    return Token.of(
        model,
        base.kind.art,
        base.kind.base,
        base.kind.length,
        tracks=cards.tracks(sky.options, model),
        badges=cards.badges(sky, model),
        arcs=arcs(sky.options, base),
        trail=_trail(sky.options, model),
        medium="ground" if base.kind.role == "base" else "air",
        smoking=model.damage > 0,
    )


def arcs(options: Options, base: Base) -> Iterator[Shape]:
    """Where a base can fire, bomb and leap: a target need only touch these."""
    model = base.model
    for gun in shooting.guns_of(options, base):
        if base.kind.fixed and gun.name == model.gun:
            points = sector(base.x, base.y, base.radius + gun.range, base.heading, gun.arc)
        else:
            points = base.outline(gun.range)
        yield Shape(points, "arc", f'{gun.title} {gun.range:g}"')
    if model.crew and (leap := flying_monkeys.leap_from(options, base.kind)):
        yield Shape(base.outline(leap), "reach", f'leap {leap:g}"')
    if model.small_bombs:
        yield Shape(list(bombing.bomb_line(options, base)), "danger", "small bomb", closed=False)


def _trail(options: Options, model: Model) -> list[Point]:
    flight = options.flights.get(model.type)
    move = flight.by_code.get(model.manoeuvre) if flight and model.manoeuvre else None
    return trace(model.came_from, move.path) if move and model.came_from else []


def _due(sky: Sky, model: Model) -> str:
    when = "this turn" if model.until <= sky.turn else f"turn {model.until}"
    if model.type == BOMB:
        return f'{model.name} flies {model.speed:.1f}" a turn until the end of {when}'
    match return_to_base.duty(sky.options, model):
        case "setting":
            return f"{model.name}'s charge goes off at the end of {when}"
        case "refitting":
            return f"{model.name} is refitted at the end of {when}"
        case "returning" | "withdrawing" as duty:
            how = "sets no dial" if sky.miniatures else "flies itself"
            return f"{model.name} is {cards.DUTIES[duty]}, and {how}"
    return ""
