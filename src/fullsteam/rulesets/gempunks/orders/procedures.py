"""Rulings with no map. A key that names a unit of a roster acts on it; any other makes a stock one."""

from math import cos, sin

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import DEGREE, offset, within
from fullsteam.engine.procedures import Procedures
from fullsteam.engine.quantities import dice
from fullsteam.engine.state import Unit
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.forces import stock
from fullsteam.rulesets.gempunks.model.loads import capacity_of, load_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot, View, standing
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Mount, Piece
from fullsteam.rulesets.gempunks.orders import firing, keys
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_components,
    attacking_vehicles,
    crashing,
    crew,
    falling,
    grouping_weapons,
    hijacking,
    mounting_weapons,
    range_and_cover,
    rounds,
    shooting,
    sinking,
    vehicle_list,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import Needs, Resistance, attack

PROCEDURES = Procedures()

ATTACK = attack_dice.TO_HIT.saying("The attack: {dice}" + attack_dice.WOUNDS)
OUTLOOK = sinking.FOUNDERING.saying(
    "A forecast, which changes nothing. "
    "{unit} has {spare:,.0f} kg to spare, takes in {leak:,.0f} kg a round and pumps out "
    "{pumped:,.0f}: {outlook}"
)
UNARMED = mounting_weapons.FIRE.saying("Note that {unit} has no {weapon} on its card")
ROUND_ENDS = rounds.TURNS.saying("The round ends")
COMPASS = {"front": 0, "right": 90, "back": 180, "left": 270}


def _piece(chase: Chase, name: str, called: str = "") -> Piece:
    piece = chase.units.get(name)
    return piece if piece and not piece.gone else stock(chase.options, name, called)


def _vehicle(chase: Chase, key: str, name: str) -> Piece:
    piece = _piece(chase, name)
    if on_foot(chase.options, piece):
        raise BadInput(f"{key}: {piece.name} is a creature, not a vehicle.")
    return piece


def _on_the_roster(chase: Chase, piece: Piece) -> bool:
    return chase.units.get(piece.id) is piece


@PROCEDURES.add(example="accuracy=1 defense=5 damage=1d6-1 toughness=4 hp=2")
def _attack(chase: Chase, given: keys.Attack, ctx: Context) -> keys.Attacked:
    """Any attack on a creature. Faces: to hit, any criticals, damage."""
    needs = Needs(given.accuracy, given.defense, chase.options.six_counts)
    attacker = Unit(id="attacker", name="The attacker", type="attacker")
    against = Resistance(given.toughness, most=given.hp)
    harm = attack(ctx, attacker, needs, dice(given.damage), against)
    ctx.emit(ATTACK, hits=harm.hits, wounds=harm.wounds)
    return keys.Attacked(harm.hits > 0, harm.wounds)


@PROCEDURES.add(example="weapon=cannon target=ship at=lower-hull range=200")
def _shoot(chase: Chase, given: keys.Shoot, ctx: Context) -> keys.Shot:
    """A round's fire at a body, component or passenger. Faces: each attack in turn."""
    options, weapon = chase.options, chase.options.weapons[given.weapon]
    shooter, target = _piece(chase, given.shooter, "The shooter"), _piece(chase, given.target)
    if shooter is target:
        raise BadInput(f"target: {shooter.name} cannot shoot itself.")
    carried = {figure.weapon for figure in shooter.crew}.union(*(m.arms for m in shooter.mounts))
    if _on_the_roster(chase, shooter) and given.weapon not in carried:
        ctx.emit(UNARMED, shooter, weapon=weapon.title)
    reach = range_and_cover.reach(options, weapon)
    if not within(given.range, reach) or 0 < given.range < weapon.least:
        raise BadInput(f"range: the {weapon.title} reaches from {weapon.least:g} to {reach:g} m.")
    if given.at.endswith("-port"):
        for figure in target.crew:
            figure.port = True
    marks = attacking_vehicles.marks(options, target, _view(given))
    mark = firing.by_mark(given.at, {mark.key: mark for mark in marks})
    shot = Shot(shooter, _battery(options, shooter, given), target, mark, given.range, given.extra)
    hidden = attacking_components.bar_to_hidden(target, mark)
    if refusal := hidden or shooting.bar_to_extra(options, shot):
        raise BadInput(refusal.reason)
    before = len(standing(options, shot))
    harms = shooting.fire(ctx, options, shot)
    result = keys.Shot(
        hits=sum([harm.hits for harm in harms]),
        wounds=sum([harm.wounds for harm in harms]),
        destroyed=before - len(standing(options, shot)),
    )
    if _on_the_roster(chase, target):
        falling.plunge(ctx, options, target)
    return result


