"""All that a screen is told unasked: its own seat's view, a section at a time, as each changes."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from msgspec import Raw, Struct, json, structs

from fullsteam.engine.deployment import IN_RESERVE, Engagement
from fullsteam.engine.prompts import Answer, Choice
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import GM
from fullsteam.engine.scene import OWN_ART, Scene, marks
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.engine.wording import listed
from fullsteam.play.chat import Said
from fullsteam.play.draft import Deed, Question, Roll
from fullsteam.play.hints import can_be_hinted
from fullsteam.play.journal import Entry, visible
from fullsteam.play.match import Match
from fullsteam.play.remarks import unsealed
from fullsteam.play.story import Action, actions
from fullsteam.printing.art import Livery, liveries, own_artwork
from fullsteam.table.asked import put_to
from fullsteam.table.viewer import Viewer

T = TypeVar("T")

log = logging.getLogger(__name__)


class Drawn(Scene, frozen=True, kw_only=True):
    """A scene, less the arcs of fire, which are bulky and are fetched a unit at a time."""

    turn: int
    marks: dict[str, str]


class Seat(Struct, frozen=True):
    id: str
    side: str
    bot: str | None = None
    dice: bool = False
    friend: str | None = None
    outsider: bool = False


class Intention(Struct, frozen=True):
    """What a crewmate has ordered, in words."""

    seat: str
    text: str


class Size(Struct, frozen=True):
    width: float
    height: float


class Remark(Struct, frozen=True):
    """An undo, a redo or a change of seat, which came after a `step`."""

    step: int
    turn: int
    text: str


class Game(Struct, frozen=True, kw_only=True):
    """What seldom changes. `orders` are the briefing of this screen's side."""

    ruleset: str
    rules: str
    title: str
    briefing: str
    orders: str
    turns: int
    sides: list[Livery]
    seats: list[Seat]
    picture: Size | None
    art: dict[str, str]
    miniatures: bool
    stays_open: bool | None
    master_dice: bool
    bots: list[str]
    hints: bool
    seat: str
    master: bool
    remarks: list[Remark]
    standing: dict[str, str]
    house_rules: list[str]


class WaysBack(Struct, frozen=True):
    """What undo would take back, the turn to whose start it could go, and what redo restores."""

    undo: str
    turn: int
    redo: str


class Status(Struct, frozen=True, kw_only=True):
    """Who is being waited for. The game is `busy` while any seat has a roll or question to answer.

    What this seat has `thrown` meanwhile is not yet in the story, which waits for the others.
    """

    step: int
    moment: int
    retrace: WaysBack | None
    unsealed: str
    paused: bool
    waiting: dict[str, int]
    sealed: dict[str, Answer]
    intentions: list[Intention]
    need: Roll | Question | None
    thrown: list[str]
    busy: bool
    outcome: Outcome | None
    online: list[str]
    claimed: tuple[str, ...]
    reserves: dict[str, str]
    trouble: str
    deadlines: dict[str, float]


class Instalment(Struct, frozen=True):
    """The screen keeps its story up to the step `keep`, and adds these actions."""

    keep: int
    actions: list[Action]


class Talk(Struct, frozen=True):
    """The screen keeps so many lines of its chat, and adds these."""

    keep: int
    lines: list[Said]


def drawn(rules: AnyRuleSet, view: AnyState) -> Drawn:
    return _plain(rules.draw(view), view.turn)


def _plain(scene: Scene, turn: int) -> Drawn:
    tokens = [structs.replace(token, arcs=()) for token in scene.tokens]
    plain = structs.asdict(structs.replace(scene, tokens=tokens))
    return Drawn(**plain, marks=marks(scene.cards), turn=turn)


