"""Declaring melees and fire. Any enemy may be named: the players have measured to it."""

from collections.abc import Iterator

from msgspec import structs

from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.wording import capitalised, counted, times
from fullsteam.rulesets.pulp.model.bases import Base, Riders, base_of
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, SATCHEL, SMALL_BOMB, Model, Sky
from fullsteam.rulesets.pulp.orders import firing, melee
from fullsteam.rulesets.pulp.orders.targets import HOLD
from fullsteam.rulesets.pulp.rules import bombing, contact, damage_tables, flying_monkeys, shooting


def _enemies(sky: Sky, model: Model) -> list[Model]:
    return [other for other in sky.in_play() if other.side != model.side]


def melee_prompts(sky: Sky) -> list[Prompt]:
    options, riders, asked = sky.options, Riders(sky), []
    for model in sky.in_play():
        foes = [e for e in _enemies(sky, model) if contact.can_be_fought(options.kinds[e.type])]
        if foes and contact.may_start_melee(sky, model):
            own = base_of(sky, model)
            leap = flying_monkeys.leap_from(options, own.kind)
            prompt = melee.prompt_for(options, own, foes, riders)
            assert isinstance(prompt.input, Choice)
            hold, *fights = prompt.input.options
            group = (
                f'Leap at an enemy within {leap:g}"' if leap else "Fight an enemy that it touches"
            )
            fights = [structs.replace(fight, group=group) for fight in fights]
            choice = Choice((hold, *fights), prompt.input.count)
            asked.append(structs.replace(prompt, input=choice))
    return asked


def fire_prompts(sky: Sky) -> list[Prompt]:
    options, asked = sky.options, []
    for model in sky.in_play():
        if contact.may_fire(options, model):
            own, foes = base_of(sky, model), _enemies(sky, model)
            guns = shooting.guns_of(options, own)
            attacks = [*_shots(options, guns, foes), *_bombs(options, own, foes)]
            if attacks:
                choice = Choice(
                    (Option(HOLD, "Hold fire"), *attacks), guns[-1].count if guns else 1
                )
                asked.append(Prompt("fire", model.seat, model.id, "Fire", choice, HOLD))
    return asked


def _shots(options: Options, guns: list[shooting.Gun], foes: list[Model]) -> Iterator[Option]:
    for gun in guns:
        arc = "all round" if gun.arc >= shooting.ALL_ROUND else f"{gun.arc:g}° ahead"
        group = f'{times(gun.count, gun.title)}: {gun.range:g}", {arc}'
        for foe in foes:
            if damage_tables.can_be_shot(options.kinds[foe.type]):
                label = f"{gun.title} at {foe.name}"
                yield Option(f"{gun.name}:{foe.id}", label, foe.id, group=capitalised(group))


def _bombs(options: Options, own: Base, foes: list[Model]) -> Iterator[Option]:
    model, targets = own.model, [foe for foe in foes if options.kinds[foe.type].large]
    for weapon, held, group in (
        (SMALL_BOMB, model.small_bombs, f'Small bomb: {options.small_bomb_reach:g}" dead ahead'),
        (SATCHEL, model.satchels, "Satchel charge: in contact"),
    ):
        for foe in targets if held else ():
            label = f"{group.partition(':')[0].lower()} on {foe.name}"
            yield Option(f"{weapon}:{foe.id}", label, foe.id, group=group)
    for turns in range(1, options.large_bomb_turns + 1) if model.large_bombs and targets else ():
        label = (
            f'release the large bomb, to fly {counted(turns, "turn")}, {turns * model.speed:.1f}"'
        )
        yield Option(f"{LARGE_BOMB}:{turns}", label, group="Large bomb: flies on ahead")


def check_fire(sky: Sky, order: Order) -> None:
    """All that is left to judge is whether it has the hands for a split order."""
    model = sky.units[order.prompt.unit]
    aims = firing.aims(model, order)
    for aim in aims:
        if aim.weapon in sky.options.weapons:
            count = sum([each.count for each in aims if each.weapon == aim.weapon])
            shooting.armed_with(sky.options, base_of(sky, model), aim.weapon, count)
        else:
            bombing.check_only_attack(model, sum([each.count for each in aims]))
