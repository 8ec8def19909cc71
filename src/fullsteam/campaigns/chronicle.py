"""A campaign as people read it: the story so far, the roll of honour, and the party in camp."""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from fullsteam.campaigns.book import Camp, Leg, Planned
from fullsteam.campaigns.camp import offers
from fullsteam.campaigns.campaign import Campaign
from fullsteam.campaigns.casting import parade
from fullsteam.engine.errors import BadInput
from fullsteam.engine.quartermaster import Item
from fullsteam.engine.scene import Card, Token
from fullsteam.printing.art import own_artwork


class Episode(Struct, frozen=True, kw_only=True):
    """One game, and the `dealings` in camp after it. It has no `verdict` until it ends."""

    title: str
    story: str
    save: str
    verdict: str = ""
    reason: str = ""
    highlights: list[str] = []
    spoils: list[Item] = []
    fallen: list[str] = []
    dealings: list[Item] = []
    warning: str = ""


class Ware(Struct, frozen=True):
    number: int
    unit: int | None
    name: str
    label: str
    price: int


class Coming(Struct, frozen=True):
    title: str
    story: str
    prize: int
    surprise: bool
    by_hand: bool


class Chronicle(Struct, frozen=True, kw_only=True):
    """`playing` names the save of a game that has yet to end. `undo` is what can be taken back."""

    ruleset: str
    title: str
    briefing: str
    revision: int
    coin: str
    purse: int
    party: list[Card]
    tokens: list[Token]
    art: dict[str, str]
    offers: list[Ware]
    dealings: list[Item]
    episodes: list[Episode]
    playing: str
    seats: int
    alone: bool
    miniatures: bool
    coming: Coming | None
    ending: str
    undo: str
    victories: list[tuple[str, int]]
    trouble: str


def chronicle(campaign: Campaign) -> Chronicle:
    book, camps, playing = campaign.book, campaign.camps, campaign.playing
    party, planned = parade(book, camps[-1].party), None if playing else campaign.next_game
    results = [leg.result for leg in book.legs if leg.result and leg.result.stands]
    ended = results and book.games and not (planned or playing)
    listed = [] if playing else offers(campaign)
    last_time = campaign.last_time()
    return Chronicle(
        ruleset=book.ruleset,
        title=book.title,
        briefing=book.briefing,
        revision=book.revision,
        coin=campaign.quartermaster.coin,
        purse=camps[-1].purse,
        party=party.cards,
        tokens=party.scene.tokens,
        art=own_artwork(party.game.scenario),
        offers=[Ware(n, o.unit, o.name, o.label, o.price) for n, o in enumerate(listed, 1)],
        dealings=_dealings(book.outset),
        episodes=[_episode(campaign, leg) for leg in book.legs],
        playing=playing.save if playing else "",
        seats=len(book.seats),
        alone=last_time.alone,
        miniatures=last_time.miniatures,
        coming=_coming(planned) if planned else None,
        ending=(
            book.endings.get("won" if results[-1].won else "lost")
            or "The last game has been played."
        )
        if ended
        else "",
        undo=f"the start of {playing.title}"
        if playing
        else camps[-1].note
        if len(camps) > 1
        else "",
        victories=sum(
            (Counter(result.victories) for result in results), Counter[str]()
        ).most_common(),
        trouble=campaign.trouble,
    )


def progress(campaign: Campaign) -> str:
    """How it stands, in a line."""
    number = len(campaign.book.legs)
    if leg := campaign.playing:
        return f"Game {number} is being played: {leg.title}"
    wins = sum(leg.result.won for leg in campaign.book.legs if leg.result)
    if planned := campaign.next_game:
        return f"Game {number + 1} is next: {planned.title}"
    return f"{wins} won of {number} played"


def _coming(game: Planned) -> Coming:
    return Coming(game.title, game.story, game.prize, bool(game.surprise), by_hand=not game.id)


def _dealings(camps: list[Camp]) -> list[Item]:
    return [Item(now.note, now.purse - was.purse) for was, now in pairwise(camps)]


def _episode(campaign: Campaign, leg: Leg) -> Episode:
    result = leg.result
    if result is None or not result.stands:
        undone = "Its ending has been undone, and no longer counts." if result else ""
        return Episode(title=leg.title, story=leg.planned.story, save=leg.save, warning=undone)
    return Episode(
        title=leg.title,
        story=leg.planned.story,
        save=leg.save,
        verdict="won" if result.won else "not won",
        reason=result.reason,
        highlights=result.highlights,
        spoils=result.spoils,
        fallen=result.fallen,
        dealings=_dealings(result.camps),
        warning=result.camps[0].note or _changed_since(campaign, leg, result.step),
    )


def _changed_since(campaign: Campaign, leg: Leg, step: int) -> str:
    """Only the game before the latest is looked at, since that can still be gone back to."""
    if campaign.book.legs[-2:-1] != [leg]:
        return ""
    try:
        with campaign.match_of(leg) as match:
            same = match.save.now.step == step
    except BadInput:
        return ""
    return (
        ""
        if same
        else "Its ending was changed after the next game began. "
        "This result stands, unless that game is taken back."
    )
