"""Orders for a vehicle's crew. One choice covers most turns; `jobs` asks about everyone in turn."""

from collections.abc import Iterable, Sequence
from typing import Final, get_args

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, look_up, unknown
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.steam.model.party import crew_of, room_in
from fullsteam.rulesets.steam.model.scenario import Job
from fullsteam.rulesets.steam.model.state import POSTS, Animal, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import can_reach, nearest_to
from fullsteam.rulesets.steam.model.units import every, find, the
from fullsteam.rulesets.steam.rules import crew_and_armament, malfunctions
from fullsteam.rulesets.steam.rules.house import trophies

CARRY_ON: Final = "carry-on"
ALL_ABOARD: Final = "all-aboard"
ALL_OUT: Final = "all-out"
STAND_CLEAR: Final = "stand-clear"
RESHUFFLE: Final = "jobs"
REPAIR: Final = "repair"
FETCH: Final = "fetch"
OUT: Final = "out"
STAY: Final = "stay"

FOR_ALL: Final = (CARRY_ON, ALL_ABOARD, ALL_OUT, STAND_CLEAR, RESHUFFLE)
JOBS: Final[dict[str, Job]] = {job: job for job in get_args(Job)}
TASKS: Final = (*JOBS, REPAIR, FETCH, OUT)

STROLL: Final = 5.0  # How far from its vehicle a trophy may be, for `fetch` to mean that one.


def fetchable(safari: Safari, vehicle: Vehicle) -> list[Animal]:
    return [a for a in trophies.for_the_taking(safari) if can_reach(safari, vehicle, a, STROLL)]


def crew_choice(offers: Iterable[Option] = ()) -> Choice:
    """The two orders that are always listed, with any others between them."""
    last = Option(RESHUFFLE, "Give each hunter an order...")
    return Choice((Option(CARRY_ON, "Carry on"), *offers, last), open=True)


def can_be_boarded(safari: Safari, vehicle: Vehicle) -> bool:
    habitable = not malfunctions.why_uninhabitable(vehicle)
    return habitable and bool(crew_and_armament.at_the_door(safari, vehicle))


def titled(question: str, vehicle: Vehicle) -> str:
    """A question about a vehicle, with a reminder of any fault."""
    return f"{question} ({malfunctions.trouble(vehicle)})" if vehicle.fault else question


def crew_prompts(safari: Safari) -> list[Prompt]:
    orders = [
        Prompt("crew", v.seat, v.id, titled("Orders for the crew?", v), crew_choice(), CARRY_ON)
        for v in every(safari, Vehicle)
        if crew_of(safari, v) or can_be_boarded(safari, v)
    ]
    return orders + job_prompts(safari) if len(safari.scenario.seats()) > 1 else orders


def crewmates(safari: Safari, prompt: Prompt) -> set[str]:
    unit = safari.units[prompt.unit]
    vehicle = find(safari, Vehicle, unit.aboard if isinstance(unit, Hunter) else unit.id)
    return {each.seat for each in (vehicle, *crew_of(safari, vehicle))} if vehicle else set()


def job_prompts(safari: Safari) -> list[Prompt]:
    return [
        _job_prompt(safari, hunter, vehicle)
        for hunter in every(safari, Hunter)
        if not hunter.busy and (vehicle := _asked_about(safari, hunter))
    ]


def _job_prompt(safari: Safari, hunter: Hunter, vehicle: Vehicle) -> Prompt:
    jobs = [*vehicle.posts, "passenger"]
    if hunter.aboard:
        now: str = "repairing" if vehicle.repairer == hunter.id else hunter.job
        options = [Option(job, job.title()) for job in jobs]
        if malfunctions.needs_repair(safari, vehicle):
            options.append(Option(REPAIR, f"Work on the {malfunctions.trouble(vehicle)}"))
        options.append(Option(OUT, "Get out"))
    else:
        now = "on foot"
        options = [Option(job, f"Get in as {job}") for job in jobs]
    if safari.phase == "crew":
        options.append(Option(STAY, "Stay as you are, whatever the crew is told"))
    choice = Choice((Option(CARRY_ON, f"Carry on ({now})"), *options), open=True)
    return Prompt("job", hunter.seat, hunter.id, "Which job?", choice, CARRY_ON)


def _asked_about(safari: Safari, hunter: Hunter) -> Vehicle | None:
    """The vehicle in which a hunter is to be given a job: in the crew's phase, another player's."""
    for vehicle in every(safari, Vehicle):
        guest = hunter.seat != vehicle.seat
        asked = guest if safari.phase == "crew" else vehicle.id in safari.reshuffling and not guest
        if asked and hunter.aboard == vehicle.id:
            return vehicle
        if asked and not hunter.aboard and crew_and_armament.is_alongside(safari, hunter, vehicle):
            return vehicle
    return None


def _read_task(safari: Safari, answer: str) -> tuple[str, Hunter]:
    """Read `TASK:HUNTER`."""
    task, _, who = answer.partition(":")
    if task not in TASKS:
        raise BadInput(unknown("order", answer, [*FOR_ALL, *(f"{each}:HUNTER" for each in TASKS)]))
    return task, look_up("hunter", who, {hunter.id: hunter for hunter in every(safari, Hunter)})


