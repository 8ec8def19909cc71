"""All that a screen is told unasked: its own seat's view, a section at a time, as each changes."""

from collections import Counter
from collections.abc import Collection

from msgspec import Raw, json, structs

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import GM
from fullsteam.engine.scene import marks
from fullsteam.engine.state import AnyState
from fullsteam.play.journal import Entry, visible
from fullsteam.play.match import Match
from fullsteam.printing.art import liveries
from fullsteam.table.viewer import Viewer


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
        self._step = 0
        self._scenes: dict[str, bytes] = {}

    def refresh(self) -> None:
        if self._step != self.match.save.now.step:
            self._step, self._scenes = self.match.save.now.step, {}
            while self.history and not self.match.save.stands(self.history[-1][0]):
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

    def update(self, frame: Frame, online: Collection[str], trouble: str) -> bytes | None:
        match, seat = frame.match, self.viewer.seat
        own = self.viewer.prompts(match)
        sections = {
            "game": json.encode(self._game(match)),
            "scene": frame.scene(seat),
            "prompts": json.encode([structs.asdict(prompt) | {"id": prompt.id} for prompt in own]),
            "status": json.encode(self._status(match, online, trouble)),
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

    def _status(self, match: Match, online: Collection[str], trouble: str) -> dict[str, object]:
        seat, master, need = self.viewer.seat, self.viewer.master, match.need
        shown = None
        if need and self.viewer.speaks_for(need.seat):
            shown = structs.replace(need, story=self._lines(need.story))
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
            "trouble": trouble and self._trouble(trouble),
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
