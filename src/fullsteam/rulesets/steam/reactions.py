"""What a herd makes of the party."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.modifiers import Modifiers, itemised, total
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.throws import Lookup
from fullsteam.rulesets.steam.options import Options, Reaction
from fullsteam.rulesets.steam.secrets import audience, called
from fullsteam.rulesets.steam.state import Animal, Safari, Vehicle

ANIMALS = Chapter("steam.animals", "Animals")
REACT = ANIMALS.rule(
    "house",
    "reaction",
    'A herd with gunfire, or something that it heeds, within {temper.notice:g}" rolls a '
    "d{reaction_die} on its family's chart: {temper.wounded:+} if any of it is wounded, "
    '{temper.gunfire:+} for gunfire, {temper.at_close:+} within {temper.close:g}" and '
    '{temper.at_far:+} beyond {temper.far:g}". All animals heed hunters on foot, and none heeds '
    "anything in camp. A shot that wounds is noticed from any distance. A herd that is left in "
    "peace grazes, or wanders on.",
    says="{herd} {does}: {dice}{reasons}",
    reads=("reaction_die", "temper", "reaction_charts.{family}"),
)
OWN_CHART = ANIMALS.rule(
    "house",
    "your-own-charts",
    "By the switch, the referee asks what each spotted herd does, so that owners of the book can "
    "roll on its charts. Hidden herds still follow ours.",
    reads=("reactions",),
)
AS_TOLD = OWN_CHART.saying("{herd} {does}")

DOINGS: Final[dict[Reaction, str]] = {
    "graze": "grazes",
    "wander": "wanders",
    "flee": "flees",
    "stalk": "stalks",
    "charge": "charges",
    "stampede": "stampedes",
}


def provocations(options: Options, gap: float, *, wounded: bool, gunfire: bool) -> Modifiers:
    temper = options.temper
    return {
        "wounded": temper.wounded * wounded,
        "gunfire": temper.gunfire * gunfire,
        "close": temper.at_close * within(gap, temper.close),
        "far off": temper.at_far * (not within(gap, temper.far)),
    }


def react(safari: Safari, ctx: Context, herd: list[Animal], modifiers: Modifiers) -> Reaction:
    options, leader, name = safari.options, herd[0], called(safari, herd)
    family, seen_by = safari.species(leader).family, audience(leader)
    throw = Lookup(options.reaction_tables[family], options.reaction_die, total(modifiers))
    if options.reactions == "ask" and leader.spotted:
        labels = {str(each): each.title() for each in DOINGS}
        middling = throw.read([(throw.sides + 1) // 2])
        answer = ctx.ask(_question(herd, modifiers), leader, labels, middling)
        reaction = next(each for each in DOINGS if each == answer)
        ctx.emit(AS_TOLD, leader, herd=name, does=DOINGS[reaction])
    else:
        reaction = ctx.roll(throw, REACT, leader, seen_by)
        reasons = f" ({itemised(modifiers)})" if any(modifiers.values()) else ""
        does = DOINGS[reaction]
        ctx.emit(REACT, leader, seen_by, herd=name, does=does, reasons=reasons, family=family)
    return reaction


def _question(herd: list[Animal], modifiers: Modifiers) -> Rule:
    """What to ask, with the circumstances that another chart is likely to want."""
    who = "do {unit} and the rest of its herd" if len(herd) > 1 else "does {unit}"
    why = ", ".join(reason for reason, by in modifiers.items() if by)
    return OWN_CHART.saying(f"What {who} do?" + f" ({why})" * bool(why))


def is_hostile(animal: Animal) -> bool:
    return animal.mood in ("stalk", "charge", "stampede", "gnaw")


def is_calm(safari: Safari) -> bool:
    """Whether a player who is skipping ahead would want to go on. Only what is seen counts."""
    if safari.news or any(vehicle.fault == "safety-valve" for vehicle in safari.every(Vehicle)):
        return False
    return not any(is_hostile(animal) for animal in safari.in_view())
