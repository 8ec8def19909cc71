"""Shows house rules' conditions, and a game master's notes, in any rule set's scene."""

from textwrap import shorten
from typing import Final

from msgspec import structs

from fullsteam.engine.cards import Card
from fullsteam.engine.house_wording import meaning
from fullsteam.engine.latitude import Latitude
from fullsteam.engine.scene import Scene, Token
from fullsteam.engine.state import AnyState, Unit

LONGEST_BADGE: Final = 24


def with_conditions(scene: Scene, view: AnyState, latitude: Latitude) -> Scene:
    marked = {key: unit for key, unit in view.units.items() if unit.conditions or unit.note}
    if not marked:
        return scene

    def badges(unit: Unit) -> tuple[str, ...]:
        titles = [view.options.conditions[name].title for name in unit.conditions]
        words = () if unit.gone else filter(None, [*titles, unit.note])
        return tuple(shorten(each, LONGEST_BADGE, placeholder="…") for each in words)

    def token(plain: Token) -> Token:
        unit = marked.get(plain.unit)
        return structs.replace(plain, flag=", ".join(badges(unit))) if unit else plain

    def card(plain: Card) -> Card:
        if (unit := marked.get(plain.unit)) is None:
            return plain
        held = (view.options.conditions[name] for name in unit.conditions)
        lines = [(each.title, meaning(latitude, each)) for each in held]
        lines += [("Note", unit.note)] if unit.note else []
        return structs.replace(
            plain, badges=plain.badges + badges(unit), lines=(*lines, *plain.lines)
        )

    return structs.replace(
        scene, tokens=[*map(token, scene.tokens)], cards=[*map(card, scene.cards)]
    )
