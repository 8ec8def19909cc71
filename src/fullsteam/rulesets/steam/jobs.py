"""Orders for a vehicle's crew. One choice covers most turns; `jobs` asks about everyone in turn."""

from collections.abc import Iterator, Sequence
from typing import Final, get_args

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, unknown
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.steam import crew
from fullsteam.rulesets.steam.aiming import GUN
from fullsteam.rulesets.steam.boom import WRECK
from fullsteam.rulesets.steam.collisions import TIPPED
from fullsteam.rulesets.steam.errands import fetchable, is_menaced
from fullsteam.rulesets.steam.malfunctions import LEAK, REPAIRS, needs_repair, trouble
from fullsteam.rulesets.steam.reactions import is_calm, is_hostile
from fullsteam.rulesets.steam.scenario import Job
from fullsteam.rulesets.steam.state import Hunter, Safari, Vehicle

CARRY_ON: Final = "carry-on"
ALL_ABOARD: Final = "all-aboard"
ALL_OUT: Final = "all-out"
STAND_CLEAR: Final = "stand-clear"
RESHUFFLE: Final = "jobs"
REPAIR: Final = "repair"
FETCH: Final = "fetch"
OUT: Final = "out"

FOR_ALL: Final = (CARRY_ON, ALL_ABOARD, ALL_OUT, STAND_CLEAR, RESHUFFLE)
JOBS: Final[dict[str, Job]] = {job: job for job in get_args(Job)}
TASKS: Final = (*JOBS, REPAIR, FETCH, OUT)
SPARED_FIRST: Final = ("passenger", "loader", "gunner", "engineer")


def crew_prompts(safari: Safari) -> list[Prompt]:
    prompts = []
    for vehicle in safari.every(Vehicle):
        aboard = safari.crew(vehicle)
        outside = [hunter for hunter in crew.alongside(safari, vehicle) if not hunter.busy]
        if aboard or (outside and crew.is_habitable(vehicle)):
            prompts.append(_crew_prompt(safari, vehicle, aboard, outside))
    return prompts


def _crew_prompt(
    safari: Safari, vehicle: Vehicle, aboard: list[Hunter], outside: list[Hunter]
) -> Prompt:
    offers = list(_offers(safari, vehicle, aboard, outside))
    default = next((option.value for option, usual in offers if usual), CARRY_ON)
    options = [Option(CARRY_ON, "Carry on"), *(option for option, _ in offers)]
    options.append(Option(RESHUFFLE, "Give each hunter an order..."))
    title = (
        f"Orders for the crew? ({trouble(vehicle)})" if vehicle.fault else "Orders for the crew?"
    )
    routine = is_calm(safari) and not vehicle.fate
    choice = Choice(tuple(options), open=True)
    return Prompt("crew", vehicle.seat, vehicle.id, title, choice, default, routine)


