"""Rulings with no map. A key that names a unit of a roster acts on it; any other makes a stock one."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import offset, within
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.quantities import dice
from fullsteam.engine.state import Unit
from fullsteam.rulesets.gempunks import keys, turn
from fullsteam.rulesets.gempunks.aiming import pick_mark, refusal
from fullsteam.rulesets.gempunks.attacks import TO_HIT, Needs, Resistance, attack
from fullsteam.rulesets.gempunks.blocks import STOPPED
from fullsteam.rulesets.gempunks.crashes import crash, impact, relative_velocity
from fullsteam.rulesets.gempunks.crew import on_foot
from fullsteam.rulesets.gempunks.damage import hp_left
from fullsteam.rulesets.gempunks.falling import descend, land_hard, plunge
from fullsteam.rulesets.gempunks.forces import stock
from fullsteam.rulesets.gempunks.gunnery import fire
from fullsteam.rulesets.gempunks.hijacking import force
from fullsteam.rulesets.gempunks.loads import capacity, load, undamaged_capacity
from fullsteam.rulesets.gempunks.marks import View, marks, view_from
from fullsteam.rulesets.gempunks.modes import slip, steps_lost
from fullsteam.rulesets.gempunks.mounts import CLASSES, class_of, mounted_weight
from fullsteam.rulesets.gempunks.shots import Battery, Shot, reach, standing
from fullsteam.rulesets.gempunks.sights import mounted
from fullsteam.rulesets.gempunks.sinking import FOUNDERING, leak, pumps, rounds_to_overload
from fullsteam.rulesets.gempunks.state import Chase, Figure, Mount, Piece

ATTACK = TO_HIT.saying("The attack: {dice}{wounds}")
OUTLOOK = FOUNDERING.saying(
    "{unit} has {spare:,.0f} kg to spare, takes in {leak:,.0f} kg a round and pumps out "
    "{pumped:,.0f}: {outlook}"
)
ROUND_ENDS = turn.TURNS.saying("The round ends")
COMPASS = {"front": 0, "right": 90, "back": 180, "left": 270}


def _piece(chase: Chase, name: str, called: str = "") -> Piece:
    piece = chase.units.get(name)
    return piece if piece and not piece.gone else stock(chase.options, name, called)


def _vehicle(chase: Chase, key: str, name: str) -> Piece:
    if on_foot(chase.options, piece := _piece(chase, name)):
        raise BadInput(f"{key}: {piece.name} is a creature, not a vehicle.")
    return piece


def _attack(chase: Chase, given: keys.Attack, ctx: Context) -> keys.Attacked:
    needs = Needs(given.accuracy, given.defense, chase.options.six_counts)
    attacker = Unit(id="attacker", name="The attacker", type="attacker")
    against = Resistance(given.toughness, most=given.hp)
    harm = attack(ctx, attacker, needs, dice(given.damage), against)
    ctx.emit(ATTACK, wounds=harm.in_words)
    return keys.Attacked(bool(harm.hits), harm.wounds)


def _shoot(chase: Chase, given: keys.Shoot, ctx: Context) -> keys.Shot:
    options, weapon = chase.options, chase.options.weapons[given.weapon]
    shooter, target = _piece(chase, given.shooter, "The shooter"), _piece(chase, given.target)
    if not within(given.range, reach(options, weapon)) or 0 < given.range < weapon.least:
        span = f"from {weapon.least:g} to {reach(options, weapon):g} m"
        raise BadInput(f"range: the {weapon.title} reaches {span}.")
    if given.at.endswith("-port"):
        for figure in target.crew:
            figure.port = True
    mark = pick_mark(list(marks(options, target, _view(given))), given.at)
    shot = Shot(shooter, _battery(chase, shooter, given), target, mark, given.range, given.extra)
    if refused := refusal(options, shot):
        raise BadInput(refused.reason)
    before, harms = len(standing(options, shot)), fire(ctx, options, shot)
    result = keys.Shot(
        hits=sum([harm.hits for harm in harms]),
        wounds=sum([harm.wounds for harm in harms]),
        destroyed=before - len(standing(options, shot)),
    )
    _let_fall(chase, ctx, target)
    return result


def _view(given: keys.Shoot) -> View:
    square, slant = offset(0, 0, given.slant, 1)[::-1]
    if given.side in ("top", "bottom"):
        return view_from(slant, 0, -square if given.side == "top" else square)
    right, astern = offset(0, 0, COMPASS[given.side] + given.slant, 1)
    return view_from(-astern, right, 0)


def _battery(chase: Chase, shooter: Piece, given: keys.Shoot) -> Battery:
    """The shooter's own mount of that weapon, if it has one; otherwise one as the keys describe."""
    options, weapon = chase.options, chase.options.weapons[given.weapon]
    for battery in mounted(options, shooter):
        if battery.name == given.weapon and given.mount is None:
            return battery._replace(figures=[Figure(type=battery.figures[0].type)])
    gunner = [Figure(type=shooter.type if on_foot(options, shooter) else "human")]
    mount = Mount(weapon=given.weapon, count=given.count)
    kind = given.mount
    if kind is None and not on_foot(options, shooter):
        kind = class_of(options, shooter, mounted_weight(options, weapon.weight, given.count))
    elif kind is None:
        kind = "hand" if weapon.weight <= options.creatures[shooter.type].capacity else "light"
    if kind == "hand":
        return Battery("", given.weapon, weapon, gunner * given.count)
    return Battery("", given.weapon, weapon, gunner, mount, getattr(options.mounts, kind))


