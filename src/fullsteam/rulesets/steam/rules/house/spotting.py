"""House: line of sight, and finding the animals that lie along it."""

from itertools import product
from math import ceil
from string import ascii_uppercase
from typing import Final, NamedTuple

from fullsteam.engine.conditions import adjustments
from fullsteam.engine.context import SECRET, Context, SeenBy
from fullsteam.engine.geometry import Point, within
from fullsteam.engine.modifiers import Modifiers, itemised, total
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import Box
from fullsteam.engine.throws import D100, Under
from fullsteam.rulesets.steam.model.courses import compass
from fullsteam.rulesets.steam.model.crowds import Crowd
from fullsteam.rulesets.steam.model.herds import in_herds, species_of
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.party import crew_of, on_foot
from fullsteam.rulesets.steam.model.secrets import reveal
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between, radius_of
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.crew_and_armament import looks_out_on, restricted_view
from fullsteam.rulesets.steam.rules.house.hunters import score

CHAPTER = Chapter("steam.spotting", "Spotting")

SIGHT = CHAPTER.rule(
    "house",
    "line-of-sight",
    "Sight runs from centre to centre. A hill or steep slope blocks it, unless one end is on that "
    'rise; so does more than {sight.through.scrub:g}" of scrub, {sight.through.forest:g}" of forest or '
    '{sight.through.jungle:g}" of jungle, or a like mixture. Distances are between bases.',
    reads=("sight",),
    words=("cover", "los"),
)


def screened_by(safari: Safari, viewer: Point, seen: Point) -> str | None:
    """The name of whatever blocks a line of sight."""
    return safari.scenario.ground.screen(viewer, seen, safari.lanes, safari.options.sight.through)


def in_cover(safari: Safari, piece: Piece) -> bool:
    return safari.scenario.ground.in_cover((piece.x, piece.y), safari.lanes)


SPOT = CHAPTER.rule(
    "house",
    "spot",
    'Each turn, for each hidden herd within {sight.limit:g}", the best-placed hunter with a line of '
    "sight tests Awareness in secret, adding the animal's size, {sight.at_far:+} beyond "
    '{sight.far:g}" and {sight.in_cover:+} if it is in vegetation. Success reveals the whole herd for '
    "good.",
    says="{unit} {seen:makes out|fails to notice} {animal}: {dice} ({reasons})",
    reads=("sight", "spotting_aboard"),
    words=("stealth", "sneak", "hide", "hidden", "ambush"),
)
SIGHTING = SPOT.saying('{unit} spots {herd}, {gap}" to the {direction}', kind="spotted")


class Look(NamedTuple):
    """A hunter's chance to see an animal, from a `stand`: their own feet, or a vehicle."""

    hunter: Hunter
    stand: Piece
    animal: Animal
    modifiers: Modifiers


def difficulties(
    options: Options, animal: Animal, gap: float, *, cover: bool, aboard: bool
) -> Modifiers:
    sight = options.sight
    return {
        "size": options.species[animal.type].size,
        "far off": 0 if within(gap, sight.far) else sight.at_far,
        "in cover": sight.in_cover if cover else 0,
        **restricted_view(options, aboard),
    }


def spot(ctx: Context, options: Options, look: Look, seen_by: SeenBy = None) -> bool:
    hunter, _, animal, modifiers = look
    awareness = score(ctx, options, hunter, "awareness")
    modifiers = modifiers | adjustments(options, hunter, "awareness")
    # A secret roll is the animal's own, so that looking for one herd never shifts another's luck.
    thrower = hunter if seen_by is None else animal
    seen = ctx.roll(Under(D100, awareness + total(modifiers)), SPOT, thrower, seen_by)
    reasons = itemised(modifiers, f"Awareness {awareness}")
    ctx.emit(SPOT, hunter, seen_by, animal=animal, seen=seen, reasons=reasons)
    return seen


def look_about(safari: Safari, ctx: Context) -> None:
    herds = in_herds([animal for animal in every(safari, Animal) if not animal.spotted])
    if not herds:
        return
    lookouts = {stand.id: (hunter, stand) for hunter, stand in _lookouts(safari)}
    stands, sight = Crowd(safari, [stand for _, stand in lookouts.values()]), safari.options.sight
    for herd in herds:
        ctx.begin_action()
        spread = max(
            [gap_between(safari, herd[0], each) + 2 * radius_of(safari, each) for each in herd]
        )
        near = stands.about(herd[0], spread + max(sight.limit, sight.obvious))
        _look_for(safari, ctx, herd, [lookouts[stand.id] for stand in near])


