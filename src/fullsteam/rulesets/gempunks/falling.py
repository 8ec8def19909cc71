"""Falling out of the sky."""

from math import floor, log2

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import SLACK
from fullsteam.engine.quantities import Dice, dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.gempunks.attacks import Damage
from fullsteam.rulesets.gempunks.crew import fit, on_foot
from fullsteam.rulesets.gempunks.damage import body_resistance, lose, wound_all, wound_body
from fullsteam.rulesets.gempunks.options import Band, Doubling, Options
from fullsteam.rulesets.gempunks.state import Piece

FALLING = Chapter("gempunks.falling", "Falling")
FALL = FALLING.rule(
    "house",
    "fall",
    "Things fall {falls.speed} m a round. A fall of {falls.start} m does {falls.damage}, and each "
    "doubling up to {falls.most} m adds {falls.step} damage and {falls.demolition} Demolition. The "
    "faller's own row of the weight table applies too. A vehicle's fall ends on any solid terrain "
    "beneath it.",
    says="{unit} hits the surface after a fall that counts as {distance:.0f} m: {dice}{wounds}",
    reads=("falls",),
)
PLUNGES = FALL.saying("{unit} falls {drop:.0f} m")
ABOARD = FALLING.rule(
    "house",
    "those-aboard",
    "Everyone aboard takes the fall too, with one more roll for them all. A flier that has fallen "
    "is out of the game.",
    says="Everyone aboard {unit} takes the fall: {dice} before their own weight, which leaves "
    "{left}",
)
DOWN = ABOARD.saying("{unit} is down, and will not fly again", counts="loss")


def band(options: Options, weight: float | None) -> Band:
    """A weight's row of the table. What has no weight, such as the ground, takes the last."""
    rows = options.crashes.weights
    if weight is not None:
        for row in rows:
            if row.most is None or weight < row.most or (weight == row.most and not row.below):
                return row
    return rows[-1]


def doublings(scale: Doubling, figure: float) -> int:
    """How often a figure has doubled since the scale's start; -1 if it is short of that."""
    return max(-1, floor(log2((figure + SLACK) / scale.start)))


def blow(scale: Doubling, steps: int, row: Band) -> tuple[Dice, int]:
    """The damage and Demolition of so many steps up a scale, with a weight behind them."""
    base = dice(scale.damage)
    modifier = base.modifier + steps * scale.step + row.damage
    return base._replace(modifier=modifier), steps * scale.demolition + row.demolition


def land_hard(ctx: Context, options: Options, piece: Piece, distance: float) -> None:
    """Take the damage for a fall."""
    falls = options.falls
    steps = doublings(falls, min(distance, falls.most))
    if steps < 0:
        ctx.emit(FALL.saying("{unit} does not fall far enough to be hurt"), piece)
        return
    if not piece.wrecked:
        damage, demolition = blow(falls, steps, band(options, options.kinds[piece.type].weight))
        # The fall itself is all that those aboard take: nothing is left over for them.
        against = body_resistance(options, piece, demolition)._replace(spill=0)
        harm = ctx.roll(Damage(damage, 1, against), FALL, piece)
        ctx.emit(FALL, piece, distance=distance, wounds=harm.in_words)
        wound_body(ctx, options, piece, harm)
    if not on_foot(options, piece) and (aboard := [f for f in piece.crew if fit(options, f)]):
        bare, _ = blow(falls, steps, Band(0, 0, 1))
        rolled = ctx.roll(Sum.of(bare), ABOARD, piece)
        own = [rolled + band(options, options.creatures[f.type].weight).damage for f in aboard]
        ctx.emit(ABOARD, piece, left=wound_all(options, aboard, own) or "them unhurt")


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
            lose(ctx, piece, "fallen", DOWN)


def plunge(ctx: Context, options: Options, piece: Piece, ground: float = 0.0) -> None:
    """Let whatever is falling fall, unless it has done so already this round."""
    if piece.falling and not piece.plunged and not piece.gone:
        piece.plunged = True
        if piece.height > ground:
            ctx.emit(PLUNGES, piece, drop=min(options.falls.speed, piece.height - ground))
        descend(ctx, options, piece, options.falls.speed, 1.0, ground)
