"""The fight aboard a vehicle, between its boarders and its defenders. All of it is ours."""

from collections.abc import Sequence

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.options import UNARMED, Options
from fullsteam.rulesets.gempunks.model.people import (
    acting_for,
    company_of,
    creature_of,
    intruders_of,
    is_fit,
)
from fullsteam.rulesets.gempunks.model.state import Figure, Piece
from fullsteam.rulesets.gempunks.rules import attack_dice, attacking_passengers, crew, health
from fullsteam.rulesets.gempunks.rules.attack_dice import HITS, WOUNDS, Needs, Salvo, strike

CHAPTER = Chapter("gempunks", "Hand to hand")

MELEE = CHAPTER.rule(
    "house",
    "boarding.melee",
    "Boarders act on the turn of the vehicle that they are on, after its defenders. Each attacks "
    "with the weapon that they carry, or unarmed. From outside, they reach those on deck, and in "
    "total cover anyone who has opened a port to shoot or to strike at them.",
    says="Aboard {unit}, {who} {many:attack|attacks} {whom}: {dice}, " + HITS,
)
BLOW = MELEE.saying("A hit on {whom}: {dice}" + WOUNDS)
BLOW_HURTS = MELEE.saying(BLOW.says, kind="hurt", headline="Aboard {unit}, {whom} is wounded")


def repel(ctx: Context, options: Options, piece: Piece) -> None:
    """The defenders attack, those who have got inside first."""
    if not intruders_of(options, piece):
        return
    for gang in _alike(crew.under_arms(options, piece)):
        if foes := sorted(intruders_of(options, piece), key=lambda foe: foe.hold != "inside"):
            ctx.begin_action()
            set_upon(ctx, options, piece, gang, _alike(foes)[0])


def attack_the_defenders(ctx: Context, options: Options, piece: Piece, boarder: Figure) -> None:
    """A boarder attacks the first that it can get at, taking their posts in this order."""
    for post in ("fighter", "gunner", "driver", "deckhand"):
        for foe in company_of(options, piece, post):
            if foe.port or _within_reach(options, piece, boarder, foe):
                set_upon(ctx, options, piece, [boarder], [foe])
                return


def set_upon(
    ctx: Context, options: Options, piece: Piece, gang: Sequence[Figure], foes: Sequence[Figure]
) -> None:
    """Creatures who are alike attack together. Their hits fall on one foe until that one is down."""
    leader, thrower = gang[0], acting_for(piece, gang[0])
    needs = _needs(options, piece, leader, foes[0])
    damage = attack_dice.damage_of(options, options.weapons[leader.weapon or UNARMED], leader)
    hits = ctx.roll(Salvo(len(gang), needs), MELEE, thrower)
    who, whom = crew.called(options, piece, *gang), crew.called(options, piece, *foes)
    ctx.emit(MELEE, piece, who=who, whom=whom, many=len(gang) > 1, hits=len(hits))
    for figure in gang:
        figure.acted = True
        if foes[0].hold != "inside":
            figure.port = True
    for roll in hits:
        if foe := next((each for each in foes if is_fit(options, each)), None):
            against = attack_dice.figure_resistance(options, foe)
            wounds = strike(ctx, thrower, needs, roll, damage, against).wounds
            whom = crew.called(options, piece, foe)
            ctx.emit(BLOW_HURTS if wounds else BLOW, piece, whom=whom, hits=1, wounds=wounds)
            health.wound_figure(ctx, options, piece, foe, wounds, by=None)


def _needs(options: Options, piece: Piece, figure: Figure, foe: Figure) -> Needs:
    accuracy = creature_of(options, figure).accuracy
    if foe.hold == "grappling":
        accuracy += options.cover
    if not _within_reach(options, piece, figure, foe):
        accuracy += options.total_cover
    return Needs(accuracy, creature_of(options, foe).ad, options.six_counts)


def _within_reach(options: Options, piece: Piece, figure: Figure, foe: Figure) -> bool:
    """Whether a creature can strike at another with no port in between."""
    sides = options.vehicles[piece.type].open_to
    return (
        figure.hold == "inside"
        or foe.hold != "inside"
        or any(attacking_passengers.exposed(options, piece, foe, side) for side in sides)
    )


def _alike(figures: Sequence[Figure]) -> list[list[Figure]]:
    """Groups of creatures who are alike, none too large to throw its dice at once."""
    groups: dict[object, list[Figure]] = {}
    for f in figures:
        groups.setdefault(
            (f.type, f.post, f.weapon, f.name, f.hold, f.player, f.traits), []
        ).append(f)
    most = limits.DICE
    return [each[n : n + most] for each in groups.values() for n in range(0, len(each), most)]
