"""What a dial, a leap or a shot would come to."""

from collections import Counter

from fullsteam.engine.context import Context
from fullsteam.engine.paths import trace
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview, Shape
from fullsteam.rulesets.pulp import bombs
from fullsteam.rulesets.pulp.aiming import LARGE_BOMB, SATCHEL, SMALL_BOMB, Aim, aims
from fullsteam.rulesets.pulp.bases import Base, base_of, large_objects, on_table
from fullsteam.rulesets.pulp.boarding import HOLD, defenders
from fullsteam.rulesets.pulp.dials import STAY
from fullsteam.rulesets.pulp.forces import stock
from fullsteam.rulesets.pulp.melee import fight
from fullsteam.rulesets.pulp.options import BOMB, TROOP
from fullsteam.rulesets.pulp.scene import arcs
from fullsteam.rulesets.pulp.shooting import fire
from fullsteam.rulesets.pulp.state import Model, Sky


def preview(sky: Sky, prompt: Prompt, answer: Answer | None) -> Preview:
    model = sky.units[prompt.unit]
    if answer is None or answer in (HOLD, STAY):
        return Preview()
    order = Order(prompt, answer)
    if prompt.kind == "dial":
        return _move(sky, model, order.choice)
    if prompt.kind == "melee":
        leaps = Counter(pick for pick in order.picks if pick != HOLD).most_common(1)
        return _melee(sky, model, *leaps[0]) if leaps else Preview()
    ordered = aims(model, order)
    return _attack(sky, model, ordered[0]) if ordered else Preview()


def _move(sky: Sky, model: Model, code: str) -> Preview:
    move, start = sky.options.flights[model.type].manoeuvre(code), (model.x, model.y, model.heading)
    end = move.end(start)
    path = Shape(trace(start, move.path), "path", closed=False)
    return Preview(
        warning="" if on_table(sky, end[0], end[1]) else "This leaves the table for good.",
        ghost=end,
        shapes=(path, *arcs(sky.options, base_of(sky, model, end))),
    )


def _melee(sky: Sky, model: Model, foe: str, count: int) -> Preview:
    options = sky.options
    leaps = options.traits[model.type].leap
    held_by = defenders(sky, sky.units[foe])

    def trial(ctx: Context) -> str:
        ours = stock(options, TROOP, crew=count) if leaps else model.copy()
        won, casualties = fight(ctx, options, [[ours], [each.copy() for each in held_by]])
        return "lose" if won else "win, at a cost" if casualties else "win unhurt"

    return Preview(trial=trial)


def _attack(sky: Sky, model: Model, aim: Aim) -> Preview:
    if aim.weapon == LARGE_BOMB:
        return _release(sky, model, int(aim.at))
    options, target = sky.options, sky.units[aim.at]
    # Two machine guns can fall too many ways for a hint, so show the odds of one.
    singly = (
        aim.number > 1 and aim.weapon in options.weapons and options.weapons[aim.weapon].dice > 1
    )

    def trial(ctx: Context) -> str:
        victim = target.copy()
        if aim.weapon in (SMALL_BOMB, SATCHEL):
            bombs.explode(ctx, options, model, aim.weapon.removesuffix("-bomb"), victim)
        else:
            fire(ctx, options, model, aim.weapon, victim, 1 if singly else aim.number)
        victim.hurt_by = target.hurt_by
        return "destroyed" if victim.gone else "unharmed" if victim == target else "harmed"

    note = "It goes off at the end of next turn, if he lives." if aim.weapon == SATCHEL else ""
    return Preview(note="(for each gun)" if singly else note, trial=trial)


def _release(sky: Sky, model: Model, turns: int) -> Preview:
    bomb, run = Base(model, sky.options.traits[BOMB]), turns * model.speed
    path = (Shape([(bomb.x, bomb.y), bomb.ahead(run)], "danger", "large bomb", closed=False),)
    met = bombs.first_in_path(bomb, run, large_objects(sky))
    if met is None:
        return Preview(warning="Nothing is in its path just now.", shapes=path)
    target = met[1].model
    if target.side == model.side:
        return Preview(warning=f"Your own {target.name} is in its path.", shapes=path)
    return Preview(note=f"{target.name} is in its path just now.", shapes=path)
