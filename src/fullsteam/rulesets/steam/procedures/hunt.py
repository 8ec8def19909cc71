"""Spotting, shooting, reactions and attacks."""

from typing import Annotated, Literal

from msgspec import Struct

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import within
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.schema import Positive, about, names
from fullsteam.rulesets.steam import reactions, shooting, spotting
from fullsteam.rulesets.steam.options import Reach, Reaction, Score
from fullsteam.rulesets.steam.procedures.units import (
    AHunter,
    AnAnimal,
    animal_afoot,
    animal_named,
    hunter_named,
)
from fullsteam.rulesets.steam.state import Hunter, Safari
from fullsteam.rulesets.steam.wounds import KNOCK_OUT, maul

Gap = Annotated[Reach, about("inches between the bases")]
Cover = Annotated[bool, about("the animal is in vegetation")]


class Spot(Struct, frozen=True):
    animal: AnAnimal = "other"
    hunter: AHunter = None
    awareness: Annotated[Positive | None, about("of a hunter who is not on the roster")] = None
    distance: Gap = 8.0
    cover: Cover = False
    aboard: Annotated[bool | None, about("the hunter is inside a vehicle")] = None


class Spotted(Struct, frozen=True):
    spotted: bool


def _spot(safari: Safari, keys: Spot, ctx: Context) -> Spotted:
    options, hunter, animal = (
        safari.options,
        hunter_named(safari, keys.hunter),
        animal_named(safari, keys.animal),
    )
    _check_reach("Nothing can be spotted", keys.distance, options.sight.limit)
    _give_score(safari, hunter, "awareness", keys.awareness)
    if spotting.is_obvious(options, keys.distance):
        ctx.emit(spotting.PLAIN, animal)
        return Spotted(True)
    aboard = bool(hunter.aboard) if keys.aboard is None else keys.aboard
    modifiers = spotting.difficulties(
        options, animal, keys.distance, cover=keys.cover, aboard=aboard
    )
    return Spotted(spotting.spot(ctx, options, hunter, animal, modifiers))


def _give_score(safari: Safari, hunter: Hunter, name: Score, value: int | None) -> None:
    if value is None:
        return
    if hunter.id in safari.units:
        raise BadInput(f"{name}: leave it out, since {hunter.name} is on the roster.")
    setattr(hunter, name, value)


def _check_reach(what: str, distance: float, limit: float) -> None:
    if not within(distance, limit):
        raise BadInput(f'distance: {what} beyond {limit:g}".')


class Shoot(Struct, frozen=True):
    target: AnAnimal
    weapon: Annotated[Annotated[str, names("arms")] | None, about("if not the shooter's own")] = (
        None
    )
    shooter: AHunter = None
    shooting: Annotated[Positive | None, about("of a hunter who is not on the roster")] = None
    distance: Gap = 0.0
    cover: Cover = False
    moving: Annotated[bool, about("the shooter or the vehicle has moved")] = False


class Shot(Struct, frozen=True):
    hits: int
    damage: int
    animal: Literal["standing", "knocked-out", "dead"]


def _shoot(safari: Safari, keys: Shoot, ctx: Context) -> Shot:
    options, shooter, target = (
        safari.options,
        hunter_named(safari, keys.shooter),
        animal_named(safari, keys.target),
    )
    weapon, before = keys.weapon or shooter.weapon, target.damage
    arm = options.arms[weapon]
    _check_reach(f"the {arm.title} does not carry", keys.distance, arm.range)
    _give_score(safari, shooter, "shooting", keys.shooting)
    modifiers = shooting.difficulties(
        options, weapon, target, keys.distance, cover=keys.cover, moving=keys.moving
    )
    hits = shooting.fire(ctx, options, shooter, weapon, target, modifiers)
    if not safari.is_down(target):
        return Shot(hits, target.damage - before, "standing")
    return Shot(hits, target.damage - before, "dead" if safari.is_dead(target) else "knocked-out")


class React(Struct, frozen=True):
    animal: AnAnimal
    distance: Gap = 8.0
    wounded: bool | None = None
    gunfire: bool = False


class Reacted(Struct, frozen=True):
    reaction: Reaction


def _reaction(safari: Safari, keys: React, ctx: Context) -> Reacted:
    animal = animal_afoot(safari, keys.animal)
    wounded = animal.damage > 0 if keys.wounded is None else keys.wounded
    modifiers = reactions.provocations(
        safari.options, keys.distance, wounded=wounded, gunfire=keys.gunfire
    )
    reaction = animal.mood = reactions.react(safari, ctx, [animal], modifiers)
    return Reacted(reaction)


class Attack(Struct, frozen=True):
    animal: AnAnimal
    hunter: AHunter = None


class Mauled(Struct, frozen=True):
    strength_lost: int
    out: bool


def _attack(safari: Safari, keys: Attack, ctx: Context) -> Mauled:
    hunter = hunter_named(safari, keys.hunter)
    if vehicle := safari.units.get(hunter.aboard or ""):
        raise BadInput(f"hunter: {hunter.name} is safe inside {vehicle.name}.")
    lost = maul(ctx, safari.options, animal_afoot(safari, keys.animal), hunter)
    return Mauled(lost, hunter.gone is not None)


PROCEDURES = (
    Procedure(
        "spot",
        "A hunter looks for an animal. Faces: D100, unless it is too close to miss.",
        Spot,
        _spot,
        example="animal=velociraptor awareness=70 aboard=true",
    ),
    Procedure(
        "shoot",
        "One weapon at one animal. Faces: D100 a shot; a d6 a hit, if the hide is in doubt; the "
        "turns of any knock-out.",
        Shoot,
        _shoot,
        example="weapon=nitro-express target=deinonychus distance=5",
        unread=(KNOCK_OUT,),
    ),
    Procedure(
        "reaction",
        "What a herd does. Faces: the reaction die.",
        React,
        _reaction,
        example="animal=triceratops distance=5 gunfire=true",
    ),
    Procedure(
        "attack",
        "An animal reaches a hunter on foot. Faces: the dodge, then the attack.",
        Attack,
        _attack,
        example="animal=allosaurus",
    ),
)
