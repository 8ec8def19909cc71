"""Hijacking: forcing a way into a vehicle, and our rulings on taking its helm."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.gempunks.model.options import UNARMED, Options
from fullsteam.rulesets.gempunks.model.people import acting_for, creature_of, driver_of, is_fit
from fullsteam.rulesets.gempunks.model.state import Figure, Piece
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_main_body,
    crew,
    hand_to_hand,
    health,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import Needs, attack

CHAPTER = Chapter("gempunks", "Hijacking")

HIJACK = CHAPTER.rule(
    "source",
    "boarding.hijack",
    "A creature that is grappling or riding a vehicle forces its way inside with an unarmed attack "
    "that hits the vehicle's GD and would wound it. Few vehicles can attack those inside.",
    says="Outside {unit}, {who} tries to force a way in: {dice}, and {done:gets in|is kept out}",
    headline="{who} {done:forces|fails to force} a way into {unit}",
    words=("steal", "capture"),
)


def force(
    ctx: Context, options: Options, piece: Piece, figure: Figure, rule: Rule = HIJACK
) -> bool:
    """An unarmed attack on a vehicle's GD, which succeeds if it would wound."""
    fists, kind = options.weapons[UNARMED], options.vehicles[piece.type]
    needs = Needs(creature_of(options, figure).accuracy, kind.gd, options.six_counts)
    body = attacking_main_body.resistance(options, piece, fists.demolition)
    against = body._replace(most=1, spill=0)  # Only whether it would wound matters.
    damage = attack_dice.damage_of(options, fists, figure)
    harm = ctx.merged(attack, acting_for(piece, figure), needs, damage, against)
    done = harm.wounds > 0
    ctx.emit(rule, piece, who=crew.called(options, piece, figure), done=done)
    figure.acted = True
    return done


def raid(
    ctx: Context, options: Options, piece: Piece, party: Sequence[Figure], storm: bool
) -> None:
    """Boarders make for the helm if they `storm`, and otherwise attack the defenders."""
    on_deck = options.vehicles[piece.type].helm_on_deck
    for figure in party:
        if not figure.side or piece.gone or piece.wrecked or not is_fit(options, figure):
            continue
        if not figure.acted:
            if not storm:
                hand_to_hand.attack_the_defenders(ctx, options, piece, figure)
            elif figure.hold != "inside" and not on_deck:
                if force(ctx, options, piece, figure):
                    figure.hold = "inside"
            elif at_the_helm := driver_of(options, piece):
                hand_to_hand.set_upon(ctx, options, piece, [figure], [at_the_helm])
        if (figure.hold == "inside" or on_deck) and not driver_of(options, piece):
            _take(ctx, options, piece, figure)


TAKEN = CHAPTER.rule(
    "ruling",
    "boarding.control",
    "Hijacking only gives entry. A boarder inside takes the vehicle by stepping into the driver's "
    "place once it is empty, which is a move action. A helm on deck needs no forced entry. No "
    "vehicle here attacks its boarders: only its crew can.",
    says="{unit} is taken: {who} has the helm!",
    kind="lost",
)
YIELDING = CHAPTER.rule(
    "house",
    "boarding.yielding",
    "When a vehicle is taken, its fighters and characters fight on as boarders. Everyone else works "
    "for whoever has the helm.",
)


def _take(ctx: Context, options: Options, piece: Piece, captor: Figure) -> None:
    ctx.emit(TAKEN, piece, who=crew.called(options, piece, captor), captured=True)
    side, seat = captor.side, captor.seat
    for figure in piece.crew:
        fights_on = figure.post == "fighter" or (
            (figure.name or figure.player) and figure.post != "puller"
        )
        if figure.side == side:
            figure.join_the_crew()
        elif fights_on and not figure.side:
            figure.side, figure.seat = piece.allegiance_of(figure)
            figure.post, figure.mount = "fighter", 0
    captor.post = "driver"
    piece.side, piece.seat = side, seat
    piece.orders = "posts"
    for mount in piece.mounts:
        mount.guard = None
    health.reckon(ctx, options, piece)
