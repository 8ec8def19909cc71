"""The models in a game: made from a placement, from stock, or split off from another."""

from fullsteam.engine.state import Identity, stand_in
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.scenario import Errand, Placement
from fullsteam.rulesets.pulp.model.state import Gear, Model, Sky


def _build(options: Options, placed: Placement, identity: Identity) -> Model:
    kind = options.kinds[placed.type]
    crew = kind.crew if placed.crew is None else placed.crew
    gun = placed.gun or (kind.guns[0] if kind.guns else None)
    gear = Gear(
        guns=kind.mounts if gun and crew else 0,
        small_bombs=kind.small_bombs if crew and placed.bombs == "small" else 0,
        large_bombs=kind.large_bombs if crew and placed.bombs == "large" else 0,
        satchels=kind.satchels if placed.satchels is None else placed.satchels,
    )
    model = Model(
        **identity,
        flag=placed.captured_from or identity["side"],
        crew=[*placed.hurt, *[0] * (crew - placed.dead - len(placed.hurt))],
        complement=crew,
        gun=gun,
        sidearm=placed.sidearm or (kind.sidearms[0] if kind.sidearms else None),
        issued=gear,
        host=placed.aboard,
        wounds=placed.wounds,
        damage=placed.damage,
        errand=placed.errand,
        until=placed.until,
    )
    reissue(model)
    if placed.guns_left is not None:
        model.guns = placed.guns_left
    if placed.satchels_left is not None:
        model.satchels = placed.satchels_left
    if placed.bombs_left is not None and placed.bombs == "large":
        model.large_bombs = placed.bombs_left
    elif placed.bombs_left is not None:
        model.small_bombs = placed.bombs_left
    return model


def reissue(model: Model) -> None:
    """Give a model all the gear that it set out with."""
    gear = model.issued
    model.guns, model.satchels = gear.guns, gear.satchels
    model.small_bombs, model.large_bombs = gear.small_bombs, gear.large_bombs


def enlist(sky: Sky, placed: Placement) -> Model:
    model = _build(sky.options, placed, sky.identify(placed, sky.options.kinds[placed.type].title))
    sky.units[model.id] = model
    return model


def stock(options: Options, kind: str, name: str = "", crew: int | None = None) -> Model:
    """An unhurt model that is on no table."""
    identity = stand_in(name or options.kinds[kind].title, kind)
    return _build(options, Placement(type=kind, crew=crew), identity)


def detach(sky: Sky, parent: Model, kind: str, noun: str) -> Model:
    """A bomb or a troop of monkeys, starting from where its parent is."""
    model = Model(
        id=sky.free_id(f"{parent.id}-{noun}"),
        name=f"{parent.name}'s {noun}",
        type=kind,
        side=parent.side,
        seat=parent.seat,
        flag=parent.side,
        x=parent.x,
        y=parent.y,
        heading=parent.heading,
        parent=parent.id,
    )
    sky.units[model.id] = model
    return model


def culprit(model: Model) -> str:
    """Who answers for the harm that a model does: a troop's carpet, a bomb's bomber, or itself."""
    return model.parent or model.id


def finishing(sky: Sky, errand: Errand) -> list[Model]:
    """The models for which this is the last turn of an errand."""
    busy = [model for model in sky.units.values() if model.errand == errand]
    return [model for model in busy if model.until <= sky.turn and not model.gone]
