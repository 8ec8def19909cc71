"""All that a screen is told unasked: its own seat's view, a section at a time, as each changes."""

import logging
from collections import Counter
from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec import Raw, json, structs

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import GM
from fullsteam.engine.scene import Scene, marks
from fullsteam.engine.state import AnyState
from fullsteam.play.draft import Deed
from fullsteam.play.journal import Entry, visible
from fullsteam.play.match import Match
from fullsteam.play.remarks import unsealed
from fullsteam.printing.art import liveries
from fullsteam.table.viewer import Viewer

T = TypeVar("T")

log = logging.getLogger(__name__)


def drawn(rules: AnyRuleSet, view: AnyState) -> dict[str, object]:
    """A view's scene, less the arcs of fire, which are bulky and are fetched a unit at a time."""
    return _plain(rules.scene(view), view.turn)


def _plain(scene: Scene, turn: int) -> dict[str, object]:
    tokens = [structs.replace(token, arcs=()) for token in scene.tokens]
    return structs.asdict(scene) | {"tokens": tokens, "marks": marks(scene.cards), "turn": turn}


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


class Feed:
    """Remembers what one screen has been sent, and tells it only what has changed."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._sent: dict[str, bytes] = {}
        self._step = 0

    def update(self, frame: Frame, online: Collection[str], trouble: str) -> bytes | None:
        match, seat = frame.match, self.viewer.seat
        own = frame.attempt(lambda: self.viewer.prompts(match)) or []
        sections = {
            "game": json.encode(self._game(match) | {"remarks": self._remarks(frame)}),
            "scene": frame.scene(seat),
            "prompts": json.encode([structs.asdict(prompt) | {"id": prompt.id} for prompt in own]),
            "status": json.encode(self._status(frame, online, trouble)),
        }
        news: dict[str, object] = {
            name: Raw(body) for name, body in sections.items() if self._sent.get(name) != body
        }
        self._sent = sections
        if self._step != match.save.now.step:
            news["journal"] = self._journal(frame)
        return json.encode(news) if news else None

    def _game(self, match: Match) -> dict[str, object]:
        scenario, players, picture = match.state.scenario, match.players, match.save.picture
        seats = scenario.seats()
        side = seats.get(self.viewer.seat)
        return {
            "ruleset": match.rules.name,
            "rules": match.rules.title,
            "title": scenario.title,
            "briefing": scenario.briefing,
            "orders": scenario.side(side).briefing if side else "",
            "turns": scenario.turns,
            "sides": liveries(scenario),
            "seats": [
                {
                    "id": s,
                    "side": seats[s],
                    "bot": players.bots.get(s),
                    "dice": s in players.real_dice,
                }
                for s in seats
            ],
            "picture": picture and {"width": picture.width, "height": picture.height},
            "masterDice": GM in players.real_dice,
            "bots": match.rules.bot_names(),
            "seat": self.viewer.seat,
            "master": self.viewer.master,
        }

    def _remarks(self, frame: Frame) -> list[dict[str, object]]:
        return [
            {"step": step, "turn": line.turn, "text": line.text, "kind": "remark"}
            for step, entries in frame.remarks.items()
            for line in visible(entries, self.viewer.seat)
        ]

    def _status(self, frame: Frame, online: Collection[str], trouble: str) -> dict[str, object]:
        match, seat, master = frame.match, self.viewer.seat, self.viewer.master
        need, outcome = match.need, frame.attempt(lambda: match.outcome)
        waiting = [need.seat] if need else [p.seat for p in frame.attempt(match.waiting) or ()]
        sealed = frame.attempt(lambda: match.sealed(seat)) or {}
        trouble = trouble or frame.fault
        shown = None
        if need and self.viewer.speaks_for(need.seat):
            shown = structs.replace(need, story=self._lines(need.story))
        return {
            "step": match.save.now.step,
            "moment": match.save.now.id if master else 0,
            "canUndo": master and match.can_undo,
            "canRedo": master and match.can_redo,
            "retrace": self._retrace(frame) if master else None,
            "unsealed": unsealed(frame.undone, seat),
            "paused": match.players.paused or (match.paused and not waiting and not outcome),
            "waiting": Counter(waiting),
            "sealed": sealed,
            "need": shown,
            "busy": need is not None,
            "outcome": outcome,
            "online": sorted(online),
            "claimed": match.players.claimed if master else (),
            "trouble": trouble and self._trouble(trouble),
        }

    def _retrace(self, frame: Frame) -> dict[str, object]:
        """What undo would take back, the turn to whose start it could go, and what redo restores."""
        save, can_undo = frame.match.save, frame.match.can_undo
        return {
            "undo": save.now.draft.deed.words if can_undo else "",
            "turn": save.start_of_turn(save.now.id - 1)[0] if can_undo else 0,
            "redo": frame.undone[0].words if frame.undone else "",
        }

    def _trouble(self, cause: str) -> str:
        """A fault's own words may name anything, such as a hidden unit."""
        stopped = "The game could not go on"
        return f"{stopped}: {cause}" if self.viewer.master else f"{stopped}."

    def _journal(self, frame: Frame) -> dict[str, object]:
        """The screen keeps its lines up to the step `keep`, and adds these."""
        keep = max((step for step, _ in frame.history if step <= self._step), default=0)
        self._step = frame.match.save.now.step
        lines = [
            {"step": step, **structs.asdict(entry)}
            for step, entries in frame.history
            if step > keep
            for entry in self._lines(entries)
        ]
        return {"keep": keep, "lines": lines}

    def _lines(self, step: list[Entry]) -> list[Entry]:
        return self.viewer.told(visible(step, self.viewer.seat))
