"""A game as a story: its actions, each with a headline and the events that make it up."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final, Literal

from msgspec import Struct

from fullsteam.engine.house_rules import USER
from fullsteam.engine.rules import EventKind
from fullsteam.engine.wording import capitalised, sentence
from fullsteam.play.journal import Entry, visible

Weight = Literal["routine", "fruitless", "notable", "decisive"]

MOST_SENTENCES: Final = 4
_NEWS: Final[set[EventKind]] = {"hurt", "fault", "mended", "spotted", "edited", "scored", "lost"}


class Action(Struct, frozen=True):
    """One move, attack or melee and all that it caused, as one seat may know it.

    The `headline` is empty if it all goes without saying. `chief` is the event that it tells of.
    """

    step: int
    turn: int
    headline: str
    weight: Weight
    chief: int
    events: list[Entry]

    @property
    def mattered(self) -> bool:
        return self.weight in ("notable", "decisive")


def actions(step: int, entries: Iterable[Entry], seat: str) -> list[Action]:
    """The actions of one step."""
    known = [e for e in visible(entries, seat, wordless=True) if e.kind != "turn-ended"]
    return [_told(step, list(run)) for _, run in groupby(known, lambda event: event.action)]


def headlines(story: Iterable[Action]) -> list[Entry]:
    """The actions that mattered, as the lines of a journal."""
    lines = []
    for number, action in enumerate((each for each in story if each.mattered), 1):
        chief = action.events[action.chief]
        cited = chief.rule, chief.origin, chief.changed, chief.unit, chief.target
        lines.append(Entry(action.turn, action.headline, *cited, kind=chief.kind, action=number))
    return lines


def _told(step: int, events: list[Entry]) -> Action:
    attacks = [event for event in events if event.kind == "attacked"]
    news = [event for event in events if _is_news(event)]
    weight: Weight
    if news:
        chief, said = _upshot(news, attacks)
        weight = "decisive" if chief.kind in ("lost", "scored") else "notable"
    elif attacks:
        chief, weight = attacks[0], "fruitless"
        missed = all(attack.figures.get("hits") == 0 for attack in attacks)
        said = [f"{_gist(chief)}, {'and misses' if missed else 'to no effect'}"]
    else:
        chief, weight = next((event for event in events if event.text), events[0]), "routine"
        said = [_gist(chief)]
    distinct = list(dict.fromkeys(filter(None, said)))
    del distinct[MOST_SENTENCES - 1 : -1]  # The last is how it all came out.
    headline = " ".join(sentence(capitalised(words)) for words in distinct)
    return Action(step, chief.turn, headline, weight, events.index(chief), events)


def _is_news(event: Entry) -> bool:
    if event.kind == "attacked":
        return False
    return bool(event.feat or event.headline or (event.text and event.kind in _NEWS))


def _upshot(news: Sequence[Entry], attacks: Sequence[Entry]) -> tuple[Entry, list[str]]:
    """The first loss, or else the last thing that an attacker did; its cause; and what followed."""
    losses = [event for event in news if event.kind == "lost"]
    feats = [event for event in news if event.feat]
    worded = [event for event in feats if event.text]
    chief = (losses[:1] or worded[-1:] or feats[-1:] or news)[0]
    if chief.feat:
        cause = []
    elif attacks:
        cause = [_gist(attacks[0])]
    else:
        cause = [_gist(news[0])]
    sequels = [
        e
        for e in news
        if e.kind in ("lost", "scored") or e.origin == USER or not (attacks or losses)
    ]
    return chief, [*cause, chief.feat or _gist(chief), *(_gist(e) for e in sequels if e != chief)]


def _gist(event: Entry) -> str:
    """An event's headline, or else its line as far as the dice."""
    if event.headline:
        return event.headline
    if event.rolls:
        return event.text.partition(event.rolls[0].text)[0].rstrip(" :(,")
    return event.text.removesuffix(".")
