"""What a dial, a leap or a shot would come to."""

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.paths import pose_of, trace
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview, Shape
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.pulp.model.bases import Base, Riders, base_of, large_bases
from fullsteam.rulesets.pulp.model.forces import stock
from fullsteam.rulesets.pulp.model.options import BOMB, TROOP
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, SATCHEL, SMALL_BOMB, Model, Sky
from fullsteam.rulesets.pulp.orders.dials import STAY
from fullsteam.rulesets.pulp.orders.firing import Aim, aims
from fullsteam.rulesets.pulp.orders.targets import HOLD, picks_of
from fullsteam.rulesets.pulp.rules import bombing, flying_monkeys, hand_to_hand, shooting
from fullsteam.rulesets.pulp.show.scene import arcs


def preview(sky: Sky, prompt: Prompt, answer: Answer | None) -> Preview:
    model = sky.units[prompt.unit]
    if answer is None or answer in (HOLD, STAY):
        return Preview()
    order = Order(prompt, answer)
    if prompt.kind == "dial":
        return _move(sky, model, order.choice)
    if prompt.kind == "melee":
        picks = picks_of(order).most_common()
        return _melee(sky, model, *picks[0]) if picks else Preview()
    ordered = aims(model, order)
    return _attack(sky, model, ordered[0]) if ordered else Preview()


def _move(sky: Sky, model: Model, code: str) -> Preview:
    move, start = sky.options.flights[model.type].manoeuvre(code), pose_of(model)
    end = move.end(start)
    path = Shape(trace(start, move.path), "path", closed=False)
    return Preview(
        warning="" if on_table(sky.scenario, end[0], end[1]) else "This leaves the table for good.",
        ghost=end,
        shapes=(path, *arcs(sky.options, base_of(sky, model, end))),
    )


def _melee(sky: Sky, model: Model, foe: str, count: int) -> Preview:
    options = sky.options
    leaps = flying_monkeys.leap_from(options, options.kinds[model.type])
    held_by = hand_to_hand.defenders(sky.units[foe], Riders(sky))

    def trial(ctx: Context) -> str:
        ours = stock(options, TROOP, crew=count) if leaps else copy_of(model)
        result = hand_to_hand.fight(ctx, sky, [[ours], copy_of(held_by)])
        if result.winner != 0:
            return "lose"
        return "win, at a cost" if result.casualties else "win unhurt"

    return Preview(trial=trial, failure="lose")


def _attack(sky: Sky, model: Model, aim: Aim) -> Preview:
    if aim.weapon == LARGE_BOMB:
        return _release(sky, model, int(aim.at))
    options, target = sky.options, sky.units[aim.at]
    # Two machine guns can fall too many ways for a hint, so show the odds of one.
    weapon = options.weapons.get(aim.weapon)
    singly = weapon is not None and weapon.dice > 1 and aim.count > 1

    def trial(ctx: Context) -> str:
        victim = copy_of(target)
        if aim.weapon in (SMALL_BOMB, SATCHEL):
            bombing.explode(ctx, options, model, aim.weapon.removesuffix("-bomb"), victim)
        else:
            shooting.fire(ctx, options, model, aim.weapon, victim, 1 if singly else aim.count)
        victim.hurt_by = target.hurt_by
        if victim.gone:
            return "destroyed"
        return "unharmed" if victim == target else "harmed"

    note = "It goes off at the end of next turn, if he lives." if aim.weapon == SATCHEL else ""
    note = f"The odds are for each of the {aim.count} guns." if singly else note
    return Preview(note, trial=trial, failure="unharmed")


def _release(sky: Sky, model: Model, turns: int) -> Preview:
    bomb, run = Base(model, sky.options.kinds[BOMB]), turns * model.speed
    path = (Shape([(bomb.x, bomb.y), bomb.ahead(run)], "danger", "large bomb", closed=False),)
    impact = bombing.first_in_path(bomb, run, large_bases(sky))
    if impact is None:
        return Preview(warning="Nothing is in its path just now.", shapes=path)
    target = impact.target
    if target.side == model.side:
        return Preview(warning=f"Your own {target.name} is in its path.", shapes=path)
    return Preview(note=f"{target.name} is in its path just now.", shapes=path)
