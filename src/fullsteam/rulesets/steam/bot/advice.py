"""What Enter does at each prompt, which options come first, and what is worth stopping for."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import structs

from fullsteam.engine.paths import Path
from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.engine.throws import D6, D100
from fullsteam.rulesets.steam.bot.dangers import is_calm, is_hostile, is_menaced, is_under_threat
from fullsteam.rulesets.steam.bot.errands import errand
from fullsteam.rulesets.steam.model.courses import with_course
from fullsteam.rulesets.steam.model.herds import is_down, species_of
from fullsteam.rulesets.steam.model.party import awaited_by, crew_of, on_foot, room_in, vacant_job
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import in_camp, nearest_to
from fullsteam.rulesets.steam.model.units import every, find, the, the_firer
from fullsteam.rulesets.steam.orders import crews, firing, routes
from fullsteam.rulesets.steam.rules import malfunctions, movement
from fullsteam.rulesets.steam.rules.crew_and_armament import at_the_door
from fullsteam.rulesets.steam.rules.dinosaur_encounters import obstacles
from fullsteam.rulesets.steam.rules.house import shooting, trophies

SPARED_FIRST: Final = ("passenger", "loader", "gunner", "engineer")
TEMPTING: Final = 0.3  # The promise of a shot that is worth waking a player for.


def advise(safari: Safari, prompts: Sequence[Prompt]) -> list[Prompt]:
    calm = is_calm(safari)
    advised = [_advised(safari, prompt, calm) for prompt in prompts]
    return [firing.labelled(safari, each) if each.kind == "fire" else each for each in advised]


def skim(safari: Safari, prompts: Sequence[Prompt]) -> list[Prompt]:
    """The bot reads no labels. It finds its own way, so a usual one is found only to see whether
    a move is routine."""
    calm, skimmed = is_calm(safari), []
    for prompt in prompts:
        on_an_errand = prompt.kind == "walk" and the(safari, Hunter, prompt.unit).rejoins
        if prompt.kind in ("drive", "walk") and (on_an_errand or not calm):
            skimmed.append(structs.replace(prompt, routine=calm))
        else:
            skimmed.append(_advised(safari, prompt, calm))
    return skimmed


def suggest(dilemma: trophies.ShortBag) -> str:
    """With no vehicle left, a party that is home short of the bag had better give up."""
    return trophies.TEA if dilemma.stranded else trophies.AGAIN


def _advised(safari: Safari, prompt: Prompt, calm: bool) -> Prompt:
    match prompt.kind:
        case "crew":
            return _crew(safari, prompt, calm)
        case "drive":
            return _drive(safari, prompt, calm)
        case "walk":
            return _walk(safari, prompt, calm)
        case "fire":
            return _fire(safari, prompt, calm)
        case "job" if safari.phase == "crew":
            return structs.replace(prompt, routine=calm)
    return prompt


def _crew(safari: Safari, prompt: Prompt, calm: bool) -> Prompt:
    vehicle = the(safari, Vehicle, prompt.unit)
    offers = list(_offers(safari, vehicle))
    choice = crews.crew_choice(option for option, _ in offers)
    default = next((option.value for option, usual in offers if usual), prompt.default)
    return structs.replace(prompt, input=choice, default=default, routine=calm and not vehicle.fate)


def usual_orders(safari: Safari, vehicle: Vehicle) -> list[str]:
    """What a crew would do unless told otherwise, most pressing first."""
    return [option.value for option, usual in _offers(safari, vehicle) if usual]


def _offers(safari: Safari, vehicle: Vehicle) -> Iterator[tuple[Option, bool]]:
    """The orders worth listing, most pressing first, each with whether it is the usual thing."""
    aboard, awaited = crew_of(safari, vehicle), awaited_by(safari, vehicle)
    spare = [hunter for hunter in aboard if hunter.id != vehicle.repairer and not hunter.busy]
    spare.sort(key=lambda hunter: (SPARED_FIRST.index(hunter.job), hunter.shooting or 0))
    prize = nearest_to(safari, vehicle, crews.fetchable(safari, vehicle))
    too_risky = bool(prize) and (is_menaced(safari, vehicle) or is_under_threat(safari))
    if spare and malfunctions.needs_repair(safari, vehicle) and not vehicle.repairer:
        label = f"{spare[0].name} works on the {malfunctions.trouble(vehicle)}"
        yield Option(f"{crews.REPAIR}:{spare[0].id}", label), True
    if spare and vehicle.ticking and vehicle.repairer:
        label = f"All but {safari.units[vehicle.repairer].name} stand clear"
        yield Option(crews.STAND_CLEAR, label), False
    if spare and prize and not awaited:
        nimblest = min(spare, key=lambda h: (SPARED_FIRST.index(h.job), -(h.agility or 0)))
        label = f"{nimblest.name} gets out to fetch {prize.name}"
        usual = not too_risky and not vehicle.ticking
        yield Option(f"{crews.FETCH}:{nimblest.id}", label, prize.id), usual
    if crews.can_be_boarded(safari, vehicle) and room_in(safari, vehicle):
        expected = all(hunter.rejoins == vehicle.id for hunter in at_the_door(safari, vehicle))
        usual = expected and not vehicle.ticking and (too_risky or not prize)
        yield Option(crews.ALL_ABOARD, "All aboard"), usual
    vacancy = vacant_job(safari, vehicle)
    if spare and vacancy != "passenger" and (vacancy == "engineer" or spare[0].job == "passenger"):
        label = f"{spare[0].name} takes over as {vacancy}"
        usual = all(hunter.job != vacancy for hunter in awaited)
        yield Option(f"{vacancy}:{spare[0].id}", label), usual
    if aboard:
        yield Option(crews.ALL_OUT, "Everyone gets out"), False


def _drive(safari: Safari, prompt: Prompt, calm: bool) -> Prompt:
    """Keep to the destination, but wait for anyone who has stepped out."""
    vehicle = the(safari, Vehicle, prompt.unit)
    goal = vehicle.destination
    waiting = bool(awaited_by(safari, vehicle)) and not vehicle.runaway
    if goal is None:
        default = _ride_it_out(safari, vehicle) if vehicle.runaway else ()
    elif waiting:
        default = with_course(vehicle, (), [goal])
    else:
        default = routes.route(safari, prompt, *goal, 0.0)
    content = waiting or vehicle.fault == "track" or bool(goal and default)
    return structs.replace(prompt, default=default, routine=calm and content)


def _ride_it_out(safari: Safari, vehicle: Vehicle) -> Path:
    """The straightest move in reverse that keeps a runaway out of the mire, if any does."""
    others = obstacles(safari, vehicle, vehicle.speed)
    moves = routes.runaway_moves(safari, vehicle)
    return min(moves, key=lambda legs: movement.sweep(safari, vehicle, legs, others).bogs)


def _walk(safari: Safari, prompt: Prompt, calm: bool) -> Prompt:
    hunter = the(safari, Hunter, prompt.unit)
    default: Path = ()
    if hunter.destination:
        default = routes.route(safari, prompt, *hunter.destination, 0.0)
    elif goal := errand(safari, hunter):
        default, _ = routes.head_for(safari, hunter, goal)
    others_busy = any(each.destination for each in (*every(safari, Vehicle), *on_foot(safari)))
    content = default or hunter.rejoins or (in_camp(safari, hunter) and others_busy)
    return structs.replace(prompt, default=default, routine=calm and bool(content))


def _fire(safari: Safari, prompt: Prompt, calm: bool) -> Prompt:
    """The best shots first. Enter defends the party or finishes what it began, and no more."""
    assert isinstance(prompt.input, Choice)
    offered = prompt.input.options
    ranks = sorted([(-_promise(safari, each), index) for index, each in enumerate(offered)])
    options = [offered[index] for _, index in ranks]
    fair_game = [option for option in options if _is_fair_game(safari, option)]
    wanted = next((each.value for each in fair_game if is_of_use(safari, prompt, each)), None)
    tempting = -ranks[0][0] >= TEMPTING and not the_firer(safari, prompt.unit).declined
    return structs.replace(
        prompt,
        input=Choice(tuple(options), open=True),
        default=wanted or prompt.default,
        routine=calm and not wanted and not tempting,
    )


def _promise(safari: Safari, option: Option) -> float:
    """Roughly what share of an animal's remaining stamina a shot would take; 0 if it is no shot."""
    who, target = option.value.partition(":")[0], find(safari, Animal, option.target)
    if not firing.is_shot(option) or target is None or is_down(safari, target):
        return 0.0
    options = safari.options
    shooter, weapon, _, modifiers = shooting.take_aim(safari, the_firer(safari, who), target)
    hits = shooting.chance_to_hit(options, shooter.shooting or 0, modifiers) / D100
    pierces = min(max(D6 + 1 - shooting.needs_to_pierce(options, weapon, target), 0), D6) / D6
    arm, left = options.arms[weapon], species_of(safari, target).stamina - target.damage
    return hits * pierces * min(1.0, arm.shots * arm.damage / left)


def is_of_use(safari: Safari, prompt: Prompt, option: Option) -> bool:
    """Whether an option is a shot, or a traverse that would give the gun one."""
    if option.target is None:
        return False
    if firing.is_shot(option):
        return True
    vehicle = firing.vehicle_at(safari, the_firer(safari, prompt.unit))
    target = the(safari, Animal, option.target)
    return vehicle is not None and firing.would_have_a_shot(safari, vehicle, target)


def _is_fair_game(safari: Safari, option: Option) -> bool:
    animal = find(safari, Animal, option.target)
    if animal is None or is_down(safari, animal) or animal.mood == "leave":
        return False
    return is_hostile(animal) or animal.damage > 0
