"""A model's record card, whose tracks and badges its token shows too."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.scene import Card, Track
from fullsteam.engine.wording import counted, times
from fullsteam.rulesets.pulp.model.bases import Base, base_of
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import (
    damage_tables,
    hand_to_hand,
    return_to_base,
    shooting,
    wounds,
)
from fullsteam.rulesets.pulp.show import sheets

DUTIES: Final = {
    "returning": "returning to base",
    "refitting": "refitting",
    "setting": "setting a charge",
    "withdrawing": "withdrawing",
    "grounded": "grounded",
}


def card(sky: Sky, model: Model) -> Card:
    options = sky.options
    pictured = options.kinds[model.type].zeppelin
    return Card.of(
        model,
        options.kinds[model.type].title,
        tracks=tracks(options, model),
        badges=badges(sky, model),
        lines=_lines(options, base_of(sky, model)),
        chassis="airship" if pictured else "",
        parts=sheets.parts(options, model) if pictured else (),
    )


def tracks(options: Options, model: Model) -> Iterator[Track]:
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


def badges(sky: Sky, model: Model) -> Iterator[str]:
    options = sky.options
    if doing := DUTIES.get(return_to_base.duty(options, model)):
        yield doing
    if model.captured:
        yield "captured"
    elif wounds.is_adrift(options, model) and not model.away:
        yield "adrift"
    if model.host:
        yield f"on {sky.units[model.host].name}"
    if model.foe:
        yield "in melee"
    if model.crew and model.guns < model.issued.guns:
        yield "gun lost"
    wounded = len(model.crew) - model.crew.count(0)
    if wounded and options.kinds[model.type].large:
        yield f"{wounded} crew wounded"


def _lines(options: Options, base: Base) -> Iterator[tuple[str, str]]:
    model, kind = base.model, base.kind
    for gun in shooting.guns_of(options, base):
        weapon = gun.weapon
        figures = [counted(weapon.dice, "die", "dice"), f'{weapon.range:g}"']
        if weapon.modifier:
            figures.append(f"{weapon.modifier:+} damage")
        if kind.fixed and gun.name == model.gun:
            figures.append("fixed ahead")
        yield times(gun.count, weapon.title), ", ".join(figures)
    carried = {"small": model.small_bombs, "large": model.large_bombs, "satchel": model.satchels}
    for bomb, count in carried.items():
        if count:
            yield options.bombs[bomb].title, str(count)
    if dice := hand_to_hand.pool(options, model):
        yield "melee", counted(dice, "die", "dice")
    if table := damage_tables.table_for(kind, model):
        yield "damage table", table.replace("-", " ")
    if kind.withdraws_at:
        yield "withdraws at", f"{kind.withdraws_at} damage"
    if kind.dial:
        yield "dial", " ".join(options.dials[kind.dial])
    if kind.points:
        yield "points", str(kind.points)
