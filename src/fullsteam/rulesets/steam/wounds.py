"""What hunters and animals do to each other, with no map."""

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.forces import score
from fullsteam.rulesets.steam.options import Options
from fullsteam.rulesets.steam.secrets import audience
from fullsteam.rulesets.steam.state import Animal, Hunter, Piece, Safari

WOUNDS = Chapter("steam.wounds", "Wounds")
DODGE = WOUNDS.rule(
    "house",
    "dodge",
    "A hunter on foot whom an animal reaches gets out of its way by rolling no more than Agility on "
    "{dodge}.",
    says="{unit} {dodged:dodges|is caught by} {animal}: {dice} against Agility {agility}",
    reads=("dodge",),
)
MAULING = WOUNDS.rule(
    "house",
    "mauling",
    "If the dodge fails the animal rolls its attack, and the hunter loses that much Strength.",
    says="{unit} costs {target} {lost} Strength",
    counts="shot",
    reads=("species",),
)
SPENT = WOUNDS.rule(
    "house",
    "out-of-strength",
    "A hunter with no Strength left is out of the hunt.",
    says="{unit} has no Strength left, and is out of the hunt",
    counts="loss",
)
KNOCK_OUT = WOUNDS.rule(
    "house",
    "knock-out",
    "An animal is knocked out when its damage reaches its stamina. Unless it is taken or killed in "
    "{stunned_turns} turns, it comes round, one point short of that.",
    says="{unit} is knocked out for {turns:turn/turns}",
    reads=("stunned_turns", "species"),
)
COMES_ROUND = KNOCK_OUT.saying("{unit} comes round")
DEATH = WOUNDS.rule(
    "house",
    "death",
    "An animal dies when its damage reaches the figure at which its species is killed.",
    says="{unit} is killed",
    reads=("species",),
    counts="loss",
)


def maul(ctx: Context, options: Options, animal: Animal, hunter: Hunter) -> int:
    """One attack on a hunter in the open. Returns the Strength lost."""
    agility = score(ctx, options, hunter, "agility")
    dodged = ctx.roll(Sum.of(dice(options.dodge)), DODGE, hunter) <= agility
    ctx.emit(DODGE, hunter, animal=animal, dodged=dodged, agility=agility)
    if dodged:
        return 0
    lost = max(0, ctx.roll(Sum.of(dice(options.species[animal.type].attack)), MAULING, animal))
    ctx.emit(MAULING, animal, target=hunter, lost=lost)
    weaken(ctx, options, hunter, lost, animal)
    return lost


def weaken(ctx: Context, options: Options, hunter: Hunter, lost: int, by: Piece | None) -> None:
    hunter.strength = max(0, score(ctx, options, hunter, "strength") - lost)
    if not hunter.strength:
        hunter.gone = "out of the hunt"
        ctx.emit(SPENT, hunter, by=by and by.id)


def wound(ctx: Context, options: Options, animal: Animal, damage: int, by: Piece) -> None:
    species, before = options.species[animal.type], animal.damage
    animal.damage += damage
    animal.stung = True
    if animal.damage >= species.stamina:
        lay_low(animal)
    if before < species.killed_at <= animal.damage:
        animal.stunned = 0
        ctx.emit(DEATH, animal, by=by.id)
    elif before < species.stamina <= animal.damage:
        _stun(ctx, options, animal)


def kill(ctx: Context, options: Options, animal: Animal, by: Piece) -> None:
    wound(ctx, options, animal, max(0, options.species[animal.type].killed_at - animal.damage), by)


def lay_low(animal: Animal) -> None:
    animal.mood, animal.gnawing, animal.patience, animal.panic = "graze", None, 0, 0


def _stun(ctx: Context, options: Options, animal: Animal) -> None:
    throw, seen_by = Sum.of(dice(options.stunned_turns)), audience(animal)
    animal.stunned = max(1, ctx.roll(throw, KNOCK_OUT, animal, seen_by))
    ctx.emit(KNOCK_OUT, animal, seen_by, turns=animal.stunned)


def sleep_it_off(safari: Safari, ctx: Context, animal: Animal) -> None:
    """Count off one turn of a knock-out."""
    if not safari.is_down(animal) or safari.is_dead(animal) or animal.carrier:
        return
    if not animal.stunned:  # A game master laid it out, and threw no dice.
        _stun(ctx, safari.options, animal)
    animal.stunned -= 1
    if not animal.stunned:
        animal.damage = safari.species(animal).stamina - 1
        ctx.emit(COMES_ROUND, animal, audience(animal))
