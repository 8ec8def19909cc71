"""What a party can do between games: mend, recruit, refit and dismiss."""

from typing import Any

from msgspec import Struct, structs

from fullsteam.campaigns.book import Content
from fullsteam.campaigns.campaign import Campaign, NobodyLeft
from fullsteam.campaigns.casting import parade, with_ids
from fullsteam.engine.errors import BadInput
from fullsteam.files.budgets import bill_for
from fullsteam.files.fields import describe
from fullsteam.files.options import overlaid, stock_options
from fullsteam.files.parades import Parade, seats_in
from fullsteam.files.values import as_written


class Offer(Struct, frozen=True):
    """A remedy for the party's `unit` with this index; or, with none, a recruit."""

    unit: int | None
    name: str
    label: str
    price: int
    placed: Content


def price_of(drawn_up: Parade, placed: Any) -> int:
    game = drawn_up.game
    return sum(item.amount for item in bill_for(game.rules, game.options, placed, wages=True))


def offers(campaign: Campaign) -> list[Offer]:
    """The most pressing for each unit first, and recruits last."""
    book = campaign.book
    party, recruits = parade(book, campaign.camps[-1].party), parade(book, book.recruits)
    found = [
        Offer(index, card.name, remedy.label, remedy.price, as_written(remedy.after))
        for index, (card, placed) in enumerate(zip(party.cards, party.placements, strict=True))
        for remedy in campaign.quartermaster.remedies(party.game.options, placed)
    ]
    known = _names_so_far(campaign)
    fresh = next((name for name in book.names if name not in known), "")
    for card, placed in zip(recruits.cards, recruits.placements, strict=True):
        if placed.name not in known:  # One with a name of its own is one of a kind.
            name = placed.name or fresh
            label = f"Take on {name} ({card.kind})" if name else f"Take on a new {card.kind}"
            named = as_written(structs.replace(placed, name=name))
            found.append(Offer(None, name or card.kind, label, price_of(recruits, placed), named))
    return found


def _names_so_far(campaign: Campaign) -> set[str]:
    units = [unit for camp in campaign.every_camp() for unit in camp.party]
    return {each["name"] for unit in units for each in (unit, *_entries(unit)) if "name" in each}


def _entries(unit: Content) -> list[Content]:
    """Those of a unit's lists, such as its crew."""
    lists = [value for value in unit.values() if isinstance(value, list)]
    return [entry for entries in lists for entry in entries if isinstance(entry, dict)]


def buy(campaign: Campaign, number: int) -> None:
    """Take one of the offers, counting from 1."""
    listed, party = offers(campaign), list(campaign.camps[-1].party)
    if not 1 <= number <= len(listed):
        raise BadInput(f"There is no offer {number}: there are {len(listed)}.")
    offer = listed[number - 1]
    if offer.unit is None:
        campaign.encamp(with_ids([*party, offer.placed]), offer.price, offer.label)
    else:
        party[offer.unit] = offer.placed
        campaign.encamp(party, offer.price, f"{offer.name}: {offer.label}")


def refit(campaign: Campaign, index: int | None, design: Content) -> None:
    """Put a design in a unit's place, for what more it costs; or, with no index, add it."""
    campaign.refuse_if_playing()
    book, party = campaign.book, list(campaign.camps[-1].party)
    paid = (
        0
        if index is None
        else price_of(was := parade(book, party), was.placements[_known(party, index)])
    )
    book.options = overlaid(book.options, design.get("options", {}))
    book.pictures = book.pictures | design.get("pictures", {})
    unit = design["units"][0]
    book.seats = tuple(dict.fromkeys([*book.seats, *seats_in(unit)]))
    if index is None:
        party.append({key: value for key, value in unit.items() if key != "id"})
    else:
        party[index] = unit | {
            key: party[index][key] for key in _ties(campaign) if key in party[index]
        }
    drawn_up, at = parade(book, party), -1 if index is None else index
    cost = max(0, price_of(drawn_up, drawn_up.placements[at]) - paid)
    note = f"{'Take on' if index is None else 'Refit'} {drawn_up.cards[at].name}"
    campaign.encamp(with_ids(list(map(as_written, drawn_up.placements))), cost, note)


def as_design(campaign: Campaign, index: int) -> Content:
    """One of the party, apart from any other that it is aboard."""
    book, party = campaign.book, campaign.camps[-1].party
    unit = party[_known(party, index)]
    ties = _ties(campaign)
    alone = {key: value for key, value in unit.items() if key not in ties}
    return {
        "ruleset": book.ruleset,
        "options": book.options,
        "pictures": book.pictures,
        "units": [alone],
    }


def _ties(campaign: Campaign) -> list[str]:
    fields = describe(campaign.rules.placement, stock_options(campaign.rules))
    return ["id", *(field.name for field in fields if field.form == "unit")]


def dismiss(campaign: Campaign, index: int) -> None:
    party = campaign.camps[-1].party
    drawn_up = parade(campaign.book, party)
    left = [
        each for number, each in enumerate(drawn_up.placements) if number != _known(party, index)
    ]
    mustered = campaign.quartermaster.muster(drawn_up.game.options, left)
    campaign.encamp(
        list(map(as_written, mustered)), 0, f"{drawn_up.cards[index].name} leaves the party"
    )


def set_purse(campaign: Campaign, amount: int) -> None:
    camp = campaign.camps[-1]
    campaign.encamp(camp.party, camp.purse - amount, "The game master changes the purse")


def spend_as_a_bot(campaign: Campaign) -> None:
    """Make good the party's losses and then its hurts, while the money lasts."""
    strength = len(campaign.book.outset[-1].party)
    while True:
        camp = campaign.camps[-1]
        short = len(camp.party) < strength
        wanted = [
            (offer.unit is not None, number)
            for number, offer in enumerate(offers(campaign), 1)
            if offer.price <= camp.purse and (short or offer.unit is not None)
        ]
        if not wanted:
            return
        buy(campaign, min(wanted)[1])


def play_out(campaign: Campaign) -> Campaign:
    """Have bots spend the purse and play every seat, until no game or nobody is left."""
    while True:
        if not campaign.playing:
            if not campaign.next_game:
                return campaign
            spend_as_a_bot(campaign)
        try:
            leg = campaign.playing or campaign.start_next()
        except NobodyLeft:
            return campaign
        with campaign.match_of(leg) as match:
            match.seat({"all": None})
            match.advance()
            if not match.outcome:
                raise BadInput(f"{match.save.path}: bots cannot finish it: it waits for a person.")
        campaign = Campaign.open(campaign.path)


def _known(party: list[Content], index: int) -> int:
    if not 0 <= index < len(party):
        raise BadInput(f"The party has no unit {index + 1}.")
    return index
