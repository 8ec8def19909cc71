"""A vehicle's bill; and a voyage's prize money, rest and repairs, which are all ours."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import structs

from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.quartermaster import Homecoming, Item, Quartermaster, Remedy
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import capitalised, counted, times
from fullsteam.rulesets.gempunks.model.forces import as_placed, enlist
from fullsteam.rulesets.gempunks.model.ids import give_ids
from fullsteam.rulesets.gempunks.model.loads import capacity_of, load_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of, is_beast, on_foot
from fullsteam.rulesets.gempunks.model.positions import placement_of
from fullsteam.rulesets.gempunks.model.scenario import Hands, Placement
from fullsteam.rulesets.gempunks.model.state import ESCAPED, FLED, Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import health, victory

CHAPTER = Chapter("gempunks.campaign", "Between games")

GOT_AWAY = (ESCAPED, FLED)
COMES_HOME = (None, IN_RESERVE, *GOT_AWAY)

PRICES = CHAPTER.rule(
    "house",
    "prices",
    "A bill counts the vehicle, its mounted weapons with their fittings, and each weapon in the "
    "hand. A weapon that the author does not price has a house price. Each of a crew signs on for "
    "{campaign.wage} copper a hit point, which no budget counts.",
    reads=("prices",),
    words=("budget", "copper", "shipyard"),
)


def bill(options: Options, placed: Placement) -> Iterator[Item]:
    piece = as_placed(options, placed)
    yield from bill_of(options, piece)
    hardiness = sum(creature_of(options, figure).hp for figure in piece.crew)
    yield Item("Signing on", hardiness * options.campaign.wage, wages=True)


def load(options: Options, placed: Placement) -> tuple[float, float] | None:
    piece = as_placed(options, placed)
    return (
        None if on_foot(options, piece) else (load_of(options, piece), capacity_of(options, piece))
    )


def bill_of(options: Options, piece: Piece) -> Iterator[Item]:
    if kind := options.vehicles.get(piece.type):
        yield Item(capitalised(kind.title), kind.price)
    for mount in piece.mounts:
        for name, count in mount.arms.items():
            yield _weapons(options, name, count, "mounted")
        if mount.weapons > 1:
            fittings = mount.weapons * options.mounts.group_price
            yield Item(f"Fittings for a group of {mount.weapons}", fittings)
    carried = [figure.weapon for figure in piece.crew if figure.weapon and not figure.side]
    for name in dict.fromkeys(carried):
        yield _weapons(options, name, carried.count(name), "in the hand")


def _weapons(options: Options, name: str, count: int, where: str) -> Item:
    weapon = options.weapons[name]
    label = f"{capitalised(times(count, weapon.title))}, {where}"
    if weapon.price is not None:
        return Item(label, count * weapon.price)
    if name in options.prices:
        return Item(f"{label} (house price)", count * options.prices[name])
    return Item(f"{label} (no price)", 0)


HOMECOMING = CHAPTER.rule(
    "house",
    "homecoming",
    "A vehicle that is not lost or taken comes home pumped dry, with its damage. All who are alive "
    "and did not go down with a vehicle return to their posts, and get over "
    "{campaign.rest:wound/wounds}. The party is paid {campaign.bounty} copper for each point that it "
    "scored, and {campaign.prize}% of the price of each vehicle that it took.",
    words=("campaign", "prize"),
)


def homecoming(chase: Chase, side: str, party: Collection[str]) -> Homecoming:
    options, living = chase.options, _living(chase)
    home: list[Placement] = []
    fallen: list[str] = []
    outset = _as_set_out(chase)
    for was in [piece for piece in outset.units.values() if piece.id in party]:
        now = chase.units[was.id]
        people = [was.crew[0]] if on_foot(options, was) else [f for f in was.crew if f.name]
        lost = [f for f in people if f.id not in living]
        fallen += [
            f"{f.name}, lost aboard {was.name}" if f.name else f"{was.name}, lost" for f in lost
        ]
        was.crew = [_rested(options, figure, living) for figure in was.crew]
        if on_foot(options, was):
            home += [] if lost else [placement_of(outset, was, {})]
        elif now.side == side and (now.gone in GOT_AWAY or not now.is_lost) and not now.falling:
            was.wounds, was.parts, was.cargo = now.wounds, now.parts, now.cargo
            was.water, was.lift_lost, was.sinking, was.held_by = 0.0, 0.0, 0, None
            home.append(structs.replace(placement_of(outset, was, {}), speed=None))
        else:
            fallen.append(f"{was.name}, {'taken' if now.side != side else now.gone or 'wrecked'}")
            home += [_ashore(figure) for figure in was.crew if figure.name]
    return Homecoming(muster(options, home), list(_spoils(chase, side)), fallen)


def _as_set_out(chase: Chase) -> Chase:
    """People have the same ids here as they were given when the game began."""
    outset = Chase(options=chase.options, scenario=chase.scenario)
    for placed in chase.scenario.units:
        enlist(outset, placed)
    give_ids(outset)
    return outset


def _living(chase: Chase) -> dict[str, Figure]:
    afloat = [p for p in chase.units.values() if p.gone in COMES_HOME]
    people = [figure for piece in afloat for figure in piece.crew]
    return {f.id: f for f in people if health.condition(chase.options, f) != "dead"}


def _rested(options: Options, figure: Figure, living: Mapping[str, Figure]) -> Figure:
    """One who is lost leaves a place that can be filled."""
    if now := living.get(figure.id):
        return structs.replace(figure, wounds=max(0, now.wounds - options.campaign.rest))
    empty = structs.replace(figure, name="", player="", traits=None)
    return structs.replace(empty, wounds=creature_of(options, empty).hp - options.dead_at)


def _ashore(figure: Figure) -> Placement:
    return Placement(
        type=figure.type,
        id=figure.id,
        name=figure.name,
        seat=figure.player or None,
        weapon=figure.weapon,
        traits=figure.traits,
        wounds=figure.wounds,
        points=0,
    )


def _spoils(chase: Chase, side: str) -> Iterator[Item]:
    options, score = chase.options, victory.scores(chase)[side]
    yield Item(f"Bounty on {counted(score, 'point')}", score * options.campaign.bounty)
    for piece in chase.units.values():
        if piece.side == side != piece.flag and not piece.is_lost and not on_foot(options, piece):
            worth = sum(item.amount for item in bill_of(options, piece))
            yield Item(f"{piece.name}, sold as a prize", worth * options.campaign.prize // 100)


def muster(options: Options, party: Sequence[Placement]) -> list[Placement]:
    """Characters with no vehicle join the first that there is, as fighters."""
    host = next((each for each in party if each.type in options.vehicles), None)
    if host is None:
        return list(party)
    ashore = [each for each in party if each.type in options.creatures and each.name]
    ashore = [each for each in ashore if not is_beast(options, options.creatures[each.type])]
    hands = [
        Hands(
            type=p.type, name=p.name, seat=p.seat, weapon=p.weapon, traits=p.traits, wounds=p.wounds
        )
        for p in ashore
    ]
    manned = structs.replace(host, crew=(*host.crew, *hands))
    return [manned if each is host else each for each in party if each not in ashore]


REPAIRS = CHAPTER.rule(
    "house",
    "repairs",
    "Each wound to a body or a component costs {campaign.shipwright}% of the vehicle's price to "
    "repair. A healer asks {campaign.healer} copper a wound. The dead are replaced at the cost of "
    "signing on.",
)


def remedies(options: Options, placed: Placement) -> Iterator[Remedy]:
    prices, mended = options.campaign, structs.replace
    kind = options.vehicles.get(placed.type)
    if kind is None:
        if placed.wounds:
            label = f"Heal {counted(placed.wounds, 'wound')}"
            yield Remedy(label, placed.wounds * prices.healer, mended(placed, wounds=0))
        return
    a_wound = kind.price * prices.shipwright // 100
    for part in kind.components:
        if wounds := placed.parts.get(part.name):
            wounds = min(wounds, part.hp * part.count) if part.hp else wounds
            others = {name: each for name, each in placed.parts.items() if name != part.name}
            label = f"Repair {counted(wounds, 'wound')} to the {part.title}{'s' * (part.count > 1)}"
            yield Remedy(label, wounds * a_wound, mended(placed, parts=others, careered=False))
    yield from _for_the_crew(options, placed)
    if placed.wounds:
        label = f"Repair {counted(placed.wounds, 'wound')} to the body"
        yield Remedy(label, placed.wounds * a_wound, mended(placed, wounds=0))


def _for_the_crew(options: Options, placed: Placement) -> Iterator[Remedy]:
    kind, prices = options.vehicles[placed.type], options.campaign
    hurt = [hands for hands in placed.crew if hands.wounds]
    dead = [h for h in hurt if h.creature(options, kind).hp - h.wounds <= options.dead_at]
    hurt = [hands for hands in hurt if hands not in dead]

    def made_whole(those: list[Hands]) -> Placement:
        crew = [structs.replace(h, wounds=0) if h in those else h for h in placed.crew]
        return structs.replace(placed, crew=tuple(crew))

    if dead:
        price = sum(h.count * h.creature(options, kind).hp * prices.wage for h in dead)
        yield Remedy(f"Replace {sum(h.count for h in dead)} who are lost", price, made_whole(dead))
    if wounds := sum(hands.count * hands.wounds for hands in hurt):
        label = f"Heal {counted(wounds, 'wound')} among the crew"
        yield Remedy(label, wounds * prices.healer, made_whole(hurt))


QUARTERMASTER = Quartermaster[Chase](
    coin="copper",
    yard="Shipyard",
    beasts="creatures",
    got_away=GOT_AWAY,
    bill=bill,
    load=load,
    homecoming=homecoming,
    remedies=remedies,
    muster=muster,
)
