"""The one filter between a match and a screen. All that a seat is sent about a game comes from here."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from msgspec import Raw, json, structs

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import GM
from fullsteam.engine.scene import marks
from fullsteam.engine.state import AnyState
from fullsteam.play.journal import Entry, visible
from fullsteam.play.match import Match
from fullsteam.printing.art import liveries


@dataclass(frozen=True)
class Viewer:
    """Whose eyes a screen has. A `master` holds the game master's key, whichever seat they sit in."""

    seat: str
    master: bool


def drawn(rules: AnyRuleSet, view: AnyState) -> dict[str, object]:
    """A view's scene, less the arcs of fire, which are bulky and are fetched a unit at a time."""
    scene = rules.scene(view)
    tokens = [structs.replace(token, arcs=()) for token in scene.tokens]
    return structs.asdict(scene) | {
        "tokens": tokens,
        "marks": marks(scene.cards),
        "turn": view.turn,
    }


class Frame:
    """What screens share of a match, worked out once for each step."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.history: list[tuple[int, list[Entry]]] = []
        self._state: AnyState | None = None
        self._scenes: dict[str, bytes] = {}

    def refresh(self) -> None:
        if self._state is not self.match.state:
            self._state, self._scenes = self.match.state, {}
            while self.history and self.history[-1][0] > self.match.save.now.step:
                self.history.pop()
            self.history += self.match.save.history(self.history[-1][0] if self.history else 0)

    def scene(self, seat: str) -> bytes:
        if seat not in self._scenes:
            view = self.match.view(seat)
            shared = seat != GM and view is self.match.state
            self._scenes[seat] = (
                self.scene(GM) if shared else json.encode(drawn(self.match.rules, view))
            )
        return self._scenes[seat]


class Feed:
    """Remembers what one screen has been sent, and tells it only what has changed."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._sent: dict[str, bytes] = {}
        self._step = 0

    def update(self, frame: Frame, online: Collection[str], trouble: str = "") -> bytes | None:
        match, seat = frame.match, self.viewer.seat
        own = [prompt for prompt in match.prompts() if prompt.seat == seat]
        sections = {
            "game": json.encode(self._game(match)),
            "scene": frame.scene(seat),
            "prompts": json.encode([structs.asdict(prompt) | {"id": prompt.id} for prompt in own]),
            "status": json.encode(self._status(match, online) | {"trouble": trouble}),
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

    def _status(self, match: Match, online: Collection[str]) -> dict[str, object]:
        seat, master, need = self.viewer.seat, self.viewer.master, match.need
        shown = None
        if need and (master or need.seat == seat):
            shown = structs.replace(need, story=visible(need.story, seat))
        return {
            "step": match.save.now.step,
            "moment": match.save.now.id if master else 0,
            "canUndo": master and match.can_undo,
            "canRedo": master and match.can_redo,
            "waiting": {need.seat: 1}
            if need
            else Counter(prompt.seat for prompt in match.waiting()),
            "sealed": match.sealed(seat),
            "need": shown,
            "busy": need is not None,
            "outcome": match.outcome,
            "online": sorted(online),
        }

    def _journal(self, frame: Frame) -> dict[str, object]:
        """The screen keeps its lines up to the step `keep`, and adds these."""
        keep = min(self._step, frame.match.save.now.step)
        self._step = frame.match.save.now.step
        lines = [
            {"step": step, **structs.asdict(structs.replace(entry, seen_by=None))}
            for step, entries in frame.history
            if step > keep
            for entry in visible(entries, self.viewer.seat)
        ]
        return {"keep": keep, "lines": lines}