def _view(given: keys.Shoot) -> View:
    if given.side in ("top", "bottom"):
        aside, square = sin(given.slant * DEGREE), cos(given.slant * DEGREE)
        return attacking_components.view_from(aside, 0, square if given.side == "top" else -square)
    right, astern = offset(0, 0, COMPASS[given.side] + given.slant, 1)
    return attacking_components.view_from(-astern, right, 0)


def _battery(options: Options, shooter: Piece, given: keys.Shoot) -> Battery:
    """The shooter's own mount of that weapon, if it has one; otherwise one as the keys describe."""
    for battery in shooting.mounted(options, shooter):
        if battery.name == given.weapon and given.mount is None:
            return structs.replace(battery, figures=[Figure(type=battery.figures[0].type)])
    weapon, mount = options.weapons[given.weapon], Mount(weapon=given.weapon, count=given.count)
    if on_foot(options, shooter):
        gunner = Figure(type=shooter.type)
        portable = weapon.weight <= options.creatures[shooter.type].capacity
        held = given.mount or ("hand" if portable else "light")
    else:
        gunner = Figure(type="human")
        held = given.mount or grouping_weapons.class_of(options, shooter, mount)
    if held == "hand":
        return Battery("", given.weapon, weapon, [gunner] * given.count)
    mounting = mounting_weapons.figures_of(options, held)
    return Battery("", given.weapon, weapon, [gunner], mount, mounting)


@PROCEDURES.add(example="mover=ship other=boat speed=150 other_speed=100 angle=90 avoid=other")
def _crash(chase: Chase, given: keys.Crash, ctx: Context) -> keys.Crashed:
    """One vehicle runs into another, or a creature. Faces: to hit, then the mover's, the other's."""
    options, mover = chase.options, _vehicle(chase, "mover", given.mover)
    other = _piece(chase, given.other, f"{mover.name} 2" if given.other == given.mover else "")
    if other is mover:
        raise BadInput(f"other: {mover.name} cannot run into itself.")
    for piece in (mover, other):
        if not _on_the_roster(chase, piece) and not on_foot(options, piece):
            # Only its body is asked about.
            piece.crew = []
            piece.mode, piece.height = STOPPED, 0.0
    ours = structs.replace(mover, heading=0.0, pitch=0.0)
    theirs = structs.replace(other, heading=given.angle, pitch=0.0, speed=given.other_speed)
    velocity = crashing.relative_velocity(options, ours, given.speed, theirs)
    willing = {"none": [], "mover": [mover], "other": [other], "both": [mover, other]}
    avoiders = willing[given.avoid] if given.other_speed else []
    most = hp_left_of(options, other)
    kept = chase.mapless and _on_the_roster(chase, mover)
    outcome = crashing.crash(ctx, options, mover, other, velocity, avoiders, flings=kept)
    if kept and outcome.hit:
        crashing.rebound(chase, ctx, mover, other, outcome)
    to_mover = crashing.impact(options, velocity, other)
    to_other = crashing.impact(options, velocity, mover)
    return keys.Crashed(
        hit=outcome.hit,
        modifier_to_mover=to_mover.damage.modifier,
        modifier_to_other=to_other.damage.modifier,
        demolition_to_mover=to_mover.demolition,
        demolition_to_other=to_other.demolition,
        mover_wounds=outcome.to_mover.wounds,
        other_wounds=min(most, outcome.to_other.wounds),
    )


@PROCEDURES.add(example="missing=3")
def _deckhands(chase: Chase, given: keys.Deckhands, ctx: Context) -> keys.Slipped:
    """The modes lost for want of deckhands. Faces: a die for each."""
    options = chase.options
    if given.vehicle is None:
        any_vehicle = stock(options, "ship", "The vehicle")
        return keys.Slipped(crew.steps_lost(ctx, options, any_vehicle, given.missing))
    piece = _vehicle(chase, "vehicle", given.vehicle)
    steps = crew.steps_lost(ctx, options, piece, given.missing)
    crew.slip(ctx, options, piece, steps)
    return keys.Slipped(steps)


