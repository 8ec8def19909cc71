"""A shot before it is rolled: who fires what, and at which mark."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from fullsteam.engine.wording import counted
from fullsteam.rulesets.gempunks.model.damage import number_broken
from fullsteam.rulesets.gempunks.model.options import Mounting, Options
from fullsteam.rulesets.gempunks.model.people import is_fit
from fullsteam.rulesets.gempunks.model.stat_blocks import Attack, Component, Face, Weapon
from fullsteam.rulesets.gempunks.model.state import Figure, Mount, Piece

Cover = Literal["", "Cover", "total cover"]

View = Mapping[Face, float]
"""How squarely each side faces the shooter: 1 is dead square, and 0 or less is out of sight."""


class Mark(Struct, frozen=True, gc=False):
    """Something to aim at: the main body, a kind of `part`, or some `figures` who are alike."""

    key: str
    title: str
    defense: int
    part: Component | None = None
    figures: Sequence[Figure] = ()
    cover: Cover = ""
    through: bool = False
    hidden: bool = False

    @property
    def is_body(self) -> bool:
        return self.part is None and not self.figures

    def through_the_hull(self) -> "Mark":
        return structs.replace(self, key=f"{self.key}-through", through=True)


class Battery(Struct, frozen=True, gc=False):
    """What fires under one order: a mount with its gunner, or all of one seat's who carry
    one kind of weapon."""

    key: str
    name: str
    weapon: Weapon
    figures: Sequence[Figure]
    mount: Mount | None = None
    mounting: Mounting | None = None
    attack: Attack | None = None  # If it is a beast's own.

    @property
    def weapons(self) -> int:
        return self.mount.weapons if self.mount else len(self.figures)

    @property
    def grouped(self) -> bool:
        return self.mount is not None and self.mount.weapons > 1

    @property
    def mixed(self) -> bool:
        return self.mount is not None and bool(self.mount.plus) and len(self.mount.arms) > 1

    @property
    def facing(self) -> float:
        return self.mount.facing if self.mount else 0.0

    @property
    def arc(self) -> float:
        return self.mounting.arc if self.mounting else 360.0

    @property
    def title(self) -> str:
        if self.mixed or self.weapons == 1:
            return self.weapon.title
        return counted(self.weapons, self.weapon.title)


class Shot(Struct, frozen=True, gc=False):
    """`screen` is the damage used up on vehicles in between. A shot `on_guard` is a single one.

    A group of weapons may be aimed at other marks `also`. Those inside the shooter fire
    `through_own_hull`, or else open a port.
    """

    shooter: Piece
    battery: Battery
    target: Piece
    mark: Mark
    distance: float
    extra: int = 0
    screen: int = 0
    on_guard: bool = False
    also: tuple["Shot", ...] = ()
    through_own_hull: bool = False

    @property
    def aims(self) -> tuple["Shot", ...]:
        return (self, *self.also)

    def fired_through_own_hull(self, through: bool = True) -> "Shot":
        if through == self.through_own_hull and not self.also:
            return self
        also = tuple([structs.replace(aim, through_own_hull=through) for aim in self.also])
        return structs.replace(self, through_own_hull=through, also=also)


def standing(options: Options, shot: Shot) -> list[Figure | None]:
    """Each of the mark's targets that is left: a figure, or None for the body or a part."""
    target, mark = shot.target, shot.mark
    if target.gone:
        return []
    if mark.part:
        return [None] * (mark.part.count - number_broken(target, mark.part))
    if mark.figures:
        return [figure for figure in mark.figures if is_fit(options, figure)]
    return [] if target.wrecked else [None]


def overlap(one: Shot, other: Shot) -> bool:
    """Whether two aims are at the same thing, if by different ways."""
    if one.target is not other.target or one.mark.part != other.mark.part:
        return False
    if one.mark.figures and other.mark.figures:
        return any(ours is theirs for ours in one.mark.figures for theirs in other.mark.figures)
    return not (one.mark.figures or other.mark.figures)
