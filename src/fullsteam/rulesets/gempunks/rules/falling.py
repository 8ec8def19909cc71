"""Falling: our stand-in for a core rule that we could not find."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.gempunks.model.options import Band, Options
from fullsteam.rulesets.gempunks.model.people import creature_of, is_fit, on_foot
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules import attack_dice, attacking_main_body, crashing, health
from fullsteam.rulesets.gempunks.rules.attack_dice import WOUNDS, Damage

CHAPTER = Chapter("gempunks", "Falling")

FALL = CHAPTER.rule(
    "house",
    "falling.fall",
    "Things fall {falls.speed} m a round. A fall of {falls.start} m does {falls.damage}, and each "
    "doubling up to {falls.most} m adds {falls.step} damage and {falls.demolition} Demolition. The "
    "faller's own row of the weight table applies too. A vehicle's fall ends on any solid terrain "
    "beneath it.",
    says="{unit} hits the surface after a fall that counts as {distance:.0f} m: {dice}" + WOUNDS,
    reads=("falls",),
)
FALL_HURTS = FALL.saying(FALL.says, kind="hurt", headline="{unit} hits the surface hard")
HARMLESS = FALL.saying("{unit} does not fall far enough to be hurt")
PLUNGES = FALL.saying(
    "{unit} falls {drop:.0f} m", kind="moved", headline="{unit} falls {drop:.0f} m"
)


def plunge(ctx: Context, options: Options, piece: Piece, ground: float = 0.0) -> None:
    """Let whatever is falling fall, unless it has done so already this round."""
    if piece.falling and not piece.plunged and not piece.gone:
        ctx.begin_action()
        piece.plunged = True
        if piece.height > ground:
            ctx.emit(PLUNGES, piece, drop=min(options.falls.speed, piece.height - ground))
        descend(ctx, options, piece, options.falls.speed, 1.0, ground)


def descend(
    ctx: Context, options: Options, piece: Piece, drop: float, counts: float, ground: float = 0.0
) -> None:
    """Lose height, of which the share `counts` goes towards the damage on reaching the `ground`."""
    room = max(0.0, piece.height - ground)
    piece.height -= min(drop, room)
    piece.fallen += min(drop, room) * counts
    if drop >= room:
        land_hard(ctx, options, piece, piece.fallen)
        if on_foot(options, piece):
            piece.falling, piece.fallen = False, 0.0
        elif not piece.gone:
            health.lose(ctx, piece, "fallen", DOWN)


def land_hard(ctx: Context, options: Options, piece: Piece, distance: float) -> None:
    """Take the damage for a fall."""
    steps = crashing.doublings(options.falls, min(distance, options.falls.most))
    if steps < 0:
        ctx.emit(HARMLESS, piece)
        return
    if not piece.wrecked:
        row = crashing.weight_row(options, options.kinds[piece.type].weight)
        damage, demolition = crashing.blow(options.falls, steps, row)
        # The fall itself is all that those aboard take: nothing is left over for them.
        against = attacking_main_body.resistance(options, piece, demolition)._replace(spill=0)
        harm = ctx.roll(Damage(damage, 1, against), FALL, piece)
        rule = FALL_HURTS if harm.wounds else FALL
        ctx.emit(rule, piece, by=piece.hurt_by, distance=distance, hits=1, wounds=harm.wounds)
        health.wound_piece(ctx, options, piece, harm, piece.hurt_by)
    if not on_foot(options, piece):
        _shake_those_aboard(ctx, options, piece, steps)


THOSE_ABOARD = CHAPTER.rule(
    "house",
    "falling.those-aboard",
    "Everyone aboard takes the fall too, with one more roll for them all. A flier that has fallen "
    "is out of the game.",
    says="Everyone aboard {unit} takes the fall: {dice} before their own weight, which leaves "
    "{left}",
)
THOSE_ABOARD_HURT = THOSE_ABOARD.saying(
    THOSE_ABOARD.says, kind="hurt", headline="The fall leaves {left} aboard {unit}"
)
DOWN = THOSE_ABOARD.saying("{unit} is down, and will not fly again", kind="lost")


def _shake_those_aboard(ctx: Context, options: Options, piece: Piece, steps: int) -> None:
    if aboard := [figure for figure in piece.crew if is_fit(options, figure)]:
        weightless = crashing.blow(options.falls, steps, Band(damage=0, demolition=0, slowdown=1))
        rolled = ctx.roll(Sum.of(weightless.damage), THOSE_ABOARD, piece)
        rows = [crashing.weight_row(options, creature_of(options, f).weight) for f in aboard]
        left = attack_dice.wound_all(options, aboard, [rolled + row.damage for row in rows])
        rule = THOSE_ABOARD_HURT if left else THOSE_ABOARD
        ctx.emit(rule, piece, by=piece.hurt_by, left=left or "them unhurt")
