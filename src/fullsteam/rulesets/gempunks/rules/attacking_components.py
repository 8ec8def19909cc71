"""Attacking Vehicles, "Components": the sides that they can be hit from, and glancing shots.

What the loss of each does is in `vehicle_list`.
"""

from collections.abc import Iterator
from math import cos, hypot, radians

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import SLACK, relative
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.model.damage import number_broken, toll_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.shots import Cover, Mark, View
from fullsteam.rulesets.gempunks.model.stat_blocks import WOUND_BY_WOUND, Component
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules import vehicle_list
from fullsteam.rulesets.gempunks.rules.attack_dice import Resistance

CHAPTER = Chapter("gempunks", "Attacking components")

COMPONENT = CHAPTER.rule(
    "source",
    "targets.component",
    "A component can be hit only from its listed sides, against its own AD if it has one. It has "
    "Cover from a shot more than {glancing} degrees off square.",
)
SIDES = CHAPTER.rule(
    "ruling",
    "targets.sides",
    "A vehicle has six sides, each seen from anywhere on its own half of the world. But a "
    "component that is open to all sides other than one or two cannot be hit by a shot that comes "
    "mainly from one of those. Cover is judged by the squarest side that a component can be hit "
    "from. A furnace or generator is inside: take total cover, or shoot through the hull.",
)


def marks(options: Options, target: Piece, view: View) -> Iterator[Mark]:
    kind = options.vehicles[target.type]
    for part in kind.components:
        if number_broken(target, part) == part.count:
            continue
        square = max([view[side] for side in part.sides], default=0.0)
        hidden = square < SLACK or any(view[side] > square + SLACK for side in part.excluded)
        glancing = square < cos(radians(options.glancing)) - SLACK
        defense = kind.ad if part.ad is None else part.ad
        cover: Cover = "Cover" if glancing else ""
        mark = Mark(part.name, part.title, defense, part, cover=cover, hidden=hidden)
        if part.inside:
            yield structs.replace(mark, cover="total cover")
            yield mark.through_the_hull()
        else:
            yield mark


def bar_to_hidden(target: Piece, mark: Mark) -> Illegal | None:
    if mark.hidden and mark.part:
        how = " through the hull" if mark.through else ""
        sides = listed(mark.part.sides)
        reason = f"{target.name}'s {mark.title}{how} can be hit only from the {sides}"
        if excluded := mark.part.excluded:
            return Illegal(f"{reason}, and this shot is mainly from the {listed(excluded)}.", SIDES)
        return Illegal(f"{reason}.", COMPONENT)
    return None


def view_of(target: Piece, shooter: Piece) -> View:
    ahead, right = relative(target.x, target.y, target.heading, shooter.x, shooter.y)
    return view_from(ahead, right, shooter.height - target.height)


def view_from(ahead: float, right: float, above: float) -> View:
    """The view of a piece from a point so far ahead of it, to its right and above it."""
    if not (span := hypot(ahead, right, above)):
        return view_from(0.0, 0.0, 1.0)
    ahead, right, above = ahead / span, right / span, above / span
    return {
        "front": ahead,
        "back": -ahead,
        "right": right,
        "left": -right,
        "top": above,
        "bottom": -above,
    }


OWN_WOUNDS = CHAPTER.rule(
    "ruling",
    "components.own-wounds",
    "Wounds to a component do not reach the main body. One with no HP cannot be destroyed, and "
    "only counts its wounds. Of several alike, one is finished off before the next is harmed.",
    says="{unit} loses {part}",
    kind="hurt",
    feat="shoots away {unit}'s {title}",
)


def resistance(piece: Piece, part: Component) -> Resistance:
    if part.hp is None:
        return Resistance(part.toughness)
    return Resistance(part.toughness, part.hp - piece.parts.get(part.name, 0) % part.hp)


def wound(
    ctx: Context, options: Options, piece: Piece, part: Component, wounds: int, by: str
) -> None:
    kind, broken_before = options.vehicles[piece.type], number_broken(piece, part)
    piece.parts[part.name] = piece.parts.get(part.name, 0) + wounds
    news = vehicle_list.news_of(kind, piece, part) or OWN_WOUNDS
    if part.effect in WOUND_BY_WOUND:
        ctx.emit(news, piece, by=by, kg=toll_of(kind, piece, part.effect))
    elif number_broken(piece, part) > broken_before:
        name = f"{'a' if part.count > 1 else 'its'} {part.title}"
        ctx.emit(
            news,
            piece,
            by=by,
            part=name,
            title=part.title,
            careers=vehicle_list.out_of_control(kind, piece),
        )