def _offers(
    safari: Safari, vehicle: Vehicle, aboard: list[Hunter], outside: list[Hunter]
) -> Iterator[tuple[Option, bool]]:
    """The orders worth listing, most pressing first, each with whether it is the usual thing."""
    spare = [hunter for hunter in aboard if hunter.id != vehicle.repairer and not hunter.busy]
    spare.sort(key=lambda hunter: (SPARED_FIRST.index(hunter.job), hunter.shooting or 0))
    ticking = vehicle.fault == "safety-valve"
    if spare and needs_repair(safari.options, vehicle) and not vehicle.repairer:
        label = f"{spare[0].name} works on the {trouble(vehicle)}"
        yield Option(f"{REPAIR}:{spare[0].id}", label), True
    if ticking and vehicle.repairer and spare:
        label = f"All but {safari.units[vehicle.repairer].name} stand clear"
        yield Option(STAND_CLEAR, label), False
    prize = safari.nearest(vehicle, fetchable(safari, vehicle))
    danger = is_menaced(safari, vehicle) or any(map(is_hostile, safari.in_view()))
    waited_for = safari.awaited(vehicle)
    if prize and spare and not waited_for:
        hunter = min(spare, key=lambda h: (SPARED_FIRST.index(h.job), -(h.agility or 0)))
        label = f"{hunter.name} gets out to fetch {prize.name}"
        yield Option(f"{FETCH}:{hunter.id}", label, prize.id), not danger and not ticking
    if outside and crew.is_habitable(vehicle) and crew.has_room(safari, vehicle):
        expected = all(hunter.rejoins == vehicle.id for hunter in outside)
        yield Option(ALL_ABOARD, "All aboard"), expected and not ticking and (danger or not prize)
    vacancy = crew.vacant_job(safari, vehicle)
    covered = any(hunter.job == vacancy for hunter in waited_for)
    if spare and vacancy != "passenger" and (vacancy == "engineer" or spare[0].job == "passenger"):
        label = f"{spare[0].name} takes over as {vacancy}"
        yield Option(f"{vacancy}:{spare[0].id}", label), not covered
    if aboard:
        yield Option(ALL_OUT, "Everyone gets out"), False


def job_prompts(safari: Safari) -> list[Prompt]:
    prompts = []
    for hunter in safari.every(Hunter):
        if not hunter.busy and (vehicle := _reshuffled_in(safari, hunter)):
            tasks: list[str] = [*crew.posts(vehicle), "passenger"]
            labels = {job: job.title() if hunter.aboard else f"Get in as {job}" for job in tasks}
            now = "on foot"
            if hunter.aboard:
                now = "repairing" if vehicle.repairer == hunter.id else hunter.job
                if needs_repair(safari.options, vehicle):
                    labels[REPAIR] = f"Work on the {trouble(vehicle)}"
                labels[OUT] = "Get out"
            options = [Option(CARRY_ON, f"Carry on ({now})"), *map(Option, labels, labels.values())]
            choice = Choice(tuple(options), open=True)
            prompts.append(Prompt("job", vehicle.seat, hunter.id, "Which job?", choice, CARRY_ON))
    return prompts


def _reshuffled_in(safari: Safari, hunter: Hunter) -> Vehicle | None:
    for vehicle in safari.every(Vehicle):
        near = not hunter.aboard and crew.is_alongside(safari, hunter, vehicle)
        if vehicle.id in safari.reshuffling and (near or hunter.aboard == vehicle.id):
            return vehicle
    return None


def _read_task(safari: Safari, answer: str) -> tuple[str, Hunter]:
    """Read `TASK:HUNTER`."""
    task, _, who = answer.partition(":")
    hunters = {hunter.id: hunter for hunter in safari.every(Hunter)}
    if task not in TASKS:
        orders = [*FOR_ALL, *(f"{each}:HUNTER" for each in TASKS)]
        raise BadInput(unknown("order", answer, orders))
    if who not in hunters:
        raise BadInput(unknown("hunter", who, hunters))
    return task, hunters[who]


def check_crew(safari: Safari, order: Order) -> None:
    vehicle = safari.the(Vehicle, order.prompt.unit)
    if order.choice == ALL_ABOARD:
        _check_habitable(vehicle)
        crew.check_room(safari, vehicle, 1)
    elif order.choice not in FOR_ALL:
        _check_task(safari, vehicle, *_read_task(safari, order.choice), boarding=1)


def check_job(safari: Safari, order: Order, pending: Sequence[Order]) -> None:
    task, hunter = order.choice, safari.the(Hunter, order.prompt.unit)
    vehicle = _reshuffled_in(safari, hunter)
    if task == CARRY_ON or vehicle is None:
        return
    if task not in TASKS:
        raise BadInput(unknown("job", task, [CARRY_ON, *TASKS]))
    given = [(safari.the(Hunter, each.prompt.unit), each.choice) for each in pending]
    given = [(other, job) for other, job in given if _reshuffled_in(safari, other) is vehicle]
    boarding = 1 + len([other for other, job in given if not other.aboard and job in JOBS])
    _check_task(safari, vehicle, task, hunter, boarding)
    for other, job in given:
        if job == task and task in (*crew.POSTS, REPAIR):
            rule = REPAIRS if task == REPAIR else crew.JOBS
            raise Illegal(f"That is a job for one, and {other.name} has been given it.", rule)