@PROCEDURES.add(example="vehicle=boat weight=400 count=4")
def _mount(chase: Chase, given: keys.Mount, ctx: Context) -> keys.Mounted:
    """The class of a mounted weapon, or of a group."""
    options, piece = chase.options, _vehicle(chase, "vehicle", given.vehicle)
    weight = grouping_weapons.weight_with_fittings(options, given.weight, given.count)
    mount = mounting_weapons.class_of(options, piece, weight)
    accuracy = mounting_weapons.figures_of(options, mount).accuracy
    rule, capacity = mounting_weapons.CLASSES, capacity_of(options, piece, undamaged=True)
    ctx.emit(rule, piece, weight=weight, capacity=capacity, mount=mount.title(), accuracy=accuracy)
    return keys.Mounted(mount, accuracy)


@PROCEDURES.add(example="vehicle=ship wounds=3 load=36000 pumpers=10")
def _leak(chase: Chase, given: keys.Leak, ctx: Context) -> keys.Leaked:
    """A forecast, which changes nothing: when a leak will overload a vehicle."""
    options, piece = chase.options, copy_of(_vehicle(chase, "vehicle", given.vehicle))
    hulls = [part for part in options.vehicles[piece.type].components if part.effect == "leak"]
    if not hulls:
        raise BadInput(f"vehicle: {piece.name} has no lower hull to leak.")
    load = load_of(options, piece) if given.load is None else given.load
    spare = capacity_of(options, piece) - load
    if given.wounds is not None:
        piece.parts[hulls[0].name] = given.wounds
    if given.pumpers is not None:
        piece.crew = [Figure(type="human", post="pumper")] * given.pumpers
    water, pumped = vehicle_list.leak(options, piece), crew.pumping(options, piece)
    turn = sinking.rounds_to_overload(spare, water - pumped)
    outlook = f"it is overloaded on turn {turn}" if turn else "it is never overloaded"
    ctx.emit(OUTLOOK, piece, spare=spare, leak=water, pumped=pumped, outlook=outlook)
    return keys.Leaked(turn)


@PROCEDURES.add(example="faller=ornithopter height=20")
def _fall(chase: Chase, given: keys.Fall, ctx: Context) -> keys.Fell:
    """A vehicle or creature falls. Faces: its damage, then one die for all aboard."""
    options, piece = chase.options, _piece(chase, given.faller)
    before = hp_left_of(options, piece)
    share = sinking.SHARE_THAT_COUNTS if given.overloaded else 1.0
    if _on_the_roster(chase, piece) and piece.height > 0 and not on_foot(options, piece):
        piece.height, piece.fallen = given.height, 0.0
        falling.descend(ctx, options, piece, given.height, share)
    else:
        piece.height = min(piece.height, 0.0)
        falling.land_hard(ctx, options, piece, given.height * share)
    return keys.Fell(before - hp_left_of(options, piece), not hp_left_of(options, piece))


@PROCEDURES.add(example="vehicle=carriage hijacker=boarder")
def _hijack(chase: Chase, given: keys.Hijack, ctx: Context) -> keys.Hijacked:
    """One try at forcing a way into a vehicle. Faces: to hit, any criticals, damage."""
    vehicle, hijacker = _vehicle(chase, "vehicle", given.vehicle), _piece(chase, given.hijacker)
    if not on_foot(chase.options, hijacker):
        raise BadInput(f"hijacker: {hijacker.name} is a vehicle, not a creature.")
    name = hijacker.name if given.hijacker in chase.units else f"a {hijacker.name.lower()}"
    figure = Figure(type=hijacker.type, name=name)
    return keys.Hijacked(hijacking.force(ctx, chase.options, vehicle, figure))


@PROCEDURES.add()
def _end_round(chase: Chase, given: keys.EndRound, ctx: Context) -> keys.Ended:
    """Every vehicle of a roster leaks, pumps, sinks, falls or coasts for one round."""
    pieces = chase.in_play()
    for piece in pieces:
        if not on_foot(chase.options, piece):
            rounds.upkeep(chase, ctx, piece)
        falling.plunge(ctx, chase.options, piece)
    ctx.begin_action()
    ctx.emit(ROUND_ENDS)
    rounds.rest(chase)
    if pieces and not chase.scenario.sides:
        chase.turn += 1
    return keys.Ended(lost=len([piece for piece in pieces if piece.gone]))
