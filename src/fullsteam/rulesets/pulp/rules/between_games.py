"""A squadron's tour: prices, pay, rest and repairs. All of it is ours."""

from collections.abc import Collection, Iterator

from msgspec import structs

from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.quartermaster import Homecoming, Item, Quartermaster, Remedy
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import counted
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.positions import placement_of
from fullsteam.rulesets.pulp.model.scenario import Placement
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import victory

CHAPTER = Chapter("pulp.campaign", "Between games")

GOT_AWAY = ("withdrawn",)
COMES_HOME = (None, IN_RESERVE, *GOT_AWAY)

PRICES = CHAPTER.rule(
    "house",
    "prices",
    "A unit costs {campaign.price_a_point} supplies for each point that it is worth, however it is "
    "armed.",
    words=("budget", "recruit"),
)


def bill(options: Options, placed: Placement) -> Iterator[Item]:
    kind = options.units[placed.type]
    yield Item(kind.title, kind.points * options.campaign.price_a_point)


HOMECOMING = CHAPTER.rule(
    "house",
    "homecoming",
    "Those who are still flying, or withdrew, come home and are rearmed. A beast gets over "
    "{campaign.rest:wound/wounds}. The squadron draws {campaign.pay_a_point} supplies for each point "
    "that it scored, and {campaign.rescued}% of the price of each unit that it lost.",
    words=("campaign",),
)


def homecoming(sky: Sky, side: str, party: Collection[str]) -> Homecoming:
    figures, score = sky.options.campaign, victory.scores(sky)[side]
    home, spoils, fallen = [], [Item(counted(score, "point"), score * figures.pay_a_point)], []
    for model in sky.units.values():
        if model.id not in party:
            continue
        placed = placement_of(sky, model, model.crew)
        if model.gone in COMES_HOME and not model.captured:
            home.append(_rested(sky.options, placed))
        else:
            fallen.append(f"{model.name}, {_fate(sky, model)}")
            price = sum(item.amount for item in bill(sky.options, placed))
            spoils.append(Item(f"Allowance for {model.name}", price * figures.rescued // 100))
    return Homecoming(home, spoils, fallen)


def _fate(sky: Sky, model: Model) -> str:
    culprit = sky.units.get(model.hurt_by or "")
    return f"{model.gone} by {culprit.name}" if culprit and model.gone else model.gone or "captured"


def _rested(options: Options, placed: Placement) -> Placement:
    rearmed = structs.replace(placed, guns_left=None, bombs_left=None, satchels_left=None)
    wounds = max(0, placed.wounds - options.campaign.rest)
    return structs.replace(
        rearmed, wounds=wounds, aboard=None, errand="fighting", until=0, hurt_by=None
    )


REPAIRS = CHAPTER.rule(
    "house",
    "repairs",
    "In supplies: {campaign.hand} to replace a pilot or one of a crew, {campaign.vet} for a beast's "
    "wound, {campaign.patch} for a point of damage, and {campaign.surgeon} for a figure's wound.",
)


def remedies(options: Options, placed: Placement) -> Iterator[Remedy]:
    prices, mended = options.campaign, structs.replace
    if placed.dead:
        label = f"Replace {placed.dead} of its crew"
        yield Remedy(label, placed.dead * prices.hand, mended(placed, dead=0))
    if placed.wounds:
        label = f"Have the vet see to {counted(placed.wounds, 'wound')}"
        yield Remedy(label, placed.wounds * prices.vet, mended(placed, wounds=0))
    if placed.damage:
        label = f"Patch {counted(placed.damage, 'point')} of damage"
        yield Remedy(label, placed.damage * prices.patch, mended(placed, damage=0))
    if wounds := sum(placed.hurt):
        label = f"Have the surgeon see to {counted(wounds, 'wound')}"
        yield Remedy(label, wounds * prices.surgeon, mended(placed, hurt=()))


QUARTERMASTER = Quartermaster[Sky](
    coin="supplies",
    yard="Hangar",
    got_away=GOT_AWAY,
    bill=bill,
    homecoming=homecoming,
    remedies=remedies,
)
