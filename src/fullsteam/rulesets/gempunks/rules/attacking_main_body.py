"""Attacking Vehicles, "Main Body": Demolition, Piercing, and the damage left over at 0 HP.

The sums that turn damage into wounds and a remainder are in `attack_dice`.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of, is_fit, on_foot
from fullsteam.rulesets.gempunks.model.shots import Mark
from fullsteam.rulesets.gempunks.model.stat_blocks import Weapon
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules import attack_dice
from fullsteam.rulesets.gempunks.rules.attack_dice import Harm, Resistance

CHAPTER = Chapter("gempunks", "Attacking the main body")

MAIN_BODY = CHAPTER.rule(
    "source",
    "targets.main-body",
    "The main body suffers from Demolition as an object does. Piercing weapons cannot harm it, "
    "but pass through it as through a wall of the same HP and Toughness.",
    says="A Piercing weapon cannot harm the body of {unit}",
)


def is_futile(weapon: Weapon, mark: Mark) -> bool:
    """What it costs to pass through is `attacking_vehicles.screen_of`."""
    return weapon.piercing and mark.is_body


def bar_to_piercing(weapon: Weapon, mark: Mark) -> Illegal | None:
    if is_futile(weapon, mark):
        return Illegal(f"The {weapon.title} is Piercing, and cannot harm a body.", MAIN_BODY)
    return None


DEMOLITION = CHAPTER.rule(
    "house",
    "attacks.demolition",
    "Against a main body or an object, positive Demolition is added to any damage above 0.",
    reads=("demolition",),
)


def demolishing(options: Options, demolition: int) -> int:
    return max(0, demolition) if options.demolition == "adds-damage" else 0


def resistance(options: Options, piece: Piece, demolition: int) -> Resistance:
    """That of a vehicle's main body, or of a creature on its own."""
    if on_foot(options, piece):
        return attack_dice.figure_resistance(options, piece.crew[0])
    inside = [creature_of(options, f) for f in {(f.type, f.traits): f for f in piece.crew}.values()]
    # Damage beyond what kills everyone inside changes nothing, so the odds need not follow it.
    fatal = max([each.toughness * (each.hp - options.dead_at) for each in inside], default=0)
    return Resistance(
        options.vehicles[piece.type].toughness,
        hp_left_of(options, piece),
        demolishing(options, demolition),
        spill=0 if piece.wrecked else fatal,
    )


DESTROYED = CHAPTER.rule(
    "source",
    "wounds.destroyed",
    "A vehicle at 0 HP is destroyed, and each creature inside is hit for the damage left over.",
    says="{unit} is destroyed",
    kind="lost",
    feat="destroys {unit}!",
)
LEFTOVER = CHAPTER.rule(
    "house",
    "wounds.leftover",
    "Leftover damage is what remains after the wounds that destroyed the body, and never more than "
    "was rolled. It strikes once, and spares pullers and anyone clinging to the outside.",
    says="Everyone aboard {unit} is hit for the damage left over, which leaves {left}",
    kind="hurt",
)


def wound(ctx: Context, options: Options, piece: Piece, harm: Harm, by: str | None) -> None:
    piece.wounds += harm.wounds
    if not hp_left_of(options, piece):
        destroy(ctx, piece)
    if harm.leftover:
        inside = [f for f in piece.crew if f.post != "puller" and f.hold == "inside"]
        inside = [figure for figure in inside if is_fit(options, figure)]
        if left := attack_dice.wound_all(options, inside, [harm.leftover] * len(inside)):
            ctx.emit(LEFTOVER, piece, by=by, left=left)


def destroy(ctx: Context, piece: Piece) -> None:
    if not piece.wrecked:
        piece.wrecked = True
        ctx.emit(DESTROYED, piece, by=piece.hurt_by)
