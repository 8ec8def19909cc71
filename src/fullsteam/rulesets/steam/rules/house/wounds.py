"""House: what hunters and animals do to each other. None of it needs a map."""

from fullsteam.engine.conditions import adjustment
from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.model.herds import is_dead, is_down, species_of
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.secrets import audience
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Piece, Safari
from fullsteam.rulesets.steam.rules.house.hunters import score

CHAPTER = Chapter("steam.wounds", "Wounds")

DODGE = CHAPTER.rule(
    "house",
    "dodge",
    "A hunter on foot whom an animal reaches gets out of its way by rolling no more than Agility on "
    "{dodge}.",
    says="{unit} dodges {animal}: {dice} against Agility {agility}",
    headline="{unit} dodges {animal}!",
    words=("bite", "save"),
)
CAUGHT = DODGE.saying(
    "{unit} is caught by {animal}: {dice} against Agility {agility}",
    kind="hurt",
    headline="{unit} is mauled",
)
MAULING = CHAPTER.rule(
    "house",
    "mauling",
    "If the dodge fails the animal rolls its attack, and the hunter loses that much Strength.",
    says="{unit} costs {target} {lost} Strength",
    kind="attacked",
    reads=("species",),
    headline="{unit} catches {target}",
)


def maul(ctx: Context, options: Options, animal: Animal, hunter: Hunter) -> int:
    """One attack on a hunter in the open. Returns the Strength lost."""
    agility = score(ctx, options, hunter, "agility") + adjustment(options, hunter, "agility")
    if ctx.roll(Sum.of(options.dodge), DODGE, hunter) <= agility:
        ctx.emit(DODGE, hunter, animal=animal, agility=agility)
        return 0
    ctx.emit(CAUGHT, hunter, animal=animal, agility=agility, by=animal.id)
    lost = max(0, ctx.roll(Sum.of(options.species[animal.type].attack), MAULING, animal))
    ctx.emit(MAULING, animal, target=hunter, lost=lost)
    weaken(ctx, options, hunter, lost, animal)
    return lost


SPENT = CHAPTER.rule(
    "house",
    "out-of-strength",
    "A hunter with no Strength left is out of the hunt.",
    says="{unit} has no Strength left, and is out of the hunt",
    kind="lost",
    headline="{unit} is out of the hunt",
    feat="mauls {unit}, who is out of the hunt",
)


def weaken(ctx: Context, options: Options, hunter: Hunter, lost: int, by: Piece | None) -> None:
    hunter.strength = max(0, score(ctx, options, hunter, "strength") - lost)
    if not hunter.strength:
        hunter.gone = "out of the hunt"
        ctx.emit(SPENT, hunter, by=by.id if by else None)


KNOCK_OUT = CHAPTER.rule(
    "house",
    "knock-out",
    "An animal is knocked out when its damage reaches its stamina. Unless it is taken or killed in "
    "{stunned_turns} turns, it comes round, one point short of that.",
    says="{unit} is knocked out for {turns:turn/turns}",
    reads=("species",),
    headline="{unit} is knocked out",
    feat="knocks out {unit}",
    words=("stun",),
)
COMES_ROUND = KNOCK_OUT.saying("{unit} comes round", headline="{unit} comes round")
DEATH = CHAPTER.rule(
    "house",
    "death",
    "An animal dies when its damage reaches the figure at which its species is killed.",
    says="{unit} is killed",
    reads=("species",),
    kind="lost",
    feat="kills {unit}",
)


def wound(ctx: Context, options: Options, animal: Animal, damage: int, by: Piece | None) -> None:
    species, before = options.species[animal.type], animal.damage
    animal.damage += damage
    animal.stung = True
    if animal.damage >= species.stamina:
        lay_low(animal)
    if before < species.killed_at <= animal.damage:
        animal.stunned = 0
        ctx.emit(DEATH, animal, by=by.id if by else None)
    elif before < species.stamina <= animal.damage:
        _stun(ctx, options, animal)


def kill(ctx: Context, options: Options, animal: Animal, by: Piece) -> None:
    wound(ctx, options, animal, max(0, options.species[animal.type].killed_at - animal.damage), by)


def lay_low(animal: Animal) -> None:
    animal.mood, animal.gnawing = "graze", None
    animal.patience = animal.panic = 0


def _stun(ctx: Context, options: Options, animal: Animal) -> None:
    throw, seen_by = Sum.of(options.stunned_turns), audience(animal)
    animal.stunned = max(1, ctx.roll(throw, KNOCK_OUT, animal, seen_by))
    ctx.emit(KNOCK_OUT, animal, seen_by, turns=animal.stunned)


def sleep_it_off(safari: Safari, ctx: Context, animal: Animal) -> None:
    """Count off one turn of a knock-out."""
    if not is_down(safari, animal) or is_dead(safari, animal) or animal.carrier:
        return
    ctx.begin_action()
    if not animal.stunned:  # A game master laid it out, and threw no dice.
        _stun(ctx, safari.options, animal)
    animal.stunned -= 1
    if not animal.stunned:
        animal.damage = species_of(safari, animal).stamina - 1
        ctx.emit(COMES_ROUND, animal, audience(animal))