def check_crew(safari: Safari, order: Order) -> None:
    vehicle = the(safari, Vehicle, order.prompt.unit)
    if order.choice == ALL_ABOARD:
        _check_boarding(safari, vehicle, boarding=1)
    elif order.choice not in FOR_ALL:
        _check_task(safari, vehicle, *_read_task(safari, order.choice), boarding=1)


def check_job(safari: Safari, order: Order, pending: Sequence[Order]) -> None:
    task, hunter = order.choice, the(safari, Hunter, order.prompt.unit)
    vehicle = _asked_about(safari, hunter)
    if task in (CARRY_ON, STAY) or vehicle is None:
        return
    if task not in TASKS:
        raise BadInput(unknown("job", task, [CARRY_ON, *TASKS]))
    given = [
        (the(safari, Hunter, each.prompt.unit), each.choice)
        for each in pending
        if each.prompt.kind == "job"
    ]
    given = [(other, job) for other, job in given if _asked_about(safari, other) is vehicle]
    boarding = 1 + len([other for other, job in given if not other.aboard and job in JOBS])
    _check_task(safari, vehicle, task, hunter, boarding)
    for other, job in given:
        if job == task and (task in POSTS or task == REPAIR):
            rule = malfunctions.REPAIRS if task == REPAIR else crew_and_armament.JOBS
            raise Illegal(f"That is a job for one, and {other.name} has been given it.", rule)


def _check_task(safari: Safari, vehicle: Vehicle, task: str, hunter: Hunter, boarding: int) -> None:
    if hunter.aboard != vehicle.id and (hunter.aboard or task not in JOBS):
        raise BadInput(f"{hunter.name} is not aboard {vehicle.name}.")
    if task == REPAIR and not malfunctions.needs_repair(safari, vehicle):
        raise BadInput(f"{vehicle.name} has no fault that can be repaired.")
    crew_and_armament.check_post(vehicle, task)
    if not hunter.aboard:
        _check_boarding(safari, vehicle, boarding)
        crew_and_armament.check_embarking(safari, hunter, vehicle)


def _check_boarding(safari: Safari, vehicle: Vehicle, boarding: int) -> None:
    if refusal := malfunctions.why_uninhabitable(vehicle):
        raise refusal
    crew_and_armament.check_room(safari, vehicle, boarding)


def obey_crews(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    """A hunter whose own player has spoken does that, and not what the crew is told."""
    own = [each for each in orders if each.prompt.kind == "job"]
    obey_jobs(safari, own, ctx)
    spoken_for = {each.prompt.unit for each in own if each.choice != CARRY_ON}
    for order in orders[: len(orders) - len(own)]:
        ctx.begin_action()
        vehicle, choice = the(safari, Vehicle, order.prompt.unit), order.choice
        if choice == RESHUFFLE:
            safari.reshuffling += (vehicle.id,)
        elif choice == ALL_ABOARD:
            places = max(0 if own else 1, room_in(safari, vehicle))  # One too many may be allowed.
            at_the_door = crew_and_armament.at_the_door(safari, vehicle)
            for hunter in [each for each in at_the_door if each.id not in spoken_for][:places]:
                crew_and_armament.embark(safari, ctx, hunter, vehicle, None)
        elif choice in (ALL_OUT, STAND_CLEAR):
            stays = vehicle.repairer if choice == STAND_CLEAR else None
            leaving = [
                hunter
                for hunter in crew_of(safari, vehicle)
                if hunter.id not in spoken_for | {stays}
            ]
            crew_and_armament.disembark(safari, ctx, vehicle, leaving)
            if vehicle.ticking:
                for hunter in leaving:
                    hunter.rejoins = vehicle.id
        elif choice != CARRY_ON and choice.partition(":")[2] not in spoken_for:
            _do(safari, ctx, vehicle, *_read_task(safari, choice))


def obey_jobs(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    for order in orders:
        hunter = the(safari, Hunter, order.prompt.unit)
        if order.choice in (CARRY_ON, STAY) or not (vehicle := _asked_about(safari, hunter)):
            continue
        # Players who choose at the same time may be after the last place.
        if safari.phase != "crew" or hunter.aboard or room_in(safari, vehicle):
            ctx.begin_action()
            _do(safari, ctx, vehicle, order.choice, hunter)


def _do(safari: Safari, ctx: Context, vehicle: Vehicle, task: str, hunter: Hunter) -> None:
    if task == REPAIR:
        malfunctions.set_to_work(ctx, hunter, vehicle)
    elif task in (OUT, FETCH):
        prize = nearest_to(safari, vehicle, fetchable(safari, vehicle))
        towards = vehicle.bearing_to(prize) if prize else None
        crew_and_armament.disembark(safari, ctx, vehicle, [hunter], towards)
        hunter.rejoins = vehicle.id if task == FETCH else None
    elif hunter.aboard == vehicle.id:
        crew_and_armament.give_job(safari, ctx, hunter, vehicle, JOBS[task])
    elif not hunter.aboard:
        crew_and_armament.embark(safari, ctx, hunter, vehicle, JOBS[task])