class Frame:
    """What screens share of a match, worked out once for each change.

    Whatever the rule set fails to give is left blank, and the `fault` kept, so that the game still
    opens and can be undone.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.history: list[tuple[int, list[Entry]]] = []
        self.remarks: dict[int, list[Entry]] = {}
        self.undone: list[Deed] = []
        self.fault = ""
        self._revision = -1
        self._step = 0
        self._scenes: dict[str, bytes] = {}

    def refresh(self) -> None:
        save = self.match.save
        if self._revision != save.revision:
            self._revision = save.revision
            self.remarks, self.undone = save.remarks(), self.match.undone()
        if self._step != save.now.step:
            self._step, self._scenes, self.fault = save.now.step, {}, ""
            while self.history and not save.stands(self.history[-1][0]):
                self.history.pop()
            self.history += save.history(self.history[-1][0] if self.history else 0)

    def attempt(self, ask: Callable[[], T]) -> T | None:
        try:
            return ask()
        except Exception as error:
            if not self.fault:
                log.exception("%s could not be shown", self.match.save.path or "A game")
                self.fault = str(error) or repr(error)
            return None

    def scene(self, seat: str) -> bytes:
        if seat not in self._scenes:
            self._scenes[seat] = self.attempt(lambda: self._draw(seat)) or self._bare_table()
        return self._scenes[seat]

    def _draw(self, seat: str) -> bytes:
        view = self.match.view(seat)
        shared = seat != GM and view is self.match.state
        return self.scene(GM) if shared else json.encode(drawn(self.match.rules, view))

    def _bare_table(self) -> bytes:
        scenario = self.match.state.scenario
        bare = Scene(
            width=scenario.width,
            height=scenario.height,
            measure="in",
            phase="Stopped",
            backdrop="land",
            scores={},
        )
        return json.encode(_plain(bare, self.match.turn))


def _reserves(state: AnyState) -> dict[str, str]:
    """The name of each reinforcement, other than those that will come with another."""
    waiting = {unit.id: unit for unit in state.units.values() if unit.gone == IN_RESERVE}
    return {
        key: u.name for key, u in waiting.items() if u.company == key or u.company not in waiting
    }


def _intentions(match: Match, seat: str) -> list[Intention]:
    told = []
    for order in match.intentions(seat):
        prompt, wanted = order.prompt, order.prompt.input
        if isinstance(wanted, Choice):
            labels = {option.value: option.label for option in wanted.options}
            words = listed([labels.get(pick, pick) for pick in dict.fromkeys(order.picks)])
        else:
            words = match.rules.preview(match.view(seat), prompt, order.answer).note or "As planned"
        told.append(Intention(prompt.seat, f"{prompt.title.split(':')[0].rstrip('?')}: {words}"))
    return told


class Feed:
    """Remembers what one screen has been sent, and tells it only what has changed."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._sent: dict[str, bytes] = {}
        self._step = 0
        self._listened = -1  # How many lines of chat it has been through, and of those how many...
        self._heard = 0  # ...it was sent.

    def update(
        self, frame: Frame, online: Collection[str], trouble: str, deadlines: Mapping[str, float]
    ) -> bytes | None:
        match, seat = frame.match, self.viewer.seat
        own = frame.attempt(lambda: put_to(self.viewer, match)) or []
        sections = {
            "game": json.encode(self._game(frame)),
            "scene": frame.scene(seat),
            "prompts": json.encode(own),
            "status": json.encode(self._status(frame, online, trouble, deadlines)),
        }
        news: dict[str, object] = {
            name: Raw(body) for name, body in sections.items() if self._sent.get(name) != body
        }
        self._sent = sections
        if self._step != match.save.now.step:
            news["story"] = self._story(frame)
        if talk := self._talk(match):
            news["talk"] = talk
        return json.encode(news) if news else None

    def _talk(self, match: Match) -> Talk | None:
        chat = match.save.chat
        if self._listened == len(chat):
            return None
        sides, is_first = match.state.scenario.teams(), self._listened < 0
        lines = [
            s for s in chat[max(0, self._listened) :] if s.is_heard_by(self.viewer.seat, sides)
        ]
        keep = self._heard
        self._listened, self._heard = len(chat), keep + len(lines)
        return Talk(keep, lines) if lines or is_first else None

    def _game(self, frame: Frame) -> Game:
        match = frame.match
        scenario, players, picture = match.state.scenario, match.players, match.save.picture
        seats, outsiders = scenario.seats(), scenario.outsiders()
        side = scenario.teams().get(self.viewer.seat)
        return Game(
            ruleset=match.rules.name,
            rules=match.rules.title,
            title=scenario.title,
            briefing=scenario.briefing,
            orders=scenario.side(side).briefing if side else outsiders.get(self.viewer.seat, ""),
            turns=scenario.turns,
            sides=liveries(scenario),
            seats=[
                Seat(
                    s,
                    seats[s],
                    players.bots.get(s),
                    s in players.real_dice,
                    players.friends.get(s),
                    s in outsiders,
                )
                for s in seats
            ],
            picture=Size(picture.width, picture.height) if picture else None,
            art=self._art(match),
            miniatures=match.state.mapless,
            stays_open=scenario.stays_open if isinstance(scenario, Engagement) else None,
            master_dice=GM in players.real_dice,
            bots=match.rules.bot_names(),
            hints=can_be_hinted(match.rules, match.state),
            seat=self.viewer.seat,
            master=self.viewer.master,
            remarks=[
                Remark(step, line.turn, line.text)
                for step, entries in frame.remarks.items()
                for line in visible(entries, self.viewer.seat)
            ],
            standing=players.standing_in_words(self.viewer.seat),
            house_rules=[trigger.title for trigger in match.state.options.triggers],
        )

    def _art(self, match: Match) -> dict[str, str]:
        """The scenario's own pictures, of those units that this seat knows of."""
        if not (art := own_artwork(match.state.scenario)):
            return art
        used = {OWN_ART + unit.picture for unit in match.view(self.viewer.seat).units.values()}
        return {name: shapes for name, shapes in art.items() if name in used}

    def _status(
        self, frame: Frame, online: Collection[str], trouble: str, deadlines: Mapping[str, float]
    ) -> Status:
        match, seat, master = frame.match, self.viewer.seat, self.viewer.master
        outcome = frame.attempt(lambda: match.outcome)
        needs = frame.attempt(lambda: match.needs) or {}
        waiting = frame.attempt(match.awaited) or []
        sealed = frame.attempt(lambda: match.sealed(seat)) or {}
        trouble = trouble or frame.fault
        need = self._own(needs, online)
        thrown = match.foresight.thrown.get(seat, []) if needs else []
        return Status(
            step=match.save.now.step,
            moment=match.save.now.id if master else 0,
            retrace=self._retrace(frame) if master else None,
            unsealed=unsealed(frame.undone, seat),
            paused=match.players.paused or (match.paused and not waiting and not outcome),
            waiting=Counter(waiting),
            sealed=sealed,
            intentions=frame.attempt(lambda: _intentions(match, seat)) or [],
            need=need and structs.replace(need, story=self.viewer.told(visible(need.story, seat))),
            thrown=[line.text for line in visible(thrown, seat)],
            busy=bool(needs),
            outcome=outcome,
            online=sorted(online),
            claimed=match.players.claimed if master else (),
            reserves=_reserves(match.state) if master else {},
            trouble=trouble and self._trouble(trouble),
            deadlines={seat: at for seat, at in deadlines.items() if seat in waiting},
        )

    def _own(
        self, needs: Mapping[str, Roll | Question], online: Collection[str]
    ) -> Roll | Question | None:
        """A game master throws for whoever has no screen of their own."""
        absent = (need for seat, need in needs.items() if self.viewer.master and seat not in online)
        return needs.get(self.viewer.seat) or next(absent, None)

    def _retrace(self, frame: Frame) -> WaysBack:
        save, can_undo = frame.match.save, frame.match.can_undo
        return WaysBack(
            undo=save.now.draft.deed.words if can_undo else "",
            turn=save.start_of_turn(save.now.id - 1)[0] if can_undo else 0,
            redo=frame.undone[0].words if frame.undone else "",
        )

    def _trouble(self, cause: str) -> str:
        """A fault's own words may name anything, such as a hidden unit."""
        stopped = "The game could not go on"
        return f"{stopped}: {cause}" if self.viewer.master else f"{stopped}."

    def _story(self, frame: Frame) -> Instalment:
        keep = max((step for step, _ in frame.history if step <= self._step), default=0)
        self._step = frame.match.save.now.step
        added = [
            structs.replace(action, events=self.viewer.told(action.events))
            for step, entries in frame.history
            if step > keep
            for action in actions(step, entries, self.viewer.seat)
        ]
        return Instalment(keep, added)
