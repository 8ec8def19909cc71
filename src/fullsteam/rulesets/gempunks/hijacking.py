"""Hand to hand aboard one vehicle: forcing a way in, the fight, and taking the helm."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.state import Unit
from fullsteam.rulesets.gempunks.attacks import Needs, Salvo, attack, hit_count, sixes_first, strike
from fullsteam.rulesets.gempunks.crew import (
    called,
    company,
    driver,
    fit,
    intruders,
    several,
    under_arms,
)
from fullsteam.rulesets.gempunks.damage import (
    body_resistance,
    figure_resistance,
    reckon,
    wound_figure,
)
from fullsteam.rulesets.gempunks.marks import exposed
from fullsteam.rulesets.gempunks.options import UNARMED, Options
from fullsteam.rulesets.gempunks.shots import damage_of
from fullsteam.rulesets.gempunks.state import Figure, Piece

BOARDING = Chapter("gempunks.boarding", "Boarding and hijacking")
HIJACK = BOARDING.rule(
    "source",
    "hijack",
    "A creature that is grappling or riding a vehicle forces its way inside with an unarmed attack "
    "that hits the vehicle's GD and would wound it. The vehicle itself cannot fight back.",
    says="Outside {unit}, {who} tries to force a way in: {dice}, and {done:gets in|is kept out}",
)
GRAPPLE = BOARDING.rule(
    "house",
    "grapple",
    "A grapple is an unarmed hit on GD that would wound. A grappler hangs low on the vehicle, has "
    "Cover from everyone, and cannot be thrown off.",
    says="Beside {unit}, {who} tries to grapple it: {dice}, and {done:hangs on|finds no hold}",
)
MELEE = BOARDING.rule(
    "house",
    "melee",
    "Boarders act on the turn of the vehicle that they are on, after its defenders. Each attacks "
    "with the weapon that they carry, or unarmed. From outside, they reach those on deck, and in "
    "total cover anyone who has opened a port to shoot or to strike at them.",
    says="Aboard {unit}, {who} {many:attack|attacks} {whom}: {dice}, {hits}",
)
BLOW = MELEE.saying("A hit on {whom}: {dice}{wounds}")
TAKEN = BOARDING.rule(
    "ruling",
    "control",
    "Hijacking only gives entry. A boarder inside takes the vehicle by stepping into the driver's "
    "place once it is empty, which is a move action.",
    says="{unit} is taken: {who} has the helm!",
    counts="loss",
)
YIELDING = BOARDING.rule(
    "house",
    "yielding",
    "When a vehicle is taken, its fighters and characters fight on as boarders. Everyone else works "
    "for whoever has the helm.",
)


def _thrower(piece: Piece, figure: Figure) -> Unit:
    """A boarder's dice are thrown by the boarder's own player."""
    if not figure.seat:
        return piece
    return Unit(id=piece.id, name=f"Aboard {piece.name}", type=figure.type, seat=figure.seat)


def force(
    ctx: Context, options: Options, piece: Piece, figure: Figure, rule: Rule = HIJACK
) -> bool:
    """An unarmed attack on a vehicle's GD, which succeeds if it would wound."""
    fists, kind = options.weapons[UNARMED], options.vehicles[piece.type]
    needs = Needs(options.creatures[figure.type].accuracy, kind.gd, options.six_counts)
    against = body_resistance(options, piece, fists.demolition)._replace(most=1, spill=0)
    damage = damage_of(options, fists, figure)
    done = bool(ctx.merged(attack, _thrower(piece, figure), needs, damage, against).wounds)
    ctx.emit(rule, piece, who=called(options, piece, figure), done=done)
    figure.acted = True
    return done


