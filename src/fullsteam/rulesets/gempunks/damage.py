"""Wounds to bodies, components and creatures, and all that follows from them without dice."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.gempunks.attacks import Harm, Resistance
from fullsteam.rulesets.gempunks.blocks import FLYING, STOPPED, Component
from fullsteam.rulesets.gempunks.components import (
    EFFECTS,
    broken,
    lost,
    news_of,
    out_of_control,
    toll,
)
from fullsteam.rulesets.gempunks.crew import called, fit, on_foot
from fullsteam.rulesets.gempunks.loads import COLLAPSE, load
from fullsteam.rulesets.gempunks.modes import HALT, hovers, leave_lost_mode, medium
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Figure, Piece

WOUNDS = Chapter("gempunks.wounds", "Wounds and wrecks")
CREATURES = WOUNDS.rule(
    "source",
    "creatures",
    "A creature is out at 0 HP, and dead at {dead_at}.",
    says="{unit} is {fate}",
    reads=("dead_at",),
    counts="loss",
)
CASUALTY = CREATURES.saying("{place} {unit}, {who} is {fate}")
DESTROYED = WOUNDS.rule(
    "source",
    "destroyed",
    "A vehicle at 0 HP is destroyed, and each creature inside is hit for the damage left over.",
    says="{unit} is destroyed",
    counts="loss",
)
LEFTOVER = WOUNDS.rule(
    "house",
    "leftover",
    "Leftover damage is what remains after the wounds that destroyed the body, and never more than "
    "was rolled. It strikes once, and spares pullers and anyone clinging to the outside.",
    says="Everyone aboard {unit} is hit for the damage left over, which leaves {left}",
)
STALLS = HALT.saying("{unit} cannot stay in the air")


def hp_left(options: Options, piece: Piece) -> int:
    wounds = piece.crew[0].wounds if on_foot(options, piece) else piece.wounds
    return max(0, options.kinds[piece.type].hp - wounds)


def demolishing(options: Options, demolition: int) -> int:
    return max(0, demolition) if options.demolition == "adds-damage" else 0


def figure_resistance(options: Options, figure: Figure) -> Resistance:
    creature = options.creatures[figure.type]
    return Resistance(creature.toughness, max(0, creature.hp - options.dead_at - figure.wounds))


def body_resistance(options: Options, piece: Piece, demolition: int) -> Resistance:
    """That of a vehicle's main body, or of a creature on its own."""
    if on_foot(options, piece):
        return figure_resistance(options, piece.crew[0])
    inside = [options.creatures[name] for name in dict.fromkeys([f.type for f in piece.crew])]
    fatal = max([each.toughness * (each.hp - options.dead_at) for each in inside], default=0)
    return Resistance(
        options.vehicles[piece.type].toughness,
        hp_left(options, piece),
        demolishing(options, demolition),
        spill=0 if piece.wrecked else fatal,
    )


def part_resistance(piece: Piece, part: Component) -> Resistance:
    if part.hp is None:
        return Resistance(part.toughness)
    return Resistance(part.toughness, part.hp - piece.parts.get(part.name, 0) % part.hp)


def wound_body(ctx: Context, options: Options, piece: Piece, harm: Harm) -> None:
    if on_foot(options, piece):
        wound_figure(ctx, options, piece, piece.crew[0], harm.wounds)
    elif harm.wounds:
        piece.wounds += harm.wounds
        if not hp_left(options, piece):
            wreck(ctx, piece, DESTROYED)
        if harm.leftover:
            _spill(ctx, options, piece, harm.leftover)
        reckon(ctx, options, piece)


def _spill(ctx: Context, options: Options, piece: Piece, damage: int) -> None:
    inside = [f for f in piece.crew if f.post != "puller" and f.hold == "inside"]
    inside = [figure for figure in inside if fit(options, figure)]
    if left := wound_all(options, inside, [damage] * len(inside)):
        ctx.emit(LEFTOVER, piece, left=left)


def wound_all(options: Options, figures: Sequence[Figure], damages: Sequence[int]) -> str:
    """Do so much damage to each, and say how many are wounded and how many down, if any."""
    hurt = down = 0
    for figure, damage in zip(figures, damages, strict=True):
        wounds = figure_resistance(options, figure).harm(damage).wounds
        figure.wounds += wounds
        hurt += bool(wounds) and fit(options, figure)
        down += not fit(options, figure)
    return " and ".join([f"{n} {how}" for n, how in ((hurt, "wounded"), (down, "down")) if n])


def wound_part(ctx: Context, options: Options, piece: Piece, part: Component, wounds: int) -> None:
    if not wounds:
        return
    kind, before = options.vehicles[piece.type], broken(piece, part)
    piece.parts[part.name] = piece.parts.get(part.name, 0) + wounds
    if part.effect in ("leak", "buoyancy"):
        ctx.emit(EFFECTS[part.effect], piece, kg=toll(kind, piece, part.effect))
    elif broken(piece, part) > before:
        name = f"{'a' if part.count > 1 else 'its'} {part.title}"
        ctx.emit(news_of(kind, piece, part), piece, part=name, careers=out_of_control(kind, piece))
    reckon(ctx, options, piece)


def wound_figure(ctx: Context, options: Options, piece: Piece, figure: Figure, wounds: int) -> None:
    figure.wounds += wounds
    if wounds and not fit(options, figure):
        if not on_foot(options, piece):
            place = "In the harness of" if figure.post == "puller" else "Aboard"
            who = called(options, piece, figure)
            ctx.emit(CASUALTY, piece, place=place, who=who, fate=condition(options, figure))
        reckon(ctx, options, piece)


def condition(options: Options, figure: Figure) -> str:
    left = options.creatures[figure.type].hp - figure.wounds
    return "" if left > 0 else "dead" if left <= options.dead_at else "out of the fight"


def wreck(ctx: Context, piece: Piece, rule: Rule, load: float = 0.0) -> None:
    if not piece.wrecked:
        piece.wrecked = True
        ctx.emit(rule, piece, by=piece.hurt_by, load=load)


def lose(ctx: Context, piece: Piece, fate: str, rule: Rule) -> None:
    """Take a piece out of play. A wreck has been counted as a loss already."""
    piece.gone = fate
    ctx.emit(rule.saying(rule.says) if piece.wrecked else rule, piece, by=piece.hurt_by, fate=fate)


def reckon(ctx: Context, options: Options, piece: Piece) -> None:
    """Draw the consequences of a piece's wounds and load, however they came about."""
    if piece.gone:
        return
    if on_foot(options, piece):
        if fate := condition(options, piece.crew[0]):
            lose(ctx, piece, fate, CREATURES)
        return
    kind = options.vehicles[piece.type]
    # Whoever was hanging on when they went down has dropped off.
    piece.crew = [f for f in piece.crew if f.hold == "inside" or fit(options, f)]
    if kind.collapses_over is not None and not within(load(options, piece), kind.collapses_over):
        piece.wounds = max(piece.wounds, kind.hp)
        wreck(ctx, piece, COLLAPSE, load=load(options, piece))
    if hp_left(options, piece):
        piece.wrecked = False
    else:
        wreck(ctx, piece, DESTROYED)
        if options.wrecks == "vanish":
            piece.gone = "destroyed"
            return
    leave_lost_mode(ctx, options, piece)
    if piece.height > 0 and not piece.falling:
        held_up = hovers(kind) if piece.mode == STOPPED else medium(kind, piece) in FLYING
        if not held_up:
            ctx.emit(STALLS, piece)
        piece.falling = not held_up or bool(lost(kind, piece, "lift"))
