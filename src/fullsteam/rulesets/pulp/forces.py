"""Making models: from a placement, from stock, or split off from another."""

from fullsteam.engine.state import Identity
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.scenario import Placement
from fullsteam.rulesets.pulp.state import Gear, Model, Sky


def build(options: Options, placed: Placement, identity: Identity) -> Model:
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
        flag=identity["side"],
        crew=[0] * crew,
        complement=crew,
        gun=gun,
        sidearm=placed.sidearm or (kind.sidearms[0] if kind.sidearms else None),
        issued=gear,
        host=placed.aboard,
    )
    reissue(model)
    return model


def reissue(model: Model) -> None:
    gear = model.issued
    model.guns, model.satchels = gear.guns, gear.satchels
    model.small_bombs, model.large_bombs = gear.small_bombs, gear.large_bombs


def enlist(sky: Sky, placed: Placement) -> Model:
    model = build(sky.options, placed, sky.identify(placed, sky.options.kinds[placed.type].title))
    sky.units[model.id] = model
    return model


def stock(options: Options, kind: str, name: str = "", crew: int | None = None) -> Model:
    """An unhurt model that is on no table."""
    name = name or options.kinds[kind].title
    identity = Identity(id=name, name=name, type=kind, side="", seat="", x=0.0, y=0.0, heading=0.0)
    return build(options, Placement(type=kind, crew=crew), identity)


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
