"""The turn: which phase comes next, and who is asked what in it."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.steam import firing, jobs, malfunctions, movement, trophies
from fullsteam.rulesets.steam.collisions import lose_patience
from fullsteam.rulesets.steam.crew import disembark
from fullsteam.rulesets.steam.driving import check_drive
from fullsteam.rulesets.steam.encounters import roll_encounter
from fullsteam.rulesets.steam.forces import roll_scores, unrolled
from fullsteam.rulesets.steam.herds import stir
from fullsteam.rulesets.steam.malfunctions import is_disabled
from fullsteam.rulesets.steam.spotting import look_about
from fullsteam.rulesets.steam.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.walking import check_walk
from fullsteam.rulesets.steam.wounds import sleep_it_off

TURN = Chapter("steam.turn", "The turn")
PHASES = TURN.rule(
    "house",
    "phases",
    "A turn runs: malfunctions, orders for the crew and movement; the encounter roll; spotting; "
    "shooting and repairs; animals react, move and attack; trophies and timers.",
)


def prompts(safari: Safari) -> Sequence[Prompt] | Outcome:
    match safari.phase:
        case "over":
            return trophies.outcome(safari)
        case "crew" if not unrolled(safari):
            return jobs.crew_prompts(safari)
        case "jobs" if not unrolled(safari):
            return jobs.job_prompts(safari)
        case "move" if not unrolled(safari):
            return movement.move_prompts(safari)
        case "fire" if not unrolled(safari):
            return firing.fire_prompts(safari)
    return ()


def check(safari: Safari, order: Order, pending: Sequence[Order]) -> None:
    match order.prompt.kind:
        case "crew":
            jobs.check_crew(safari, order)
        case "job":
            jobs.check_job(safari, order, pending)
        case "drive":
            check_drive(safari, safari.the(Vehicle, order.prompt.unit), order.path)
        case "walk":
            check_walk(safari, safari.the(Hunter, order.prompt.unit), order.path)
        case "fire":
            firing.check_fire(safari, order)


def apply(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    """Take one step. Hidden animals act within steps that are taken anyway, so none shows."""
    if newcomers := unrolled(safari):
        roll_scores(ctx, safari.options, newcomers[0])
        return
    if orders:
        safari.news = False
    match safari.phase:
        case "steam":
            _tend_boilers(safari, ctx)
            safari.phase = "crew"
        case "crew":
            for order in orders:
                jobs.obey_crew(safari, ctx, order)
            safari.phase = "jobs"
            if not safari.reshuffling:
                _move_off(safari, ctx)
        case "jobs":
            for order in orders:
                jobs.obey_job(safari, ctx, order)
            _move_off(safari, ctx)
        case "move":
            movement.move_all(safari, ctx, orders)
            safari.phase = "look"
        case "look":
            roll_encounter(safari, ctx)
            look_about(safari, ctx)
            safari.phase = "fire"
        case "fire" if orders:
            standing = {animal.id for animal in safari.roaming()}
            for order in orders:
                firing.obey_fire(safari, ctx, order, standing)
        case "fire":
            for vehicle in safari.every(Vehicle):
                if repairer := safari.find(Hunter, vehicle.repairer):
                    malfunctions.repair(ctx, safari.options, vehicle, repairer)
            safari.phase = "animals"
        case "animals":
            stir(safari, ctx)
            safari.phase = "end"
        case "end":
            _end_turn(safari, ctx)


def _tend_boilers(safari: Safari, ctx: Context) -> None:
    for vehicle in safari.every(Vehicle):
        if not vehicle.upright:
            disembark(safari, ctx, vehicle, safari.crew(vehicle))
        elif vehicle.fault == "boiler-leak":
            malfunctions.flee_the_steam(safari, ctx, vehicle)
        elif malfunctions.is_due_a_roll(safari, vehicle):
            malfunctions.roll_malfunction(safari, ctx, vehicle)
    trophies.drop_trophies(safari, ctx)


def _move_off(safari: Safari, ctx: Context) -> None:
    movement.roll_speeds(safari, ctx)
    safari.phase, safari.reshuffling = "move", ()


def run_timers(safari: Safari, ctx: Context) -> None:
    """Count off a turn of every fault, siege, stampede and knock-out."""
    for vehicle in safari.every(Vehicle):
        malfunctions.count_down(safari, ctx, vehicle)
    lose_patience(safari, ctx)
    for animal in safari.every(Animal):
        sleep_it_off(safari, ctx, animal)
        animal.panic, animal.stung = max(0, animal.panic - 1), False
        if animal.mood == "stampede" and not animal.panic:
            animal.mood = "graze"


def _end_turn(safari: Safari, ctx: Context) -> None:
    trophies.take_trophies(safari, ctx)
    run_timers(safari, ctx)
    trophies.bag_trophies(safari, ctx)
    trophies.drop_trophies(safari, ctx)
    for member in safari.every(Member):
        _rest(safari, member)
    if trophies.is_over(safari) or trophies.calls_it_a_day(safari, ctx):
        safari.phase = "over"
        ctx.emit(trophies.END, reason=trophies.outcome(safari).reason)
    else:
        safari.turn, safari.phase = safari.turn + 1, "steam"


def _rest(safari: Safari, member: Member) -> None:
    """Forget what lasts only for a turn."""
    if isinstance(member, Vehicle):
        member.parked, member.way = not member.moved, member.way if member.moved else None
        member.speed, member.gun_used, member.ports_used = 0.0, False, ()
        if not malfunctions.needs_repair(safari.options, member):
            member.repairer = None
    elif isinstance(member, Hunter):
        member.busy = False
        vehicle = safari.find(Vehicle, member.rejoins)
        if vehicle is None or is_disabled(safari.options, vehicle):
            member.rejoins = None
    member.trail = member.trail if member.moved else ()
    member.declined = member.declined and member.holding and not member.fired
    member.moved = member.fired = member.holding = False
