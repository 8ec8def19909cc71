"""Attacking Vehicles, "Passengers", with what the Vehicle List says of who is in the open."""

import re
from collections.abc import Iterator

from msgspec import structs

from fullsteam.engine.errors import Illegal
from fullsteam.engine.quantities import plain
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of, is_fit
from fullsteam.rulesets.gempunks.model.shots import Mark, Shot, View
from fullsteam.rulesets.gempunks.model.stat_blocks import BODY, Face, Weapon
from fullsteam.rulesets.gempunks.model.state import Figure, Piece
from fullsteam.rulesets.gempunks.rules import crew
from fullsteam.rulesets.gempunks.rules.attack_dice import Harm

CHAPTER = Chapter("gempunks", "Attacking passengers")

PASSENGERS = CHAPTER.rule(
    "source",
    "targets.passengers",
    "A shot at a creature inside must first pass through 1 HP of the vehicle. One who opens a port "
    "to shoot may be shot at in total cover instead. Open craft leave their crews exposed from the "
    "listed sides.",
)


def marks(options: Options, target: Piece, view: View) -> Iterator[Mark]:
    """Each group of creatures who are alike: in the open, through the hull, or at a port."""
    squarest = max(view, key=view.__getitem__)
    for key, alike in groups(options, target):
        if not (figures := [figure for figure in alike if is_fit(options, figure)]):
            continue
        first = figures[0]
        role = crew.role(options, target, first)
        title = first.name or (f"{role}s" if len(figures) > 1 else role)
        mark = Mark(key, title, creature_of(options, first).ad, figures=figures)
        if exposed(options, target, first, squarest):
            yield structs.replace(mark, cover="Cover") if first.hold == "grappling" else mark
            continue
        yield mark.through_the_hull()
        if at_ports := [figure for figure in figures if figure.port]:
            yield structs.replace(mark, key=f"{key}-port", figures=at_ports, cover="total cover")


def groups(options: Options, piece: Piece) -> Iterator[tuple[str, list[Figure]]]:
    """The creatures aboard who are alike, by what an order calls them. Those all down come last."""
    found: dict[object, list[Figure]] = {}
    for f in piece.crew:
        found.setdefault((f.name, f.side, f.post, f.type, f.hold, f.traits), []).append(f)
    parts = [part.name for part in options.vehicles[piece.type].components]
    seen = dict.fromkeys([BODY, *parts], 1)
    for alike in sorted(
        found.values(), key=lambda group: not any(is_fit(options, f) for f in group)
    ):
        word = _order_word(alike[0])
        seen[word] = seen.get(word, 0) + 1
        yield word if seen[word] == 1 else f"{word}-{seen[word]}", alike


def _order_word(figure: Figure) -> str:
    """What an order calls a creature: a character's name as one word, or else its post."""
    if figure.name and (words := re.findall(r"[^\W_]+", plain(figure.name))):
        return "-".join(words)
    return "boarder" if figure.side else figure.post


ON_DECK = CHAPTER.rule(
    "ruling",
    "targets.on-deck",
    "Those on deck are exposed unless the side that faces the shooter most squarely is the bottom. "
    "Pullers, and anyone on the outside, are always exposed. A port stays open for a round.",
)


def exposed(options: Options, piece: Piece, figure: Figure, side: Face) -> bool:
    kind = options.vehicles[piece.type]
    if figure.post == "puller" or figure.hold != "inside":
        return True
    return figure.post in kind.on_deck and side in kind.open_to


THROUGH = CHAPTER.rule(
    "house",
    "targets.through",
    "Passing through a hull uses up damage equal to its Toughness less the shot's Demolition; a shot "
    "with less is stopped. One that passes wounds the body once, unless it is Piercing.",
    says="The shot wounds the body of {unit} on its way through",
    kind="hurt",
)


def one_hp_of_hull(options: Options, piece: Piece, weapon: Weapon) -> int:
    """The damage that is used up in passing through 1 HP of a vehicle."""
    return max(0, options.vehicles[piece.type].toughness - weapon.demolition)


def holes_the_hull(shot: Shot, harm: Harm) -> bool:
    return shot.mark.through and harm.passed and not shot.battery.weapon.piercing


OWN_HULL = CHAPTER.rule(
    "ruling",
    "targets.own-hull",
    "Those inside may keep their ports shut, and shoot through 1 HP of their own vehicle. Unless "
    "the weapon is Piercing, each who does so wounds its body once, hit or miss.",
    says="{unit} is wounded by a shot through its own hull",
    kind="hurt",
)


def is_inside(options: Options, piece: Piece, figure: Figure) -> bool:
    """Whether one of a piece's own crew has a hull between them and the world."""
    kind = options.vehicles.get(piece.type)
    return kind is not None and not any(exposed(options, piece, figure, s) for s in kind.open_to)


def bar_to_own_hull(options: Options, shot: Shot) -> Illegal | None:
    piece, battery = shot.shooter, shot.battery
    if shot.through_own_hull and not any(is_inside(options, piece, f) for f in battery.figures):
        return Illegal(f"Nobody fires the {battery.weapon.title} from inside a hull.", OWN_HULL)
    return None
