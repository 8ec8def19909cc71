"""Pulp Flying as tokens, cards and a list of what is due."""

from collections.abc import Iterator

from fullsteam.engine.geometry import sector
from fullsteam.engine.paths import trace
from fullsteam.engine.scene import Card, Due, Scene, Shape, Token, Track
from fullsteam.engine.wording import fill
from fullsteam.rulesets.pulp.aiming import gunners
from fullsteam.rulesets.pulp.bases import Base, base_of
from fullsteam.rulesets.pulp.bombs import bomb_line
from fullsteam.rulesets.pulp.damage import table_name
from fullsteam.rulesets.pulp.melee import pool
from fullsteam.rulesets.pulp.options import BOMB, Options
from fullsteam.rulesets.pulp.state import Model, Phase, Sky
from fullsteam.rulesets.pulp.victory import scores
from fullsteam.rulesets.pulp.wounds import duty

PHASE_NAMES: dict[Phase, str] = {
    "dials": "Set dials",
    "bombs": "Bombs fly",
    "declare": "Declare melees",
    "aim": "Declare fire",
    "fire": "Firing",
    "melee": "Melee",
    "end": "End of turn",
    "over": "Game over",
}
DUTIES = {
    "returning": "returning to base",
    "refitting": "refitting",
    "setting": "setting a charge",
    "withdrawing": "withdrawing",
    "grounded": "grounded",
}


def scene(sky: Sky) -> Scene:
    passing = sky.options.in_flight
    return Scene(
        width=sky.scenario.width,
        height=sky.scenario.height,
        measure="in",
        backdrop="sky",
        phase=PHASE_NAMES[sky.phase],
        scores=scores(sky) if sky.scenario.sides else {},
        # Large objects first, so that what stands on them is drawn on top.
        tokens=[
            _token(sky, model)
            for model in sorted(sky.in_play(), key=lambda m: not sky.options.kinds[m.type].large)
        ],
        cards=[_card(sky, m) for m in sky.units.values() if not (m.gone and m.type in passing)],
        due=[Due(model.id, text) for model in sky.in_play() if (text := _due(sky, model))],
    )


def arcs(options: Options, base: Base) -> Iterator[Shape]:
    """Where a base can fire, bomb and leap: a target need only touch these."""
    model = base.model
    for name in (model.gun, model.sidearm):
        if name and gunners(model, name):
            weapon = options.weapons[name]
            if base.kind.fixed and name == model.gun:
                reach = base.radius + weapon.range
                points = sector(base.x, base.y, reach, base.heading, options.fixed_arc)
            else:
                points = base.outline(weapon.range)
            yield Shape(points, "arc", f'{weapon.title} {weapon.range:g}"')
    if model.crew and (leap := base.traits.leap):
        yield Shape(base.outline(leap), "reach", f'leap {leap:g}"')
    if model.small_bombs:
        yield Shape(list(bomb_line(options, base)), "danger", "small bomb", closed=False)


def _token(sky: Sky, model: Model) -> Token:
    base, flight = base_of(sky, model), sky.options.flights.get(model.type)
    move = flight.by_code.get(model.manoeuvre or "") if flight else None
    return Token(
        unit=model.id,
        name=model.name,
        side=model.side,
        art=base.kind.art,
        x=model.x,
        y=model.y,
        heading=model.heading,
        width=base.kind.base,
        length=max(base.kind.base, base.kind.length),
        tracks=tuple(_tracks(sky.options, model)),
        badges=tuple(_badges(sky, model)),
        arcs=tuple(arcs(sky.options, base)),
        trail=tuple(trace(model.came_from, move.path)) if move and model.came_from else (),
    )


def _card(sky: Sky, model: Model) -> Card:
    return Card(
        unit=model.id,
        name=model.name,
        side=model.side,
        seat=model.seat,
        kind=sky.options.kinds[model.type].title,
        tracks=tuple(_tracks(sky.options, model)),
        badges=() if model.gone else tuple(_badges(sky, model)),
        lines=tuple(_lines(sky.options, model)),
        gone=model.gone,
    )


def _tracks(options: Options, model: Model) -> Iterator[Track]:
    kind = options.kinds[model.type]
    figure = options.figures[kind.figure]
    if kind.destroyed_at:
        yield Track("hull", min(model.damage, kind.destroyed_at), kind.destroyed_at)
    if kind.role == "beast":
        fatal = options.beasts.killed_at
        yield Track("mount" if model.complement else "wounds", min(model.wounds, fatal), fatal)
    if kind.role in ("beast", "flyer"):
        if model.complement:
            label = "pilot" if kind.role == "beast" else "wounds"
            yield Track(label, model.crew[0] if model.crew else figure.killed_at, figure.killed_at)
    elif total := max(model.complement, len(model.crew)):
        yield Track(figure.many, total - len(model.crew), total)


def _badges(sky: Sky, model: Model) -> Iterator[str]:
    kind = sky.options.kinds[model.type]
    if about := DUTIES.get(duty(sky.options, model)):
        yield about
    if model.side != model.flag:
        yield "captured"
    elif kind.role == "carrier" and not model.crew and not model.away:
        yield "adrift"
    if model.host:
        yield f"on {sky.units[model.host].name}"
    if model.foe:
        yield "in melee"
    if model.crew and model.guns < model.issued.guns:
        yield "gun lost"
    if kind.large and (hurt := len([wounds for wounds in model.crew if wounds])):
        yield f"{hurt} crew wounded"


def _lines(options: Options, model: Model) -> Iterator[tuple[str, str]]:
    kind = options.kinds[model.type]
    for name in (model.gun, model.sidearm):
        if name and (count := gunners(model, name)):
            weapon = options.weapons[name]
            figures = [fill("{dice:die/dice}", {"dice": weapon.dice}), f'{weapon.range:g}"']
            figures += [f"{weapon.modifier:+} damage"] * bool(weapon.modifier)
            figures += ["fixed ahead"] * (kind.fixed and name == model.gun)
            yield f"{count} x " * (count > 1) + weapon.title, ", ".join(figures)
    carried = {"small": model.small_bombs, "large": model.large_bombs, "satchel": model.satchels}
    for bomb, count in carried.items():
        if count:
            yield options.bombs[bomb].title, str(count)
    if dice := pool(options, model):
        yield "melee", fill("{dice:die/dice}", {"dice": dice})
    if table := table_name(kind, model):
        yield "damage table", table.replace("-", " ")
    if kind.withdraws_at:
        yield "withdraws at", f"{kind.withdraws_at} damage"
    if kind.dial:
        yield "dial", " ".join(options.dials[kind.dial])
    if kind.points:
        yield "points", str(kind.points)


def _due(sky: Sky, model: Model) -> str:
    when = "this turn" if model.until <= sky.turn else f"turn {model.until}"
    if model.type == BOMB:
        return f'{model.name} flies {model.speed:.1f}" a turn until the end of {when}'
    match duty(sky.options, model):
        case "setting":
            return f"{model.name}'s charge goes off at the end of {when}"
        case "refitting":
            return f"{model.name} is refitted at the end of {when}"
        case "returning" | "withdrawing" as errand:
            return f"{model.name} is {DUTIES[errand]}, and flies itself"
    return ""
