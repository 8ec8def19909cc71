"""House: an expedition's prices, prize money, rest and repairs."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.quartermaster import Homecoming, Item, Quartermaster, Remedy
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.steam.model.herds import species_of
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.positions import placement_of
from fullsteam.rulesets.steam.model.scenario import Placement
from fullsteam.rulesets.steam.model.state import Animal, Safari, Vehicle
from fullsteam.rulesets.steam.rules.house import trophies

CHAPTER = Chapter("steam.campaign", "Between games")

PRICES = CHAPTER.rule(
    "house",
    "prices",
    "Vehicles and weapons have prices in guineas, and a turret costs {campaign.turret}. A hunter is "
    "taken on for {campaign.hunter}, which no budget counts.",
    reads=("campaign",),
    words=("budget", "recruit"),
)


def bill(options: Options, placed: Placement) -> Iterator[Item]:
    figures = options.campaign

    def priced(name: str, title: str) -> Item:
        return Item(capitalised(title), figures.prices.get(name, figures.unlisted))

    if machine := options.vehicles.get(placed.type):
        yield priced(placed.type, machine.title)
        if gun := placed.gun or machine.gun:
            yield priced(gun, options.guns[gun].title)
            if machine.turret if placed.turret is None else placed.turret:
                yield Item("Turret", figures.turret)
    elif person := options.hunters.get(placed.type):
        weapon = placed.weapon or person.weapon
        yield priced(weapon, options.weapons[weapon].title)
        yield Item("Signing on", figures.hunter, wages=True)


HOMECOMING = CHAPTER.rule(
    "house",
    "homecoming",
    "Everyone who is left comes home, keeps their scores, and gets back {campaign.rest} Strength. "
    "A vehicle that was not wrecked is brought in with its fault. Each point of the bag sells for "
    "{campaign.trophy} guineas.",
    words=("campaign",),
)


def homecoming(safari: Safari, side: str, party: Collection[str]) -> Homecoming:
    figures, home, spoils, fallen = safari.options.campaign, [], [], []
    for piece in safari.units.values():
        if isinstance(piece, Animal) and piece.gone == trophies.BAGGED:
            species = species_of(safari, piece)
            spoils.append(Item(f"{species.title} trophy", species.trophy * figures.trophy))
        elif piece.id not in party:
            continue
        elif isinstance(piece, Vehicle) and piece.fate == "wrecked":
            fallen.append(f"{piece.name}, wrecked")
        elif piece.gone not in (None, IN_RESERVE):
            fallen.append(f"{piece.name}, {piece.gone}")
        else:
            home.append(_rested(safari.options, placement_of(safari, piece)))
    return Homecoming(muster(safari.options, home), spoils, fallen)


def _rested(options: Options, placed: Placement) -> Placement:
    """A boiler that has cooled no longer leaks or threatens to burst."""
    fault = None if placed.fault in ("safety-valve", "boiler-leak") else placed.fault
    return structs.replace(
        placed,
        wounds=max(0, placed.wounds - options.campaign.rest),
        fault=fault,
        fault_turns=placed.fault_turns if fault else 0,
        repairer=None,
        traverse=0.0,
    )


def muster(options: Options, party: Sequence[Placement]) -> list[Placement]:
    """Those with no place in a vehicle that can travel are given one, while there is room."""
    vehicles = [each for each in party if each.type in options.vehicles]
    crews: dict[str | None, list[Placement]] = {each.id: [] for each in vehicles if not each.fate}
    others = [each for each in party if each.type not in options.vehicles]
    walkers = []
    for hunter in sorted(others, key=lambda each: each.aboard not in crews):
        roomy = [name for name, crew in crews.items() if len(crew) < options.capacity]
        if hunter.aboard in roomy:
            crews[hunter.aboard].append(hunter)
        elif roomy and hunter.type in options.hunters:
            berth = min(roomy, key=lambda name: len(crews[name]))
            crews[berth].append(structs.replace(hunter, aboard=berth, job=None))
        else:
            walkers.append(structs.replace(hunter, aboard=None, job=None))
    return [*vehicles, *(each for crew in crews.values() for each in _posted(crew)), *walkers]


def _posted(crew: list[Placement]) -> list[Placement]:
    """Those with a post keep it. The rest come after them, and so fill any that is vacant."""
    posted = [each for each in crew if each.job not in (None, "passenger")]
    return posted + [structs.replace(each, job=None) for each in crew if each not in posted]


REPAIRS = CHAPTER.rule(
    "house",
    "repairs",
    "In guineas: {campaign.salvage} to dig out or right a vehicle, {campaign.mechanic} to put right "
    "a fault, and {campaign.doctor} for each point of a hunter's Strength.",
)


def remedies(options: Options, placed: Placement) -> Iterator[Remedy]:
    prices, mended = options.campaign, structs.replace
    if placed.fate:
        label = "Dig it out" if placed.fate == "bogged" else "Set it on its tracks again"
        yield Remedy(label, prices.salvage, mended(placed, fate=None))
    if placed.fault:
        yield Remedy(
            "Put right its fault", prices.mechanic, mended(placed, fault=None, fault_turns=0)
        )
    if placed.wounds:
        label = f"Have the doctor restore {placed.wounds} Strength"
        yield Remedy(label, placed.wounds * prices.doctor, mended(placed, wounds=0))


QUARTERMASTER = Quartermaster[Safari](
    coin="guineas",
    yard="Workshop",
    bill=bill,
    homecoming=homecoming,
    remedies=remedies,
    muster=muster,
)
