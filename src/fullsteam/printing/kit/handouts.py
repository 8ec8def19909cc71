"""The pages that each show the table as somebody may know it: everyone, a seat, the game master."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final

from msgspec import Struct, structs

from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.prompts import Answer
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.engine.scene import Card, Token
from fullsteam.engine.state import Unit
from fullsteam.engine.wording import fill, listed
from fullsteam.play.players import seat_name
from fullsteam.printing.kit.maps import Map, map_of
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import Sheet
from fullsteam.printing.kit.views import View

AXES: Final = 8.0  # Room beside a map for the figures along its edge.


class Record(Struct, frozen=True):
    """A unit's card, and where it stands: across, down, heading and height, as they are written.

    A card for what is not yet in the game has no mark.
    """

    card: Card
    mark: str
    art: str
    proportions: tuple[float, float]
    place: tuple[str, ...]


class Handout(Struct, frozen=True):
    """`notes` are lists under their headings. `records` are the units that its reader sets out."""

    title: str
    side: str
    seats: Sequence[str]
    briefing: str
    map: Map
    scores: dict[str, int]
    notes: dict[str, list[str]]
    records: list[Record]
    code: Sequence[str] = ()


class Handouts:
    def __init__(self, position: Position, sheet: Sheet) -> None:
        self._position = position
        self._sheet = sheet
        self._scenario = position.state.scenario
        self.public = View(position, ONLOOKER)
        self.whole = View(position, GM, self.public)

    def cover(self) -> Handout:
        view, sides = self.public, {side.id for side in self._scenario.sides}
        neutral = [card for card in view.cards.values() if card.side not in sides]
        return self._handout(view, self._scenario.title, self._scenario.briefing, neutral)

    def briefings(self, codes: Mapping[str, Sequence[str]]) -> Iterator[Handout]:
        """One for each seat, with its own units and its code."""
        for seat, side_id in self._scenario.seats().items():
            view, side = View(self._position, seat, self.public), self._scenario.side(side_id)
            own = [c for c in (*view.cards.values(), *view.scene.characters) if c.seat == seat]
            # Players' cards are printed together, so a secret one is left to the game master's pages.
            secret = {unit.id for unit in view.reserves} - self.public.cards.keys()
            own = [structs.replace(c, gone=IN_RESERVE) if c.unit in secret else c for c in own]
            title = f"{side.title}: {seat_name(seat)}" if len(side.seats) > 1 else side.title
            if task := self._scenario.outsiders().get(seat):
                handout = self._handout(view, seat_name(seat), task, own, "", [seat])
            else:
                handout = self._handout(view, title, side.briefing, own, side.id, [seat])
            yield structs.replace(handout, code=codes.get(seat, ()))

    def masters(self) -> Handout | None:
        """The whole truth, if that is more than everyone knows."""
        view, need = self.whole, self._position.need
        if view.scene == self.public.scene and not need:
            return None
        secret = [card for unit, card in view.cards.items() if self.public.cards.get(unit) != card]
        words = "This page and any after it hold what the players may not know."
        if need:
            words += f" Play stopped part-way through a step, which begins again here: {need.title}"
        return self._handout(view, "Game master only", words, secret)

    def _handout(
        self,
        view: View,
        title: str,
        briefing: str,
        cards: Sequence[Card],
        side: str = "",
        seats: Sequence[str] = (),
    ) -> Handout:
        listed_below = sum(card.unit in view.marks for card in cards)
        crowded = listed_below > 8 or self._position.saved
        room = self._sheet.across - AXES, self._sheet.height * (0.36 if crowded else 0.44)
        characters = [card for card in view.scene.characters if card.seat in seats]
        notes = {
            "You play": [f"{card.name}: {card.kind}" for card in characters],
            "Objectives": view.paper.objectives.get(side, []),
            "Reinforcements": [_arrival(unit) for unit in view.reserves],
            "Due": [due.text for due in view.scene.due],
            **view.paper.notes,
            **self._orders(view, seats),
        }
        return Handout(
            title,
            side,
            [] if list(seats) == [side] else seats,
            briefing,
            map_of(view.scene, view.marks, self._position.picture, room),
            view.scene.scores if self._position.saved else {},
            {heading: lines for heading, lines in notes.items() if lines},
            [_record(view, card) for card in cards],
        )

    def _orders(self, view: View, seats: Collection[str]) -> dict[str, list[str]]:
        """What these seats have ordered in the step in hand, and what they have yet to."""
        names = {card.unit: card.name for card in view.scene.cards}
        given = [
            f"{names.get(order.prompt.unit, '')}: {order.prompt.title}: {_spelled(order.answer)}"
            for order in self._position.sealed
            if order.prompt.seat in seats
        ]
        wanted: dict[str, list[str]] = {}
        for prompt in self._position.waiting:
            if prompt.seat in seats:
                wanted.setdefault(prompt.title, []).append(view.marks.get(prompt.unit, prompt.seat))
        return {
            "Orders given": given,
            "Orders wanted": [f"{title}: {listed(units)}" for title, units in wanted.items()],
        }


def _arrival(unit: Unit) -> str:
    when = f"on turn {unit.arrives}" if unit.arrives else "when the game master says"
    return f"{unit.name} is set out {when}."


def _spelled(answer: Answer) -> str:
    if isinstance(answer, tuple):
        return " ".join(map(str, answer)) or "stay"
    return fill("{answer}", {"answer": answer})


def _record(view: View, card: Card) -> Record:
    mark, standing = view.marks.get(card.unit, ""), view.tokens.get(card.unit)
    token = standing or view.spares.get(card.unit)
    if token is None:
        return Record(card, mark, "", (1.0, 1.0), ())
    longest = max(token.width, token.length) or 1.0
    proportions = token.width / longest, token.length / longest
    return Record(card, mark, token.art, proportions, _place(view, token) if standing else ())


def _place(view: View, token: Token) -> tuple[str, ...]:
    def measured(length: float) -> str:
        """A game played to scale is set out with a tape measure, so it gets centimetres too."""
        on_table = f" ({length * view.unit / 10:.1f} cm)" if view.scale > 1 else ""
        return f"{round(length, 1):g} {view.scene.measure}{on_table}"

    height = f"{round(token.height, 1):g} {view.scene.measure}" if token.height else ""
    return measured(token.x), measured(token.y), f"{round(token.heading) % 360}°", height