def _lookouts(safari: Safari) -> list[tuple[Hunter, Piece]]:
    """Everyone on foot and the sharpest eyes in each vehicle, each with where they look from."""
    lookouts: list[tuple[Hunter, Piece]] = [(hunter, hunter) for hunter in on_foot(safari)]
    for vehicle in every(safari, Vehicle):
        if free := [hunter for hunter in crew_of(safari, vehicle) if hunter.id != vehicle.repairer]:
            lookouts.append((max(free, key=lambda hunter: hunter.awareness or 0), vehicle))
    return lookouts


def _look_for(
    safari: Safari, ctx: Context, herd: list[Animal], lookouts: list[tuple[Hunter, Piece]]
) -> None:
    options = safari.options
    looks = []
    for (hunter, stand), animal in product(lookouts, herd):
        if isinstance(stand, Vehicle) and not looks_out_on(safari, stand, animal):
            continue
        gap = gap_between(safari, stand, animal)
        if is_obvious(options, gap):
            blunder_into(safari, ctx, animal)
            return
        if within(gap, options.sight.limit):
            cover, aboard = in_cover(safari, animal), stand is not hunter
            modifiers = difficulties(options, animal, gap, cover=cover, aboard=aboard)
            looks.append(Look(hunter, stand, animal, modifiers))
    looks.sort(key=lambda look: -(look.hunter.awareness or 0) - total(look.modifiers))
    best = next(
        (each for each in looks if not screened_by(safari, each.stand.at, each.animal.at)), None
    )
    if best and spot(ctx, options, best, SECRET):
        hunter, stand, animal, _ = best
        found = _in_words(safari, reveal(safari, animal))
        away, way = round(gap_between(safari, stand, animal)), compass(stand.bearing_to(animal))
        ctx.emit(SIGHTING, hunter, target=animal, herd=found, gap=away, direction=way)


OBVIOUS = CHAPTER.rule(
    "house",
    "obvious",
    'No roll is needed within {sight.obvious:g}", or for animals that attack, stampede or are run into.',
    says="Look out: {herd} at {x:.0f}, {y:.0f}!",
    reads=("sight",),
    kind="spotted",
    headline="Look out: {herd}!",
)
PLAIN = OBVIOUS.saying("{target} is too close to miss", kind="spotted")


SQUARES = CHAPTER.rule(
    "house",
    "squares",
    "With miniatures, hidden herds stay on the referee's own map. For spotting them, and for what "
    "they do, each of the party is taken to be in the middle of the square that its player names.",
)


MOST_COLUMNS: Final = 8


def square_size(safari: Safari) -> float:
    longest = max(safari.scenario.width, safari.scenario.height)
    return max(safari.options.sight.far / 2, float(ceil(longest / MOST_COLUMNS)))


def squares(safari: Safari) -> dict[str, Box]:
    """From A1 at the top left, row by row."""
    width, height, size = safari.scenario.width, safari.scenario.height, square_size(safari)
    return {
        f"{ascii_uppercase[column]}{row + 1}": Box(
            column * size,
            row * size,
            min(width, (column + 1) * size),
            min(height, (row + 1) * size),
        )
        for row in range(ceil(height / size))
        for column in range(ceil(width / size))
    }


def is_obvious(options: Options, gap: float) -> bool:
    return within(gap, options.sight.obvious)


def blunder_into(safari: Safari, ctx: Context, animal: Animal) -> None:
    """Reveal a herd with no roll, if it is hidden."""
    if not animal.spotted:
        herd = _in_words(safari, reveal(safari, animal))
        ctx.emit(OBVIOUS, target=animal, herd=herd, x=animal.x, y=animal.y)


def _in_words(safari: Safari, herd: list[Animal]) -> str:
    """A herd, as it is first announced."""
    title, leader = species_of(safari, herd[0]).title, herd[0].name
    if leader == title:
        return f"{len(herd)} {title}" if len(herd) > 1 else f"a lone {title}"
    return f"{leader} and {len(herd) - 1} more {title}" if len(herd) > 1 else leader
