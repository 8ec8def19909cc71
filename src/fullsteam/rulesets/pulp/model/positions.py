"""A sky as a scenario. Bombs in flight are left out, and monkeys in mid-leap are on their carpets."""

from collections import defaultdict
from typing import Literal

from msgspec import structs

from fullsteam.engine.deployment import as_deployed
from fullsteam.rulesets.pulp.model.scenario import Placement, Scenario
from fullsteam.rulesets.pulp.model.state import Model, Sky


def position(sky: Sky) -> Scenario:
    leapers: dict[str, list[int]] = defaultdict(list)
    for troop in sky.in_play():
        if troop.parent:
            leapers[troop.parent] += troop.crew
    models = [model for model in sky.units.values() if model.type in sky.options.units]
    units = [placement_of(sky, model, model.crew + leapers[model.id]) for model in models]
    return structs.replace(sky.scenario, units=tuple(units))


def placement_of(sky: Sky, model: Model, crew: list[int]) -> Placement:
    kind, issued = sky.options.units[model.type], model.issued
    complement = max(model.complement, len(crew))
    load: Literal["small", "large", "none"] = "small"
    if issued.large_bombs:
        load = "large"
    elif kind.small_bombs and complement and not issued.small_bombs:
        load = "none"
    bombs = model.large_bombs if load == "large" else model.small_bombs
    host = sky.units[model.host] if model.host and not model.gone else None
    aboard = host.id if host and host.type in sky.options.large_objects else None
    busy = aboard is not None or model.errand == "returning"
    culprit = sky.units.get(model.hurt_by or "")
    return Placement(
        **as_deployed(sky, model),
        gun=model.gun if model.gun in kind.guns[1:] else None,
        sidearm=model.sidearm if model.sidearm in kind.sidearms[1:] else None,
        bombs=load,
        crew=None if complement == kind.crew else complement,
        satchels=None if issued.satchels == kind.satchels else issued.satchels,
        aboard=aboard,
        wounds=model.wounds,
        damage=model.damage,
        hurt=tuple(wounds for wounds in crew if wounds),
        dead=complement - len(crew),
        guns_left=None if model.guns == issued.guns else model.guns,
        bombs_left=None if bombs == issued.small_bombs + issued.large_bombs else bombs,
        satchels_left=None if model.satchels == issued.satchels else model.satchels,
        errand=model.errand if busy else "fighting",
        until=max(0, model.until - sky.turn + 1) if aboard else 0,
        captured_from=model.flag if model.captured else None,
        hurt_by=culprit.flag if culprit and len(sky.scenario.sides) > 2 else None,
    )
