"""Dinosaur meets vehicle. None of it needs a map."""

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D100, Sum, Under
from fullsteam.rulesets.steam.options import Species
from fullsteam.rulesets.steam.secrets import audience, called
from fullsteam.rulesets.steam.state import Animal, Safari, Vehicle, in_herds

DINOSAURS = Chapter("steam.dinosaurs", "Dinosaurs and vehicles")
IGNORED = DINOSAURS.rule(
    "source",
    "ignored",
    "Most animals take a vehicle for one of their own, and ignore it. Carnivores, pack hunters, "
    "ceratopsians and ankylosaurs may attack it, as their reaction charts say.",
)
GNAW = DINOSAURS.rule(
    "source",
    "gnawing",
    "Pack hunters swarm over a vehicle and carnosaurs chew at it, to no effect. Any still on their "
    "feet after {patience} turns give up and wander off.",
    says="{unit} {swarms:swarms onto|sinks its teeth into} {target}, to no effect",
    counts="shot",
    reads=("patience",),
)
GIVE_UP = GNAW.saying("{herd} gives up and wanders off")
PATIENCE = DINOSAURS.rule(
    "ruling",
    "patience",
    "One roll serves a whole pack, and is counted from the turn of first contact, whatever it does "
    "meanwhile. Pack hunters on top ride along, and can be shot from any port but not with the "
    "mounted gun.",
    says="{herd} will keep at it for {turns:turn/turns}",
    reads=("patience",),
)
CRUSH = DINOSAURS.rule(
    "source",
    "crushing",
    "A pack hunter that stands in a vehicle's path is crushed, with no roll.",
    says="{unit} runs down {target}",
)
CRUSHING = DINOSAURS.rule(
    "ruling",
    "in-the-way",
    "Crushing kills the pack hunters in the lane swept, but not those on top. Any other animal on its "
    "feet stops the vehicle, as does another vehicle. Hunters step aside.",
    says="{unit} is stopped by {what}",
)
TIPPING = DINOSAURS.rule(
    "source",
    "tipping",
    "A charge that strikes home tips a vehicle over {tipping[ceratopsian]}% of the time for a "
    "ceratopsian and {tipping[ankylosaur]}% for an ankylosaur, and a stampeding sauropod does so "
    "{tipping[sauropod]}% of the time.",
    says="{unit} crashes into {target}: {dice}, and it {tipped:goes over|stays upright}",
    counts="shot",
    reads=("tipping",),
)
TIPPED = DINOSAURS.rule(
    "source",
    "tipped",
    "A tipped vehicle cannot move, and its gun is out of action. Nobody is hurt: the animal wanders "
    "off, and the crew bales out.",
    says="{unit} lies on its side, with nobody hurt",
    counts="loss",
)
AFTERMATH = DINOSAURS.rule(
    "ruling",
    "aftermath",
    "To tip a vehicle the D100 must show the chance or less, and a stampede counts as a charge. "
    "Whatever strikes a vehicle wanders off, and stays away unless it is wounded again. Tipping is "
    "for good: the crew gets out in the next turn, and a stuck valve keeps counting.",
    says="{unit} lumbers into {target}, and wanders off",
)
BOUNCE = DINOSAURS.rule(
    "source",
    "bouncing",
    "Any other animal that runs into a vehicle bounces off.",
    says="{unit} bounces off {target} with a sore head",
)


def heeds_vehicles(species: Species) -> bool:
    return species.predator or species.family in ("ceratopsian", "ankylosaur")


def is_on_top(safari: Safari, animal: Animal) -> bool:
    return animal.gnawing is not None and safari.species(animal).family == "pack-hunter"


def collide(safari: Safari, ctx: Context, animal: Animal, vehicle: Vehicle) -> bool:
    """A charging or stampeding animal strikes a vehicle. Returns whether that tips it."""
    chance, tipped = safari.options.tipping.get(safari.species(animal).family), False
    if not chance:
        ctx.emit(BOUNCE, animal, target=vehicle)
    elif not vehicle.upright:
        ctx.emit(AFTERMATH, animal, target=vehicle)
    else:
        tipped = ctx.roll(Under(D100, chance), TIPPING, animal)
        ctx.emit(TIPPING, animal, target=vehicle, tipped=tipped)
    if tipped:
        vehicle.fate, vehicle.destination, vehicle.repairer = "tipped", None, None
        if vehicle.fault != "safety-valve":
            vehicle.fault, vehicle.fault_turns = None, 0
        safari.news = True
        ctx.emit(TIPPED, vehicle, by=animal.id)
    _wander_off(animal, vehicle)
    return tipped


def gnaw(safari: Safari, ctx: Context, animal: Animal, vehicle: Vehicle) -> None:
    """A predator gets hold of a vehicle. The first of its pack to do so starts the count."""
    animal.mood, animal.gnawing = "gnaw", vehicle.id
    ctx.emit(GNAW, animal, target=vehicle, swarms=is_on_top(safari, animal))
    pack = [a for a in safari.herd(animal) if not safari.is_down(a) and a.mood != "leave"]
    animal.patience = max(each.patience for each in [animal, *pack])
    if not animal.patience:
        turns = max(1, ctx.roll(Sum.of(dice(safari.options.patience)), PATIENCE, animal))
        for each in pack:
            each.patience = turns
        ctx.emit(PATIENCE, animal, herd=called(safari, pack or [animal]), turns=turns)


def lose_patience(safari: Safari, ctx: Context) -> None:
    """Count off one turn of every predator's interest."""
    keen = [animal for animal in safari.every(Animal) if animal.patience]
    for animal in keen:
        animal.patience -= 1
    for pack in in_herds([animal for animal in keen if not animal.patience]):
        ctx.emit(GIVE_UP, pack[0], audience(pack[0]), herd=called(safari, pack))
        for animal in pack:
            _wander_off(animal, safari.nearest(animal, safari.every(Vehicle)))


def _wander_off(animal: Animal, vehicle: Vehicle | None) -> None:
    animal.mood, animal.gnawing, animal.panic = "leave", None, 0
    if vehicle:
        animal.heading = vehicle.bearing_to(animal)
