"""The `fire` prompt. The answer is `weapon:target` or `hold`, once for all or once for each figure.

In place of a weapon there may be `small-bomb:target`, `large-bomb:turns` or `satchel:target`.
"""

from collections.abc import Sequence
from typing import Final

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.geometry import SLACK
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.wording import counted
from fullsteam.rulesets.pulp.model.bases import Base, Survey, base_of
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, SATCHEL, SMALL_BOMB, Attack, Model, Sky
from fullsteam.rulesets.pulp.orders.targets import HOLD, enemy_named, picks_of
from fullsteam.rulesets.pulp.rules import bombing, contact, shooting

_HOLD_FIRE: Final = Option(HOLD, "Hold fire")


def prompts(sky: Sky) -> list[Prompt]:
    options, survey = sky.options, Survey(sky)
    large = [base for base in survey.bases if base.kind.large]
    asked = []
    for own in survey.bases:
        model = own.model
        if not contact.may_fire(options, model):
            continue
        guns = shooting.guns_of(options, own)
        attacks = _shots(survey, own, guns) if guns else []
        if large:
            attacks += _bombs(options, own, [foe for foe in large if foe.side != own.side])
        if attacks:
            attacks.append(_HOLD_FIRE)
            choice = Choice(tuple(attacks), guns[-1].count if guns else 1, open=True)
            asked.append(Prompt("fire", model.seat, model.id, "Fire", choice, HOLD))
    return asked


def _shots(survey: Survey, own: Base, guns: list[shooting.Gun]) -> list[Option]:
    """Each enemy under the first weapon that bears on it, listed by weapon and then by range.

    They are `labelled` only if somebody is to read them.
    """
    shots: list[tuple[int, int, int]] = []
    found: list[Option] = []
    for foe in survey.enemies_near(own, max(guns[0].range, guns[-1].range)):
        for rank, gun in enumerate(guns):
            if shooting.bar_to(gun, own, foe) is None:
                # In millionths, so that rounding does not decide between equal gaps.
                gap = int(max(0.0, own.gap(foe)) * 1e6 + 0.5)
                shots.append((rank, gap, len(found)))
                found.append(_option(gun.name, foe.model.id, ""))
                break
    shots.sort()
    return [found[shot[2]] for shot in shots]


def labelled(sky: Sky, prompt: Prompt) -> Prompt:
    assert isinstance(prompt.input, Choice)
    own = base_of(sky, sky.units[prompt.unit])

    def label(shot: Option) -> str:
        gun, foe = sky.options.weapons[Aim(shot.value).weapon], sky.units[shot.target or ""]
        tenths = int(10 * max(0.0, own.gap(base_of(sky, foe))) + 0.5 + SLACK)
        return f'{gun.title} at {foe.name}, {tenths / 10:.1f}"'

    options = [
        structs.replace(each, label=each.label or label(each)) for each in prompt.input.options
    ]
    return structs.replace(prompt, input=structs.replace(prompt.input, options=tuple(options)))


def _bombs(options: Options, own: Base, targets: list[Base]) -> list[Option]:
    model, found = own.model, []
    for target in targets:
        foe = target.model
        if model.small_bombs and bombing.under_bomb_line(options, own, target):
            found.append(_option(SMALL_BOMB, foe.id, f"small bomb on {foe.name}"))
        if model.satchels and own.touches(target):
            found.append(_option(SATCHEL, foe.id, f"land a charge on {foe.name}"))
    # Targets move too, so a release is offered from a turn's flight farther off.
    reach = (options.large_bomb_turns + 1) * model.speed
    if model.large_bombs and any(own.reaches(target, reach) for target in targets):
        for turns in range(1, options.large_bomb_turns + 1):
            flight = f'{counted(turns, "turn")}, {turns * model.speed:.1f}"'
            found.append(
                Option(f"{LARGE_BOMB}:{turns}", f"release the large bomb, to fly {flight}")
            )
    return found


def _option(weapon: str, target: str, label: str) -> Option:
    return Option(f"{weapon}:{target}", label, target)


class Aim:
    """So many of one weapon at one target; for a large bomb, `at` is its turns of flight."""

    def __init__(self, pick: str, count: int = 1) -> None:
        self.weapon, _, self.at = pick.partition(":")
        self.count = count


def aims(model: Model, order: Order) -> list[Aim]:
    """An order's picks, gathered. One pick stands for all who can make it."""
    choice = str(order.answer)
    if choice == HOLD:
        return []
    if " " in choice:
        return [Aim(pick, count) for pick, count in picks_of(order).items()]
    aim = Aim(choice)
    aim.count = max(1, shooting.gunners(model, aim.weapon))
    return [aim]


def check(sky: Sky, order: Order) -> None:
    model = sky.units[order.prompt.unit]
    ordered = aims(model, order)
    for aim in ordered:  # What makes no sense comes first, since that cannot be allowed.
        _check_sense(sky, model, aim)
    for aim in ordered:
        _check_rules(sky, base_of(sky, model), aim, ordered)


def _check_sense(sky: Sky, model: Model, aim: Aim) -> None:
    known = [*sky.options.weapons, SMALL_BOMB, LARGE_BOMB, SATCHEL]
    if aim.weapon not in known:
        raise BadInput(f"{unknown('weapon', aim.weapon, known)} Write weapon:target.")
    if aim.weapon != LARGE_BOMB:
        enemy_named(sky, model, aim.at)
    elif aim.at not in list("123456789"):
        raise BadInput(f"Say how many turns the bomb flies, as in {LARGE_BOMB}:1.")


def _check_rules(sky: Sky, own: Base, aim: Aim, ordered: list[Aim]) -> None:
    options, model = sky.options, own.model
    if aim.weapon in options.weapons:
        firing = sum([each.count for each in ordered if each.weapon == aim.weapon])
        shooting.check_shot(options, own, aim.weapon, enemy_named(sky, model, aim.at), firing)
        return
    bombing.check_only_attack(model, sum([each.count for each in ordered]))
    if aim.weapon == SMALL_BOMB:
        bombing.check_small_bomb(options, own, enemy_named(sky, model, aim.at))
    elif aim.weapon == LARGE_BOMB:
        bombing.check_release(options, model, int(aim.at))
    else:
        bombing.check_charge(own, enemy_named(sky, model, aim.at))


def obey(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    if not orders:
        return
    attacks = []
    for order in orders:
        model = sky.units[order.prompt.unit]
        for aim in aims(model, order):
            if aim.weapon == LARGE_BOMB:
                bombing.release(sky, ctx, model, int(aim.at))
            elif aim.weapon == SATCHEL:
                bombing.land_with_charge(sky, ctx, model, sky.units[aim.at])
            else:
                attacks.append(Attack(model.id, aim.weapon, aim.at, aim.count))
    sky.attacks = shooting.in_firing_order(sky, attacks)