def _set_upon(
    ctx: Context, options: Options, piece: Piece, gang: Sequence[Figure], foes: Sequence[Figure]
) -> None:
    """Creatures who are alike attack together. Their hits fall on one foe until that one is down."""
    leader, first = gang[0], foes[0]
    weapon, thrower = options.weapons[leader.weapon or UNARMED], _thrower(piece, leader)
    accuracy = options.creatures[leader.type].accuracy + options.cover * (first.hold == "grappling")
    accuracy += options.total_cover * (not _within_reach(options, piece, leader, first))
    needs = Needs(accuracy, options.creatures[first.type].ad, options.six_counts)
    rolls = sixes_first(*ctx.roll(Salvo(len(gang), needs), MELEE, thrower))
    who, whom = (several(options, piece, each) for each in (gang, foes))
    ctx.emit(MELEE, piece, who=who, whom=whom, many=len(gang) > 1, hits=hit_count(len(rolls)))
    for figure in gang:
        figure.acted = True
        figure.port |= first.hold != "inside"
    for roll in rolls:
        for foe in [each for each in foes if fit(options, each)][:1]:
            damage, against = damage_of(options, weapon, leader), figure_resistance(options, foe)
            harm = strike(ctx, thrower, needs, roll, damage, against)
            ctx.emit(BLOW, piece, whom=called(options, piece, foe), wounds=harm.in_words)
            wound_figure(ctx, options, piece, foe, harm.wounds)


def _within_reach(options: Options, piece: Piece, figure: Figure, foe: Figure) -> bool:
    """Whether a creature can strike at another with no port in between."""
    sides = options.vehicles[piece.type].open_to
    return (
        figure.hold == "inside"
        or foe.hold != "inside"
        or any(exposed(options, piece, foe, side) for side in sides)
    )


def _alike(figures: Sequence[Figure]) -> list[list[Figure]]:
    groups: dict[object, list[Figure]] = {}
    for f in figures:
        groups.setdefault((f.type, f.post, f.weapon, f.name, f.hold), []).append(f)
    return list(groups.values())


def repel(ctx: Context, options: Options, piece: Piece) -> None:
    """The defenders attack, those who have got inside first."""
    for gang in _alike(under_arms(options, piece)) if intruders(options, piece) else ():
        if foes := sorted(intruders(options, piece), key=lambda foe: foe.hold != "inside"):
            _set_upon(ctx, options, piece, gang, _alike(foes)[0])


def raid(
    ctx: Context, options: Options, piece: Piece, party: Sequence[Figure], storm: bool
) -> None:
    """Boarders make for the helm if they `storm`, and otherwise attack the defenders."""
    for figure in party:
        if not figure.side or piece.gone or piece.wrecked or not fit(options, figure):
            continue
        if not figure.acted:
            if storm and figure.hold != "inside":
                figure.hold = "inside" if force(ctx, options, piece, figure) else figure.hold
            elif foe := _foe(options, piece, figure, storm):
                _set_upon(ctx, options, piece, [figure], [foe])
        if figure.hold == "inside" and not driver(options, piece):
            _take(ctx, options, piece, figure)


def _foe(options: Options, piece: Piece, figure: Figure, storm: bool) -> Figure | None:
    if storm:
        return driver(options, piece)
    for post in ("fighter", "gunner", "driver", "deckhand"):
        for foe in company(options, piece, post):
            if foe.port or _within_reach(options, piece, figure, foe):
                return foe
    return None


def _take(ctx: Context, options: Options, piece: Piece, captor: Figure) -> None:
    ctx.emit(TAKEN, piece, who=called(options, piece, captor))
    side, seat = captor.side, captor.seat
    for figure in piece.crew:
        if figure.side == side:
            figure.side, figure.seat, figure.hold = "", "", "inside"
        elif (
            not figure.side
            and figure.post != "puller"
            and (figure.post == "fighter" or figure.name)
        ):
            figure.side, figure.seat, figure.post, figure.mount = (
                piece.side,
                piece.seat,
                "fighter",
                0,
            )
    piece.side, piece.seat, piece.orders, captor.post = side, seat, "posts", "driver"
    for mount in piece.mounts:
        mount.guard = None
    reckon(ctx, options, piece)
