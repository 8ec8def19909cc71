"""Health: what follows from wounds, to creatures and to vehicles, and how a wreck comes to a halt."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.modes import is_afloat
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of, is_fit, on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Figure, Piece
from fullsteam.rulesets.gempunks.rules import attacking_main_body, crew, stopping, vehicle_list
from fullsteam.rulesets.gempunks.rules.attack_dice import CORE, Harm

CHAPTER = Chapter("gempunks", "Health")

COASTING = CHAPTER.rule(
    "source",
    "wounds.coasting",
    "A destroyed vehicle slows by one mode each round until it halts.",
    says="The wreck of {unit} slows to {mode}",
    reads=("wrecks",),
)
WRECK = CHAPTER.rule(
    "ruling",
    "wounds.wrecks",
    "A wreck cannot be steered or fought. When it has halted it sinks, falls or is abandoned.",
    says="The wreck of {unit} is {fate}",
    reads=("wrecks",),
)


def coast(ctx: Context, options: Options, piece: Piece) -> None:
    """One round in the life of a wreck."""
    if piece.mode != STOPPED:
        stopping.step_down(options, piece)
        ctx.emit(COASTING, piece, mode=piece.mode.title())
        reckon(ctx, options, piece)
    if piece.mode == STOPPED:
        if piece.height > 0:
            piece.falling = True
        else:
            lose(ctx, piece, "sunk" if is_afloat(options, piece) else "abandoned", WRECK)


CREATURES: Rule = CHAPTER.rule(
    "source",
    "wounds.creatures",
    "A creature is out at 0 HP, and dead at {dead_at}." + CORE,
    says="{unit} is {fate}",
    kind="lost",
    feat="brings down {unit}",
)
CASUALTY = CREATURES.saying(
    "{place} {unit}, {who} is {fate}", kind="hurt", feat="hits {who} aboard {unit}, who is {fate}"
)


def condition(options: Options, figure: Figure) -> str:
    """What has become of a creature that is no longer fit."""
    left = creature_of(options, figure).hp - figure.wounds
    if left > 0:
        return ""
    return "dead" if left <= options.dead_at else "out of the fight"


def wound_figure(
    ctx: Context, options: Options, piece: Piece, figure: Figure, wounds: int, by: str | None
) -> None:
    figure.wounds += wounds
    if wounds and not is_fit(options, figure):
        if not on_foot(options, piece):
            place = "In the harness of" if figure.post == "puller" else "Aboard"
            who = crew.called(options, piece, figure)
            ctx.emit(CASUALTY, piece, by=by, place=place, who=who, fate=condition(options, figure))
        reckon(ctx, options, piece)


def wound_piece(ctx: Context, options: Options, piece: Piece, harm: Harm, by: str | None) -> None:
    """Wound a vehicle's main body, or a creature on its own."""
    if on_foot(options, piece):
        wound_figure(ctx, options, piece, piece.crew[0], harm.wounds, by)
    elif harm.wounds:
        attacking_main_body.wound(ctx, options, piece, harm, by)
        reckon(ctx, options, piece)


def reckon(ctx: Context, options: Options, piece: Piece) -> None:
    """Draw the consequences of a piece's wounds and load, however they came about."""
    if piece.gone:
        return
    if on_foot(options, piece):
        if fate := condition(options, piece.crew[0]):
            lose(ctx, piece, fate, CREATURES)
        return
    # Whoever was hanging on when they went down has dropped off.
    piece.crew = [f for f in piece.crew if f.hold == "inside" or is_fit(options, f)]
    vehicle_list.collapse_if_overladen(ctx, options, piece)
    if hp_left_of(options, piece):
        piece.wrecked = False
    else:
        attacking_main_body.destroy(ctx, piece)
        if options.wrecks == "vanish":
            piece.gone = "destroyed"
            return
    stopping.leave_lost_mode(ctx, options, piece)
    stopping.fall_unless_held_up(ctx, options.vehicles[piece.type], piece)


def lose(ctx: Context, piece: Piece, fate: str, rule: Rule) -> None:
    """Take a piece out of play. A wreck has been counted as a loss already."""
    piece.gone = fate
    line = rule.saying(rule.says, kind="") if piece.wrecked else rule
    ctx.emit(line, piece, by=piece.hurt_by, fate=fate)
