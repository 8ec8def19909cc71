"""Moving the party's models. Each player says how theirs went, and what it has ended beside."""

from collections.abc import Iterator, Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import Point
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.steam.model.herds import species_of
from fullsteam.rulesets.steam.model.party import crew_of, on_foot, seat_of
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import in_camp
from fullsteam.rulesets.steam.model.units import every, the
from fullsteam.rulesets.steam.orders.crews import titled
from fullsteam.rulesets.steam.rules import dinosaur_encounters, malfunctions, movement
from fullsteam.rulesets.steam.rules.house import hunters, spotting, trophies

STAY: Final = "stay"
PIVOT: Final = "pivot"

_WENT = movement.MOVE.saying("{unit} {went}")
_WALKED = hunters.WALK.saying("{unit} walks {went}")


def prompts(safari: Safari) -> list[Prompt]:
    drives = [
        _drive_prompt(safari, vehicle)
        for vehicle in every(safari, Vehicle)
        if vehicle.runaway or malfunctions.can_be_driven(safari, vehicle)
    ]
    return [*drives, *(_walk_prompt(safari, hunter) for hunter in hunters.walkers(safari))]


def _drive_prompt(safari: Safari, vehicle: Vehicle) -> Prompt:
    options, offers = safari.options, [Option(STAY, "It stands still")]
    pivots = f'each pivot of {options.pivot:g}° costs {options.pivot_price:g}"'
    if vehicle.runaway:
        title, offers = f'Move it all {vehicle.speed:g}" backwards; {pivots}', []
    elif vehicle.fault == "track":
        title = f"It can only pivot {options.pivot:g}° to the {vehicle.track_side}"
    else:
        steering = "it cannot pivot" if vehicle.fault == "steering" else pivots
        title = f'Move it up to {vehicle.speed:g}"; {steering}'
    if not vehicle.runaway and vehicle.fault != "steering":
        offers.append(Option(PIVOT, "It only pivots"))
    for way in _ways(vehicle):
        for end, words in _ends(safari, vehicle):
            offers.append(Option(f"{way}:{end}", f"{way.title()}, {words}", group=way.title()))
    title, seat = titled(title, vehicle), seat_of(safari, vehicle, "engineer")
    return Prompt("drove", seat, vehicle.id, title, Choice(tuple(offers)), offers[0].value)


def _ways(vehicle: Vehicle) -> list[str]:
    if vehicle.runaway or vehicle.fault == "track":
        return ["backwards"] * vehicle.runaway
    return [
        way
        for way, back in (("forwards", False), ("backwards", True))
        if not (movement.must_halt(vehicle, back) or malfunctions.is_locked_against(vehicle, back))
    ]


def _walk_prompt(safari: Safari, hunter: Hunter) -> Prompt:
    offers = [Option(f"walks:{end}", f"Walks {words}") for end, words in _ends(safari, hunter)]
    slow = f"vegetation and soft ground count {safari.options.slow_going:g} times"
    title = f'Move up to {safari.pace:g}"; {slow}'
    choice = Choice((Option(STAY, "Stays put"), *offers))
    return Prompt("walked", hunter.seat, hunter.id, title, choice, STAY)


def _ends(safari: Safari, member: Member) -> Iterator[tuple[str, str]]:
    """The ways for a move to end that make a difference."""
    options, driving = safari.options, isinstance(member, Vehicle)
    yield "open", "out in the wild"
    if safari.scenario.ground.camps:
        yield "camp", "into camp"
    reach = options.chain if driving else options.reach
    for other in (*trophies.lying(safari), *(() if driving else every(safari, Vehicle))):
        words = f'to within {reach:g}" of {other.name}'
        if isinstance(other, Animal) and species_of(safari, other).heavy:
            helper = "a hunter beside it" if driving else f'a vehicle within {options.chain:g}"'
            words += f" (chaining it up takes {helper} too)"
        elif driving:
            words += " (a hunter must get out for it)"
        yield f"beside:{other.id}", words
    if driving:
        for animal in every(safari, Animal):
            if animal.spotted and dinosaur_encounters.can_be_crushed(safari, animal):
                yield f"over:{animal.id}", f"over {animal.name}"
        yield "bog", "into swamp, marsh, river or soft sand"


def obey(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    for order in orders:
        member = the(safari, Member, order.prompt.unit)
        if order.choice == STAY:
            continue
        ctx.begin_action()
        member.moved = True
        if order.choice == PIVOT:
            ctx.emit(_WENT, member, went="pivots")
            continue
        way, end, *other = order.choice.split(":")
        words = dict(_ends(safari, member)).get(order.choice.partition(":")[2], "on")
        if isinstance(member, Vehicle):
            member.way = "forwards" if way == "forwards" else "backwards"
            ctx.emit(_WENT, member, went=f"goes {way}, {words}")
        else:
            ctx.emit(_WALKED, member, went=words)
        _arrive(safari, ctx, member, end, safari.units[other[0]] if other else None)


def _arrive(safari: Safari, ctx: Context, member: Member, end: str, other: object) -> None:
    for hunter in on_foot(safari):
        if hunter.beside == member.id:
            hunter.beside = None
    member.camped = end == "camp" or (isinstance(other, Vehicle) and in_camp(safari, other))
    member.beside = other.id if end == "beside" and isinstance(other, Vehicle | Animal) else None
    at = other.at if isinstance(other, Vehicle) else _ask_where(safari, ctx, member)
    for each in (member, *(crew_of(safari, member) if isinstance(member, Vehicle) else ())):
        each.x, each.y = at
    if isinstance(member, Vehicle) and end == "bog":
        movement.bog_down(safari, ctx, member, "soft ground")
    elif isinstance(member, Vehicle) and end == "over" and isinstance(other, Animal):
        movement.crush(safari, ctx, member, other)


def _ask_where(safari: Safari, ctx: Context, member: Member) -> Point:
    """Hidden herds stay on the referee's own map, and so it must know roughly where the party is."""
    size = spotting.square_size(safari)
    squares = {
        name: ((box.west + box.east) / 2, (box.north + box.south) / 2)
        for name, box in spotting.squares(safari).items()
    }
    was = min(
        squares,
        key=lambda name: abs(squares[name][0] - member.x) + abs(squares[name][1] - member.y),
    )
    question = (
        f'Which square is {{unit}} in now? Each is {size:g}" across, with A1 at the top left.'
    )
    names = {name: name for name in squares}
    return squares[ctx.ask(spotting.SQUARES.saying(question), member, names, was)]
