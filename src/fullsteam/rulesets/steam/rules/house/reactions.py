"""House: what a herd notices, and what it makes of it."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.modifiers import Modifiers, itemised, total
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Lookup
from fullsteam.engine.wording import those_that_hold
from fullsteam.rulesets.steam.model.crowds import Crowd
from fullsteam.rulesets.steam.model.herds import name_of, species_of
from fullsteam.rulesets.steam.model.options import Options, Reaction
from fullsteam.rulesets.steam.model.party import on_foot
from fullsteam.rulesets.steam.model.secrets import audience
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between, in_camp, nearest_to
from fullsteam.rulesets.steam.model.units import every, find
from fullsteam.rulesets.steam.rules.dinosaur_encounters import heeds_vehicles

CHAPTER = Chapter("steam.animals", "Reactions")

REACT = CHAPTER.rule(
    "house",
    "reaction",
    'A herd with gunfire, or something that it heeds, within {temper.notice:g}" rolls a '
    "d{reaction_die} on its family's chart: {temper.wounded:+} if any of it is wounded, "
    '{temper.gunfire:+} for gunfire, {temper.at_close:+} within {temper.close:g}" and '
    '{temper.at_far:+} beyond {temper.far:g}". All animals heed hunters on foot, and a predator '
    "prefers them to a vehicle. None heeds anything in camp. A shot that wounds is noticed from any "
    "distance. A herd that is left in peace grazes, or wanders on.",
    says="{herd} {does}: {dice}{reasons}",
    reads=("temper", "reaction_charts.{family}"),
)

DOINGS: Final[dict[Reaction, str]] = {
    "graze": "grazes",
    "wander": "wanders",
    "flee": "flees",
    "stalk": "stalks",
    "charge": "charges",
    "stampede": "stampedes",
}


class Party:
    """The party as animals find it: those who are `exposed`, out of camp, and `guns` just fired."""

    def __init__(self, safari: Safari) -> None:
        members: list[Member] = [*on_foot(safari), *every(safari, Vehicle)]
        self.safari = safari
        self.exposed = [member for member in members if not in_camp(safari, member)]
        self.guns = [member for member in members if member.fired]
        self._exposed, self._guns = Crowd(safari, self.exposed), Crowd(safari, self.guns)

    def alarms(self, animal: Animal) -> list[Member]:
        """The guns that an animal has heard, and what it has noticed."""
        heard = self.guns if animal.stung else self._near(animal, self._guns)
        noticed = self._noticed(animal)
        return [*heard, noticed] if noticed else heard

    def quarry(self, animal: Animal) -> Member | None:
        """What a roused animal goes for. One shot at from afar looks beyond what it notices."""
        if animal.prey and (prey := find(self.safari, Member, animal.prey)):
            return prey
        return self._noticed(animal) or self._heeded(animal, self.exposed)

    def _noticed(self, animal: Animal) -> Member | None:
        return self._heeded(animal, self._near(animal, self._exposed))

    def _near(self, animal: Animal, crowd: Crowd[Member]) -> list[Member]:
        notice = self.safari.options.temper.notice
        members = crowd.about(animal, notice)
        return [
            member for member in members if within(gap_between(self.safari, animal, member), notice)
        ]

    def _heeded(self, animal: Animal, members: list[Member]) -> Member | None:
        return nearest_to(self.safari, animal, self.heeded(animal, members))

    def heeded(self, animal: Animal, members: list[Member]) -> list[Member]:
        species = species_of(self.safari, animal)
        heeded: list[Member] = [m for m in members if isinstance(m, Hunter) and not m.gone]
        if heeds_vehicles(species) and not (heeded and species.predator):
            heeded += [m for m in members if isinstance(m, Vehicle) and m.upright]
        return heeded


def provocations(options: Options, gap: float, *, wounded: bool, gunfire: bool) -> Modifiers:
    temper = options.temper
    return {
        "wounded": temper.wounded if wounded else 0,
        "gunfire": temper.gunfire if gunfire else 0,
        "close": temper.at_close if within(gap, temper.close) else 0,
        "far off": 0 if within(gap, temper.far) else temper.at_far,
    }


def react(safari: Safari, ctx: Context, herd: list[Animal], modifiers: Modifiers) -> Reaction:
    options, leader = safari.options, herd[0]
    family, seen_by = species_of(safari, leader).family, audience(leader)
    throw = Lookup(options.reaction_tables[family], options.reaction_die, total(modifiers))
    if options.reactions == "ask" and leader.spotted:
        middling = throw.read([(throw.sides + 1) // 2])
        return _ask_the_owner(safari, ctx, herd, modifiers, middling)
    reaction = ctx.roll(throw, REACT, leader, seen_by)
    name, does = name_of(safari, herd), DOINGS[reaction]
    reasons = f" ({itemised(modifiers)})" if any(modifiers.values()) else ""
    ctx.emit(REACT, leader, seen_by, herd=name, does=does, reasons=reasons, family=family)
    return reaction


OWN_CHART = CHAPTER.rule(
    "house",
    "your-own-charts",
    "By the switch, the referee asks what each spotted herd does, so that owners of the book can "
    "roll on its charts. Hidden herds still follow ours.",
    reads=("reactions",),
)
AS_TOLD = OWN_CHART.saying("{herd} {does}")


def _ask_the_owner(
    safari: Safari, ctx: Context, herd: list[Animal], modifiers: Modifiers, default: Reaction
) -> Reaction:
    """The question gives the circumstances that another chart is likely to want."""
    who = "do {unit} and the rest of its herd" if len(herd) > 1 else "does {unit}"
    question = f"What {who} do?"
    if circumstances := those_that_hold(modifiers):
        question += f" ({', '.join(circumstances)})"
    labels = {str(each): each.title() for each in DOINGS}
    answer = ctx.ask(OWN_CHART.saying(question), herd[0], labels, default)
    reaction = next(each for each in DOINGS if each == answer)
    ctx.emit(AS_TOLD, herd[0], herd=name_of(safari, herd), does=DOINGS[reaction])
    return reaction
