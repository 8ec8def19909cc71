"""What a shot is worth, and so which marks, bursts and spreads to suggest."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb, fsum
from operator import itemgetter
from typing import Final

from msgspec import structs

from fullsteam.engine.geometry import SLACK
from fullsteam.engine.throws import D6
from fullsteam.rulesets.gempunks.bot.stakes import DERELICT, mean_wounds, stake, to_wreck
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.loads import spare_capacity
from fullsteam.rulesets.gempunks.model.modes import is_afloat
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import company_of, creature_of, on_foot
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot, overlap, standing
from fullsteam.rulesets.gempunks.model.sides import wants
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    STOPPED,
    WOUND_BY_WOUND,
    Component,
    Effect,
    Post,
)
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_vehicles,
    beasts,
    crew,
    grouping_weapons,
    range_and_cover,
    shooting,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import Needs

# What destroying each is worth, as a share of the whole vehicle.
PART_SHARES: Final[dict[Effect, float]] = {
    "lift": 1.5,  # Wounds to the body that fall short of a wreck are worth less than they seem.
    "furnace": 0.4,
    "left-wheel": 0.5,
    "right-wheel": 0.5,
    "left-paddle": 0.4,
    "right-paddle": 0.4,
    "mast": 0.1,
    "wing": 0.3,
}
RUNNING_GEAR: Final = ("left-wheel", "right-wheel", "left-paddle", "right-paddle")
POST_SHARES: Final[dict[Post, float]] = {"driver": 0.1, "gunner": 0.06, "fighter": 0.08}
ANY_HAND: Final = 0.02
SHAKEN_OFF: Final = 0.2  # A pursuer left behind, as a share of the runner's own stake.
HELD: Final = 0.5  # A vehicle in a beast's grip.
LEAK_ROUNDS: Final = 6  # How long a leak is reckoned to run.
MOST_SPREAD: Final = 3  # The marks of a suggested spread; more can be ordered.
MOST_WEIGHED: Final = 24  # A group's hits past this many are not counted.


def ranked(chase: Chase, battery: Battery, shots: Sequence[Shot]) -> list[tuple[float, Shot]]:
    """These shots, with the best bursts and spread of them, each after its worth: the best first."""
    rated = [(worth(chase, shot), shot) for shot in shots]
    rated.sort(key=itemgetter(0), reverse=True)
    more = [_best_burst(chase.options, shot) for shot in shots]
    if battery.grouped and rated:
        more.append(_best_spread(chase, [shot for _, shot in rated]))
    rated += [(worth(chase, shot), shot) for shot in more if shot.extra or shot.also]
    return sorted(rated, key=itemgetter(0), reverse=True)


def _best_burst(options: Options, shot: Shot) -> Shot:
    """The same shot with as many extra as make for the most hits."""
    if not (most := shooting.most_extra(options, shot.battery.weapon)):
        return shot
    bursts = [structs.replace(shot, extra=extra) for extra in range(most + 1)]
    return max(bursts, key=lambda burst: _hits_expected(options, burst))


def _best_spread(chase: Chase, best_first: Sequence[Shot]) -> Shot:
    """A group's best shot, widened to whichever other marks make it better."""
    best, *others = best_first
    for shot in others:
        if len(best.aims) < MOST_SPREAD and not any(overlap(shot, aim) for aim in best.aims):
            wider = structs.replace(best, also=(*best.also, shot))
            if worth(chase, wider) > worth(chase, best) + SLACK:
                best = wider
    return best


def worth(chase: Chase, shot: Shot) -> float:
    if shot.battery.mixed:
        return max([worth(chase, each) for each in grouping_weapons.by_kind(chase.options, shot)])
    hits = _hits_expected(chase.options, shot)
    total = _worth_of_a_hit(chase, shot) * hits[0] if hits[0] else 0.0
    for number, aim in enumerate(shot.also, 1):
        total += _worth_of_a_hit(chase, aim) * hits[number]
    return total


