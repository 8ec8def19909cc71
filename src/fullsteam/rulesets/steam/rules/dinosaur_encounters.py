"""The author's "Dinosaur Encounters": animals that ignore, gnaw, tip or bounce off a vehicle.

Whether one attacks is for the reaction charts, which are ours: see `house.reactions`. The moves
that bring it into contact are in `house.animals`. His figures are in `data/vehicles.toml`.
"""

from math import dist

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import Point, nearest_on_segment, offset
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import nearest_on_table
from fullsteam.engine.throws import D100, Sum, Under
from fullsteam.rulesets.steam.model.herds import (
    herd_of,
    in_herds,
    is_dead,
    is_down,
    is_on_top,
    is_pack_hunter,
    is_riding,
    name_of,
    species_of,
)
from fullsteam.rulesets.steam.model.options import Species
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.model.secrets import audience
from fullsteam.rulesets.steam.model.state import Animal, Firer, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import near_to, nearest_to, radius_of, touching
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.crew_and_armament import disembark

CHAPTER = Chapter("steam.dinosaurs", "Dinosaur Encounters")

IGNORED = CHAPTER.rule(
    "source",
    "ignored",
    "Most animals take a vehicle for a dinosaur, and ignore it. Carnivores, pack hunters, "
    "ceratopsians and ankylosaurs may attack it, as their reaction charts say.",
)


def heeds_vehicles(species: Species) -> bool:
    return species.predator or species.family in ("ceratopsian", "ankylosaur")


GNAW = CHAPTER.rule(
    "source",
    "gnawing",
    "Pack hunters swarm over a vehicle and carnosaurs chew at it, to no effect. Any still on their "
    "feet after {patience} turns give up and wander off.",
    says="{unit} {swarms:swarms onto|sinks its teeth into} {target}, to no effect",
    kind="attacked",
    headline="{unit} {swarms:swarms onto|sinks its teeth into} {target}",
)
GIVE_UP = GNAW.saying("{herd} gives up and wanders off")
PATIENCE = CHAPTER.rule(
    "ruling",
    "patience",
    "One roll serves a whole pack, and is counted from the turn after first contact, whatever it "
    "does meanwhile: it comes on at the end of a turn, so the crew has that many in which to fire. "
    "Pack hunters on top ride along, and can be shot from any port but not with the "
    "mounted gun.",
    says="{herd} will keep at it for {turns:turn/turns}",
    reads=("patience",),
)


def gnaw(safari: Safari, ctx: Context, animal: Animal, vehicle: Vehicle) -> None:
    """A predator gets hold of a vehicle. The first of its pack to do so starts the count."""
    animal.mood, animal.gnawing = "gnaw", vehicle.id
    ctx.emit(GNAW, animal, target=vehicle, swarms=is_on_top(safari, animal))
    pack = [a for a in herd_of(safari, animal) if not is_down(safari, a) and a.mood != "leave"]
    animal.patience = max(each.patience for each in [animal, *pack])
    if not animal.patience:
        turns = max(1, ctx.roll(Sum.of(safari.options.patience), PATIENCE, animal))
        for each in pack:
            each.patience = turns + 1  # The rest of this turn does not count.
        ctx.emit(PATIENCE, animal, herd=name_of(safari, pack or [animal]), turns=turns)


def climb_onto(safari: Safari, animal: Animal, vehicle: Vehicle) -> None:
    perch = offset(*vehicle.at, vehicle.bearing_to(animal), 0.7 * radius_of(safari, vehicle))
    animal.x, animal.y = nearest_on_table(safari.scenario, *perch)


def ride_along(safari: Safari, animal: Animal, start: Point, end: Point) -> None:
    """Keep a pack hunter on its perch, while the vehicle goes from one place to another."""
    perch = animal.x + (end[0] - start[0]), animal.y + (end[1] - start[1])  # Exact if it stood.
    animal.x, animal.y = nearest_on_table(safari.scenario, *perch)


def why_gun_cannot_point(safari: Safari, firer: Firer, target: Animal) -> Illegal | None:
    if isinstance(firer, Vehicle) and is_riding(safari, target, firer):
        return Illegal(f"{target.name} is on the roof, where the gun cannot point.", PATIENCE)
    return None


def lose_patience(safari: Safari, ctx: Context) -> None:
    """Count off one turn of every predator's interest."""
    keen = [animal for animal in every(safari, Animal) if animal.patience]
    for animal in keen:
        animal.patience -= 1
    for pack in in_herds([animal for animal in keen if not animal.patience]):
        ctx.begin_action()
        ctx.emit(GIVE_UP, pack[0], audience(pack[0]), herd=name_of(safari, pack))
        for animal in pack:
            _wander_off(animal, nearest_to(safari, animal, every(safari, Vehicle)))


def _wander_off(animal: Animal, vehicle: Vehicle | None) -> None:
    animal.mood, animal.gnawing = "leave", None
    animal.panic = 0
    if vehicle:
        animal.heading = vehicle.bearing_to(animal)