def _let_fall(chase: Chase, ctx: Context, piece: Piece) -> None:
    if chase.units.get(piece.id) is piece:
        plunge(ctx, chase.options, piece)


def _crash(chase: Chase, given: keys.Crash, ctx: Context) -> keys.Crashed:
    options = chase.options
    mover = _vehicle(chase, "mover", given.mover)
    twin = given.other == given.mover
    other = _piece(chase, given.other, f"{mover.name} 2" * twin)
    if other is mover:
        raise BadInput(f"other: {mover.name} cannot run into itself.")
    for piece in (mover, other):
        if chase.units.get(piece.id) is not piece and not on_foot(options, piece):
            # Only its body is asked about.
            piece.crew, piece.mode, piece.height = [], STOPPED, 0.0
    speed, other.speed = other.speed, given.other_speed
    ours, theirs = mover.copy(), other.copy()
    ours.heading, theirs.heading, ours.pitch, theirs.pitch = 0.0, given.angle, 0.0, 0.0
    velocity = relative_velocity(options, ours, given.speed, theirs)
    avoid = given.avoid in ("both", "mover"), given.avoid in ("both", "other")
    most = hp_left(options, other)
    outcome = crash(ctx, options, mover, other, velocity, avoid)
    other.speed = speed
    to_mover, to_other = impact(options, velocity, other), impact(options, velocity, mover)
    return keys.Crashed(
        hit=outcome.hit,
        modifier_to_mover=to_mover[0].modifier,
        modifier_to_other=to_other[0].modifier,
        demolition_to_mover=to_mover[1],
        demolition_to_other=to_other[1],
        mover_wounds=outcome.mover_wounds,
        other_wounds=min(most, outcome.other_wounds),
    )


def _deckhands(chase: Chase, given: keys.Deckhands, ctx: Context) -> keys.Slipped:
    piece = _vehicle(chase, "vehicle", given.vehicle) if given.vehicle else None
    steps = steps_lost(
        ctx, chase.options, piece or stock(chase.options, "ship", "The vehicle"), given.missing
    )
    if piece:
        slip(ctx, chase.options, piece, steps)
    return keys.Slipped(steps)


def _mount(chase: Chase, given: keys.Mount, ctx: Context) -> keys.Mounted:
    options, piece = chase.options, _vehicle(chase, "vehicle", given.vehicle)
    weight = mounted_weight(options, given.weight, given.count)
    kind = class_of(options, piece, weight)
    accuracy, most = getattr(options.mounts, kind).accuracy, undamaged_capacity(options, piece)
    ctx.emit(CLASSES, piece, weight=weight, capacity=most, mount=kind.title(), accuracy=accuracy)
    return keys.Mounted(kind, accuracy)