def _check_task(safari: Safari, vehicle: Vehicle, task: str, hunter: Hunter, boarding: int) -> None:
    if hunter.aboard != vehicle.id and (hunter.aboard or task not in JOBS):
        raise BadInput(f"{hunter.name} is not aboard {vehicle.name}.")
    if task == REPAIR and not needs_repair(safari.options, vehicle):
        raise BadInput(f"{vehicle.name} has no fault that can be repaired.")
    if task in crew.POSTS and task not in crew.posts(vehicle):
        raise Illegal(f"{vehicle.name} has no gun.", GUN)
    if not hunter.aboard:
        _check_habitable(vehicle)
        crew.check_room(safari, vehicle, boarding)
        if hunter.busy:
            raise Illegal(f"{hunter.name} has only just got out.", crew.EMBARKING)
        if not crew.is_alongside(safari, hunter, vehicle):
            raise Illegal(f"{hunter.name} is not alongside {vehicle.name}.", crew.ALONGSIDE)


def _check_habitable(vehicle: Vehicle) -> None:
    if vehicle.fault == "boiler-leak":
        raise Illegal(f"{vehicle.name} is still full of steam.", LEAK)
    if not crew.is_habitable(vehicle):
        raise Illegal(
            f"{vehicle.name} is {vehicle.fate}.", TIPPED if vehicle.fate == "tipped" else WRECK
        )


def obey_crew(safari: Safari, ctx: Context, order: Order) -> None:
    vehicle, choice = safari.the(Vehicle, order.prompt.unit), order.choice
    if choice == RESHUFFLE:
        safari.reshuffling += (vehicle.id,)
    elif choice == ALL_ABOARD:
        waiting = [hunter for hunter in crew.alongside(safari, vehicle) if not hunter.busy]
        for hunter in waiting[: crew.room(safari, vehicle) or 1]:
            crew.embark(safari, ctx, hunter, vehicle, None)
    elif choice in (ALL_OUT, STAND_CLEAR):
        stays = vehicle.repairer if choice == STAND_CLEAR else None
        leaving = [hunter for hunter in safari.crew(vehicle) if hunter.id != stays]
        crew.disembark(safari, ctx, vehicle, leaving)
        for hunter in leaving if vehicle.fault == "safety-valve" else ():
            hunter.rejoins = vehicle.id
    elif choice != CARRY_ON:
        _do(safari, ctx, vehicle, *_read_task(safari, choice))


def obey_job(safari: Safari, ctx: Context, order: Order) -> None:
    hunter = safari.the(Hunter, order.prompt.unit)
    if order.choice != CARRY_ON and (vehicle := _reshuffled_in(safari, hunter)):
        _do(safari, ctx, vehicle, order.choice, hunter)


def _do(safari: Safari, ctx: Context, vehicle: Vehicle, task: str, hunter: Hunter) -> None:
    if task == REPAIR:
        vehicle.repairer = hunter.id
        ctx.emit(REPAIRS, hunter, fault=trouble(vehicle))
    elif task in (OUT, FETCH):
        prize = safari.nearest(vehicle, fetchable(safari, vehicle))
        crew.disembark(safari, ctx, vehicle, [hunter], vehicle.bearing_to(prize) if prize else None)
        hunter.rejoins = vehicle.id if task == FETCH else None
    elif hunter.aboard == vehicle.id:
        crew.give_job(safari, ctx, hunter, vehicle, JOBS[task])
    elif not hunter.aboard:
        crew.embark(safari, ctx, hunter, vehicle, JOBS[task])