CRUSH = CHAPTER.rule(
    "source",
    "crushing",
    "A pack hunter that stands in a vehicle's path is crushed, with no roll.",
    says="{unit} runs down {target}",
    headline="{unit} runs down {target}",
    words=("ram", "trample", "run over"),
)
IN_THE_WAY = CHAPTER.rule(
    "ruling",
    "in-the-way",
    "Crushing kills the pack hunters in the lane swept, but not those on top, nor any that stand on "
    "or beyond ground that the vehicle cannot cross. Any other animal on its feet stops the vehicle, "
    "as does another vehicle, unless a steep slope parts them. Hunters step aside.",
    says="{unit} is stopped by {what}",
)


def crushed(safari: Safari, vehicle: Vehicle, stretches: list[tuple[Point, Point]]) -> list[Animal]:
    """The pack hunters that `movement.drive` kills, if it takes a vehicle along these stretches."""
    return [
        animal
        for animal in every(safari, Animal)
        if can_be_crushed(safari, animal)
        and dist(animal.at, vehicle.at)
        >= radius_of(safari, vehicle)  # Nor has it yet to climb down.
        and any(_runs_over(safari, vehicle, animal, a, b) for a, b in stretches)
    ]


def can_be_crushed(safari: Safari, animal: Animal) -> bool:
    out_of_the_way = is_dead(safari, animal) or animal.carrier or is_on_top(safari, animal)
    return is_pack_hunter(safari, animal) and not out_of_the_way


def _runs_over(safari: Safari, vehicle: Vehicle, animal: Animal, a: Point, b: Point) -> bool:
    closest = nearest_on_segment(*animal.at, *a, *b)
    touches = dist(animal.at, closest) < min(touching(safari, vehicle, animal), dist(animal.at, a))
    return touches and safari.scenario.ground.is_drivable(closest, animal.at)


def obstacles(safari: Safari, vehicle: Vehicle, run: float, unseen: bool = False) -> list[Piece]:
    """What could stop a vehicle within so long a `run`. Plans are made without the `unseen`."""
    near = near_to(safari, vehicle, run)
    animals = [a for a in near if isinstance(a, Animal) and (unseen or a.spotted)]
    vehicles: list[Piece] = [each for each in near if isinstance(each, Vehicle)]
    return vehicles + [a for a in animals if not (is_down(safari, a) or is_pack_hunter(safari, a))]


TIPPING = CHAPTER.rule(
    "source",
    "tipping",
    "A charge that strikes home tips a vehicle over {tipping[ceratopsian]}% of the time for a "
    "ceratopsian and {tipping[ankylosaur]}% for an ankylosaur, and a stampeding sauropod does so "
    "{tipping[sauropod]}% of the time.",
    says="{unit} crashes into {target}: {dice}, and it {tipped:goes over|stays upright}",
    kind="attacked",
    reads=("tipping",),
    headline="{unit} crashes into {target}",
    words=("ram", "overturn", "capsize", "flip"),
)
TIPPED = CHAPTER.rule(
    "source",
    "tipped",
    "A tipped vehicle cannot move, and its gun is out of action. Nobody is hurt: the animal wanders "
    "off, and the crew can bale out.",
    says="{unit} lies on its side, with nobody hurt",
    kind="lost",
    feat="knocks {unit} onto its side!",
)
AFTERMATH = CHAPTER.rule(
    "ruling",
    "aftermath",
    "To tip a vehicle the D100 must show the chance or less, and a stampede counts as a charge. "
    "Whatever strikes a vehicle wanders off, and stays away unless it is wounded again. Tipping is "
    "for good, and is the same whatever animal did it: the crew must get out in the next turn, and a "
    "stuck valve keeps counting.",
    says="{unit} lumbers into {target}, and wanders off",
)
BOUNCE = CHAPTER.rule(
    "source",
    "bouncing",
    "Any other animal that runs into a vehicle bounces off.",
    says="{unit} bounces off {target} with a sore head",
)


def collide(safari: Safari, ctx: Context, animal: Animal, vehicle: Vehicle) -> bool:
    """A charging or stampeding animal strikes a vehicle. Returns whether that tips it."""
    _wander_off(animal, vehicle)
    chance = safari.options.tipping.get(species_of(safari, animal).family)
    if not chance or not vehicle.upright:
        ctx.emit(AFTERMATH if chance else BOUNCE, animal, target=vehicle)
        return False
    tipped = ctx.roll(Under(D100, chance), TIPPING, animal)
    ctx.emit(TIPPING, animal, target=vehicle, tipped=tipped)
    if tipped:
        safari.lose(vehicle, "tipped")
        ctx.emit(TIPPED, vehicle, by=animal.id)
    return tipped


def bale_out(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    disembark(safari, ctx, vehicle, crew_of(safari, vehicle))


def why_gun_is_out_of_action(vehicle: Vehicle) -> Illegal | None:
    if not vehicle.upright:
        return Illegal(f"The gun of {vehicle.name} is out of action.", TIPPED)
    return None
