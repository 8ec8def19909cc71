"""Line of sight, and finding the animals that lie along it."""

from fullsteam.engine.context import SECRET, Context, SeenBy
from fullsteam.engine.geometry import within
from fullsteam.engine.modifiers import Modifiers, itemised, total
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D100, Under
from fullsteam.rulesets.steam.courses import compass
from fullsteam.rulesets.steam.forces import score
from fullsteam.rulesets.steam.options import Options
from fullsteam.rulesets.steam.secrets import counted, reveal
from fullsteam.rulesets.steam.state import Animal, Hunter, Piece, Safari, Vehicle, in_herds

SPOTTING = Chapter("steam.spotting", "Spotting")
SIGHT = SPOTTING.rule(
    "house",
    "line-of-sight",
    "Sight runs from centre to centre. A hill or steep slope blocks it, unless one end is on that "
    'rise; so does more than {sight.through.scrub:g}" of scrub, {sight.through.forest:g}" of forest or '
    '{sight.through.jungle:g}" of jungle, or a like mixture. Distances are between bases.',
    reads=("sight",),
)
SPOT = SPOTTING.rule(
    "house",
    "spot",
    'Each turn, for each hidden herd within {sight.limit:g}", the best-placed hunter with a line of '
    "sight tests Awareness in secret, adding the animal's size, {sight.at_far:+} beyond "
    '{sight.far:g}" and {sight.in_cover:+} if it is in vegetation. Success reveals the whole herd for '
    "good.",
    says="{unit} {seen:makes out|fails to notice} {animal}: {dice} ({reasons})",
    reads=("sight", "spotting_aboard"),
)
SIGHTING = SPOT.saying('{unit} spots {herd}, {gap}" to the {direction}')
OBVIOUS = SPOTTING.rule(
    "house",
    "obvious",
    'No roll is needed within {sight.obvious:g}", or for animals that attack, stampede or are run into.',
    says="Look out: {herd} at {x:.0f}, {y:.0f}!",
    reads=("sight",),
)
PLAIN = OBVIOUS.saying("{unit} is too close to miss")
FROM_INSIDE = SPOTTING.rule(
    "source",
    "from-inside",
    "Spotting from inside a vehicle is at {spotting_aboard:+}%.",
    reads=("spotting_aboard",),
)
POINTS = SPOTTING.rule(
    "ruling",
    "percentage-points",
    "The penalty comes off the score needed, in percentage points, and is all that the narrow view "
    "costs in spotting: a port's arc limits only shots.",
)


def screened_by(safari: Safari, viewer: Piece, seen: Piece) -> str | None:
    """The name of whatever blocks a line of sight."""
    through = safari.options.sight.through
    patch = safari.scenario.ground.screen(viewer.at, seen.at, safari.lanes, through)
    return patch.title if patch else None


def in_cover(safari: Safari, piece: Piece) -> bool:
    return safari.scenario.ground.in_cover(piece.at, safari.lanes)


def is_obvious(options: Options, gap: float) -> bool:
    return within(gap, options.sight.obvious)


def difficulties(
    options: Options, animal: Animal, gap: float, *, cover: bool, aboard: bool
) -> Modifiers:
    sight = options.sight
    return {
        "size": options.species[animal.type].size,
        "far off": sight.at_far * (not within(gap, sight.far)),
        "in cover": sight.in_cover * cover,
        "from inside": options.spotting_aboard * aboard,
    }


def spot(
    ctx: Context,
    options: Options,
    hunter: Hunter,
    animal: Animal,
    modifiers: Modifiers,
    seen_by: SeenBy = None,
) -> bool:
    awareness = score(ctx, options, hunter, "awareness")
    # A secret roll is the animal's own, so that looking for one herd never shifts another's luck.
    thrower = hunter if seen_by is None else animal
    seen = ctx.roll(Under(D100, awareness + total(modifiers)), SPOT, thrower, seen_by)
    reasons = itemised(modifiers, f"Awareness {awareness}")
    ctx.emit(SPOT, hunter, seen_by, animal=animal, seen=seen, reasons=reasons)
    return seen


def look_about(safari: Safari, ctx: Context) -> None:
    herds = in_herds([animal for animal in safari.every(Animal) if not animal.spotted])
    lookouts = _lookouts(safari) if herds else []
    for herd in herds:
        _look_for(safari, ctx, herd, lookouts)


def _lookouts(safari: Safari) -> list[tuple[Hunter, Piece]]:
    """Everyone on foot and the sharpest eyes in each vehicle, each with where they look from."""
    lookouts: list[tuple[Hunter, Piece]] = [(hunter, hunter) for hunter in safari.on_foot()]
    for vehicle in safari.every(Vehicle):
        if free := [hunter for hunter in safari.crew(vehicle) if hunter.id != vehicle.repairer]:
            lookouts.append((max(free, key=lambda hunter: hunter.awareness or 0), vehicle))
    return lookouts


def _look_for(
    safari: Safari, ctx: Context, herd: list[Animal], lookouts: list[tuple[Hunter, Piece]]
) -> None:
    options, chances = safari.options, []
    for hunter, stand in lookouts:
        for animal in herd:
            gap = safari.gap(stand, animal)
            if is_obvious(options, gap):
                blunder_into(safari, ctx, animal)
                return
            if within(gap, options.sight.limit):
                cover, aboard = in_cover(safari, animal), stand is not hunter
                modifiers = difficulties(options, animal, gap, cover=cover, aboard=aboard)
                chances.append((hunter, stand, animal, modifiers))
    chances.sort(key=lambda chance: -(chance[0].awareness or 0) - total(chance[3]))
    for hunter, stand, animal, modifiers in chances:
        if not screened_by(safari, stand, animal):
            if spot(ctx, options, hunter, animal, modifiers, SECRET):
                gap, way = round(safari.gap(stand, animal)), compass(stand.bearing_to(animal))
                ctx.emit(
                    SIGHTING,
                    hunter,
                    herd=counted(safari, reveal(safari, animal)),
                    gap=gap,
                    direction=way,
                )
            return


def blunder_into(safari: Safari, ctx: Context, animal: Animal) -> None:
    """Reveal a herd with no roll, if it is hidden."""
    if not animal.spotted:
        herd = counted(safari, reveal(safari, animal))
        ctx.emit(OBVIOUS, animal, herd=herd, x=animal.x, y=animal.y)
