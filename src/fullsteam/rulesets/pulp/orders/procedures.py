"""Shooting, melee and bombing with no map."""

import re
from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.procedures import Procedures
from fullsteam.engine.quantities import figure, slug
from fullsteam.engine.schema import Positive, about, names, suggests, written
from fullsteam.rulesets.pulp.model.forces import stock
from fullsteam.rulesets.pulp.model.options import BOMB, TROOP, WeaponName
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import bombing, hand_to_hand, return_to_base, shooting

PROCEDURES = Procedures()

Who = Annotated[str, names("units", or_unit=True)]

UNARMED = shooting.RANGE.saying("Note that {unit} has no {weapon} on its card")

_PARTIES = {"attackers": "Attacking party", "defenders": "Defending party"}


def _model(sky: Sky, name: str) -> Model:
    """The roster's model of that id, or else a stock one of that type."""
    model = sky.units.get(name)
    return model if model and not model.gone else stock(sky.options, name)


def _attacker(sky: Sky, name: str | None, title: str) -> Model:
    return _model(sky, name) if name else stock(sky.options, TROOP, title)


class Shoot(Struct, frozen=True):
    weapon: WeaponName
    target: Who
    shooter: Who | None = None
    count: Annotated[Positive, about("how many of the weapon fire")] = 1


class Shot(Struct, frozen=True):
    hits: int
    destroyed: bool
    hull_damage: int


@PROCEDURES.add(example="weapon=hmg target=rocketeer")
def _shoot(sky: Sky, keys: Shoot, ctx: Context) -> Shot:
    """One weapon at one target. Faces: the dice to hit, one for each hit, any Zeppelin die."""
    target, shooter = _model(sky, keys.target), _attacker(sky, keys.shooter, "The attacker")
    if shooter is target:
        raise BadInput(f"target: {shooter.name} cannot shoot itself.")
    if sky.units.get(shooter.id) is shooter and not shooting.gunners(shooter, keys.weapon):
        title = sky.options.weapons[keys.weapon].title
        ctx.emit(UNARMED, shooter, weapon=title)
    before = target.damage
    hits = shooting.fire(ctx, sky.options, shooter, keys.weapon, target, keys.count)
    return_to_base.remove_if_recalled(ctx, sky.options, target)
    return Shot(hits, target.gone is not None, target.damage - before)


def _fighters(text: object) -> str:
    """Tidy one entry of a side: `3`, `eagle` or `2 eagle`."""
    match = re.fullmatch(r"(\d+)?(?: ?[x*] | ?\* ?| |(?=$)|(?<!\d))(.*)", figure(text))
    if not match or not (match[1] or match[2]):
        return slug(text)
    if not 1 <= int(match[1] or 1) <= limits.DICE:
        raise BadInput(f"a side has from 1 to {limits.DICE:,} of anything, not {match[1]}.")
    return " ".join(part for part in (match[1], match[2] and slug(match[2])) if part)


Fighters = Annotated[
    tuple[Annotated[str, written(_fighters)], ...],
    Meta(min_length=1),
    suggests("kinds"),
    about("a count of one-die figures, or unit types, such as 2 eagle,wing-kong"),
]


class Melee(Struct, frozen=True):
    attackers: Fighters
    defenders: Fighters


class Fought(Struct, frozen=True):
    winner: Literal["attackers", "defenders"]
    casualties: int


def _side(sky: Sky, key: str, entries: tuple[str, ...]) -> list[Model]:
    side: list[Model] = []
    for entry in entries:
        count, _, name = entry.rpartition(" ")
        if name.isdecimal():
            side.append(stock(sky.options, TROOP, _PARTIES[key], crew=int(name)))
        elif name in sky.units and not sky.units[name].gone and not count:
            side.append(sky.units[name])
        elif name == "bomb" or name in sky.options.kinds:
            kind = BOMB if name == "bomb" else name
            side += [stock(sky.options, kind) for _ in range(int(count or 1))]
        else:
            known = [model.id for model in sky.in_play()] + [*sky.options.units, BOMB]
            raise BadInput(f"{key}: {unknown('unit', name, known)}")
        if len(side) > limits.DICE:
            raise BadInput(f"{key}: are past the limit of {limits.DICE:,} dice in one throw.")
    return side


@PROCEDURES.add(example="attackers=3 defenders=wing-kong")
def _melee(sky: Sky, keys: Melee, ctx: Context) -> Fought:
    """Hand to hand. Faces: the attackers', the defenders', and all again on a tie."""
    attackers = _side(sky, "attackers", keys.attackers)
    defenders = _side(sky, "defenders", keys.defenders)
    everyone = attackers + defenders
    if len({id(model) for model in everyone}) < len(everyone):
        raise BadInput("A unit can be in a melee only once.")
    if any(model.type == BOMB for model in attackers):
        raise BadInput("attackers: a bomb may only defend.")
    for key, side in (("attackers", attackers), ("defenders", defenders)):
        for model in side:
            if not hand_to_hand.pool(sky.options, model) and model.id not in sky.units:
                raise BadInput(f"{key}: the {model.name} has nobody to fight for it.")
    _tell_apart([model for model in everyone if sky.units.get(model.id) is not model])
    result = hand_to_hand.fight(ctx, sky, [attackers, defenders])
    return Fought("attackers" if result.winner == 0 else "defenders", result.casualties)


def _tell_apart(stand_ins: list[Model]) -> None:
    """Give each an id of its own, and number those that share a name."""
    alike, seen = Counter(model.name for model in stand_ins), Counter[str]()
    for number, model in enumerate(stand_ins):
        model.id = f"#{number}"
        seen[model.name] += 1
        if alike[model.name] > 1:
            model.name += f" {seen[model.name]}"


class Bomb(Struct, frozen=True):
    bomb: Annotated[str, names("bombs")]
    target: Who
    bomber: Who | None = None


class Bombed(Struct, frozen=True):
    hit: bool
    damage: int


@PROCEDURES.add(example="bomb=large target=german-carrier")
def _bomb(sky: Sky, keys: Bomb, ctx: Context) -> Bombed:
    """A bomb or charge on a large object. Faces: to hit, damage, any Zeppelin die."""
    target, bomber = _model(sky, keys.target), _attacker(sky, keys.bomber, "The bomber")
    if not sky.options.kinds[target.type].large:
        large = ", ".join(sky.options.large_objects)
        raise BadInput(f"target: {bombing.TARGETS.text} Choose from: {large}.")
    before = target.damage
    if bomber is target:
        raise BadInput(f"target: {bomber.name} cannot bomb itself.")
    if sky.units.get(bomber.id) is bomber and not bombing.use_up(bomber, keys.bomb):
        ctx.emit(UNARMED, bomber, weapon=sky.options.bombs[keys.bomb].title)
    hit = bombing.explode(ctx, sky.options, bomber, keys.bomb, target)
    return Bombed(hit, target.damage - before)