def _hits_expected(options: Options, shot: Shot) -> list[float]:
    """On each of a shot's aims."""
    battery, weapons = shot.battery, shot.battery.weapons
    hardest = grouping_weapons.hardest(options, shot) if shot.also else shot
    attacks = shooting.rate(options, shot) * weapons
    chance = _chance_to_hit(range_and_cover.needs_of(options, hardest, battery.figures[0]))
    if not shot.also and (weapons == 1 or not battery.grouped):
        return [chance * attacks]
    ends = [0, *accumulate([len(standing(options, aim)) for aim in shot.aims])]
    return [
        sum([_at_least(n + 1, attacks, chance) for n in range(first, min(last, MOST_WEIGHED))])
        for first, last in pairwise(ends)
    ]


@lru_cache(maxsize=1024)
def _chance_to_hit(needs: Needs) -> float:
    return len(needs.faces_that_hit()) / D6


@lru_cache(maxsize=4096)
def _at_least(hits: int, attacks: int, chance: float) -> float:
    fewer = range(min(hits, attacks + 1))
    return 1 - fsum([comb(attacks, n) * chance**n * (1 - chance) ** (attacks - n) for n in fewer])


def _worth_of_a_hit(chase: Chase, shot: Shot) -> float:
    options, target, mark = chase.options, shot.target, shot.mark
    if mark.through and target.side == shot.shooter.side and not shot.battery.weapon.piercing:
        return 0.0  # It would hole a friend.
    victim = mark.figures[0] if mark.figures else None
    against = attacking_vehicles.resistance_to(options, shot, victim)
    if victim:
        left = creature_of(options, victim).hp - victim.wounds
        against = against._replace(most=left)
        share = _figure_share(options, target, victim) / left
    elif mark.part:
        share = _part_share(chase, shot, mark.part)
    else:
        share = to_wreck(chase, shot.shooter.side, target) / (1 + hp_left_of(options, target))
    damage = attack_dice.damage_of(options, shot.battery.weapon, shot.battery.figures[0])
    held = HELD if beasts.would_hold(options, shot) else 0.0
    return stake(chase, target) * (share * mean_wounds(damage, against) + held)


def _figure_share(options: Options, piece: Piece, figure: Figure) -> float:
    if on_foot(options, piece):
        return 1.0
    if figure.post == "puller":
        return 0.7 / len(company_of(options, piece, "puller"))
    if figure.post == "driver" and not company_of(options, piece, "deckhand", "fighter", "gunner"):
        return 0.8
    return POST_SHARES.get(figure.post, ANY_HAND)


def _part_share(chase: Chase, shot: Shot, part: Component) -> float:
    shooter, target = shot.shooter, shot.target
    if part.effect in WOUND_BY_WOUND:
        share = _overloading_share(chase.options, target, part)
        return share * to_wreck(chase, shooter.side, target)
    if part.effect in RUNNING_GEAR and target.mode == STOPPED:
        return ANY_HAND
    share = PART_SHARES.get(part.effect, 0.0) / (part.hp or 1)
    if part.effect == "mast" and wants(chase, shooter.side, "escape", shooter):
        return SHAKEN_OFF * stake(chase, shooter) / max(DERELICT, stake(chase, target)) / part.count
    if part.effect == "mast" and wants(chase, target.side, "escape", target):
        return 2 * share
    return share


def _overloading_share(options: Options, target: Piece, part: Component) -> float:
    """How far one wound to a hull or a manifold goes towards sinking a vehicle."""
    spare, kilos = spare_capacity(options, target), part.kg
    if spare <= 0:
        return ANY_HAND
    if part.effect == "leak":
        kilos = kilos * LEAK_ROUNDS if is_afloat(options, target) else 0.0
    return kilos / (kilos + spare + LEAK_ROUNDS * crew.pumping(options, target))