def _leak(chase: Chase, given: keys.Leak, ctx: Context) -> keys.Leaked:
    options, piece = chase.options, _vehicle(chase, "vehicle", given.vehicle).copy()
    hulls = [part for part in options.vehicles[piece.type].components if part.effect == "leak"]
    if not hulls:
        raise BadInput(f"vehicle: {piece.name} has no lower hull to leak.")
    spare = capacity(options, piece) - (load(options, piece) if given.load is None else given.load)
    if given.wounds is not None:
        piece.parts[hulls[0].name] = given.wounds
    if given.pumpers is not None:
        piece.crew = [Figure(type="human", post="pumper")] * given.pumpers
    water, pumped = leak(options, piece), pumps(options, piece)
    rounds = rounds_to_overload(spare, water - pumped)
    outlook = f"it is overloaded on turn {rounds}" if rounds else "it is never overloaded"
    ctx.emit(OUTLOOK, piece, spare=spare, leak=water, pumped=pumped, outlook=outlook)
    return keys.Leaked(rounds)


def _fall(chase: Chase, given: keys.Fall, ctx: Context) -> keys.Fell:
    options, piece = chase.options, _piece(chase, given.faller)
    before, share = hp_left(options, piece), 0.5 if given.overloaded else 1.0
    if chase.units.get(piece.id) is piece and piece.height > 0 and not on_foot(options, piece):
        piece.height, piece.fallen = given.height, 0.0
        descend(ctx, options, piece, given.height, share)
    else:
        piece.height = min(piece.height, 0.0)
        land_hard(ctx, options, piece, given.height * share)
    return keys.Fell(before - hp_left(options, piece), not hp_left(options, piece))


def _hijack(chase: Chase, given: keys.Hijack, ctx: Context) -> keys.Hijacked:
    vehicle, hijacker = _vehicle(chase, "vehicle", given.vehicle), _piece(chase, given.hijacker)
    if not on_foot(chase.options, hijacker):
        raise BadInput(f"hijacker: {hijacker.name} is a vehicle, not a creature.")
    name = hijacker.name if given.hijacker in chase.units else f"a {hijacker.name.lower()}"
    return keys.Hijacked(force(ctx, chase.options, vehicle, Figure(type=hijacker.type, name=name)))


def _end_round(chase: Chase, given: keys.EndRound, ctx: Context) -> keys.Ended:
    pieces = chase.in_play()
    for piece in pieces:
        if not on_foot(chase.options, piece):
            turn.upkeep(chase, ctx, piece)
        plunge(ctx, chase.options, piece)
    ctx.emit(ROUND_ENDS)
    turn.rest(chase)
    if pieces and not chase.scenario.sides:
        chase.turn += 1
    return keys.Ended(lost=len([piece for piece in pieces if piece.gone]))


PROCEDURES = (
    Procedure(
        "attack",
        "Any attack on a creature. Faces: to hit, any criticals, damage.",
        keys.Attack,
        _attack,
        example="accuracy=1 defense=5 damage=1d6-1 toughness=4 hp=2",
    ),
    Procedure(
        "shoot",
        "A round's fire at a body, component or passenger. Faces: each attack in turn.",
        keys.Shoot,
        _shoot,
        example="weapon=cannon target=ship at=lower-hull range=200",
    ),
    Procedure(
        "crash",
        "One vehicle runs into another, or a creature. Faces: to hit, then the mover's, the other's.",
        keys.Crash,
        _crash,
        example="mover=ship other=boat speed=150 other_speed=100 angle=90 avoid=other",
    ),
    Procedure(
        "deckhands",
        "The modes lost for want of deckhands. Faces: a die for each.",
        keys.Deckhands,
        _deckhands,
        example="missing=3",
    ),
    Procedure(
        "mount",
        "The class of a mounted weapon, or of a group.",
        keys.Mount,
        _mount,
        example="vehicle=boat weight=400 count=4",
    ),
    Procedure(
        "leak",
        "When a leak will overload a vehicle.",
        keys.Leak,
        _leak,
        example="vehicle=ship wounds=3 load=36000 pumpers=10",
    ),
    Procedure(
        "fall",
        "A vehicle or creature falls. Faces: its damage, then one die for all aboard.",
        keys.Fall,
        _fall,
        example="faller=ornithopter height=20",
    ),
    Procedure(
        "hijack",
        "One try at forcing a way into a vehicle. Faces: to hit, any criticals, damage.",
        keys.Hijack,
        _hijack,
        example="vehicle=carriage hijacker=boarder",
    ),
    Procedure(
        "end-round",
        "Every vehicle of a roster leaks, pumps, sinks, falls or coasts for one round.",
        keys.EndRound,
        _end_round,
        example="",
    ),
)
