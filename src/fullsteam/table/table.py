"""One match and the screens around it."""

import logging
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, Final, Generic, TypeVar

from msgspec import ValidationError, convert, structs, to_builtins

from fullsteam.engine.errors import BadInput
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.play import remarks
from fullsteam.play.database import SaveError
from fullsteam.play.match import Match
from fullsteam.table.asking import Question
from fullsteam.table.commands import AnyCommand, Command
from fullsteam.table.news import Feed, Frame
from fullsteam.table.questions import AnyQuestion
from fullsteam.table.viewer import Viewer

Screen = TypeVar("Screen", bound=Hashable)

BURST_SECONDS: Final = 0.25  # Of bots' play between two updates of the screens.
PAUSE_SECONDS: Final = 1.6  # After a turn in which no person had a part, so that it can be watched.
RETRY_SECONDS: Final = 2.0  # After a step that could not be saved.

log = logging.getLogger(__name__)


class Table(Generic[Screen]):
    """Takes one call at a time, and never waits. A screen is whatever its adapter knows it by.

    After a change, even one that was refused, the adapter hands out the `news`; and if the table
    is `ready`, it calls `play_on` for as long as that asks it to.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self._frame = Frame(match)
        self._feeds: dict[Screen, Feed] = {}
        self._trouble = ""
        self._retrying = False
        self._attended_turn = match.turn
        self.deadlines: Mapping[str, float] = {}
        """For screens to show. The adapter keeps the time."""

    def close(self) -> None:
        self._feeds.clear()
        self._trouble, self._retrying = "This game has been closed.", False
        self.match.close()

    # Who is here.

    def admit(self, holder: str, seat: str | None = None) -> Viewer:
        """The viewer that the holder of a seat is. Only the game master, or a friend who is playing
        for it, may sit in another."""
        seat = holder if seat is None else seat
        if self.match.players.friends.get(seat) == holder:
            return Viewer(seat, holder=holder)
        viewer = Viewer(seat, master=holder == GM)
        if seat != holder:
            viewer.must_be_master()
        self.match.known_seat(seat)
        return viewer

    @property
    def screens(self) -> list[Screen]:
        return list(self._feeds)

    def join(self, screen: Screen, viewer: Viewer) -> None:
        """Its first news will be all that it may know."""
        self._feeds[screen] = Feed(viewer)
        self._note_claim(viewer)
        self._try_again()

    def leave(self, screen: Screen) -> None:
        self._feeds.pop(screen, None)

    @property
    def online(self) -> set[str]:
        players = [feed.viewer for feed in self._feeds.values() if not feed.viewer.master]
        here = {viewer.holder or viewer.seat for viewer in players}
        return here | {
            seat for seat, friend in self.match.players.friends.items() if friend in here
        }

    def _note_claim(self, viewer: Viewer) -> None:
        """A player's seat stays theirs while they are away, until the game master sits in it."""
        players = self.match.players
        claimed = (set(players.claimed) - {viewer.seat} | self.online) - {ONLOOKER}
        if claimed != set(players.claimed):
            with suppress(SaveError):  # A save that cannot be written can still be looked at.
                self.match.save.seat(structs.replace(players, claimed=tuple(sorted(claimed))))

    # What they say, and what they are told.

    def command(self, viewer: Viewer, plain: Mapping[str, Any]) -> None:
        """Carry out a command, such as `{"do": "skip", "step": 3}`. Bots wait for `play_on`."""
        command: Command = _read(plain, AnyCommand)
        try:
            command.carry_out(self.match, viewer)
        except SaveError:
            with suppress(SaveError):  # The first says more, such as where the game was rescued to.
                self._reopen()
            raise
        self._trouble, self._attended_turn = "", self.match.turn

    def ask(self, viewer: Viewer, plain: Mapping[str, Any]) -> Any:
        """Answer a question, such as `{"ask": "arcs", "unit": "red-1"}`. It changes nothing."""
        return self.take_down(viewer, plain)()

    def take_down(self, viewer: Viewer, plain: Mapping[str, Any]) -> Callable[[], Any]:
        """Ask in two parts. The slow one is returned, and may be called while play goes on."""
        question: Question = _read(plain, AnyQuestion)
        if question.for_master:
            viewer.must_be_master()
        answer = question.put(self.match, viewer)
        return lambda: to_builtins(answer(), builtin_types=[bytes])

    def news(self) -> dict[Screen, bytes]:
        """What has changed for each screen since it was last told, as JSON, if anything has."""
        if not self._feeds:
            self._frame = Frame(self.match)  # A game that nobody watches keeps no history at hand.
            return {}
        self._frame.refresh()
        online = self.online
        return {
            screen: news
            for screen, feed in self._feeds.items()
            if (news := feed.update(self._frame, online, self._trouble, self.deadlines))
        }

    def _reopen(self) -> None:
        """Take up the file as it now is, which another program may have played on."""
        if path := self.match.save.path:
            fresh = Match.open(path)
            same = (fresh.save.revision, fresh.state) == (
                self.match.save.revision,
                self.match.state,
            )
            self.match.close()
            self.match, self._frame = fresh, Frame(fresh)
            if not same:
                self._feeds = {screen: Feed(feed.viewer) for screen, feed in self._feeds.items()}

    # What happens by itself.

    @property
    def ready(self) -> bool:
        """Whether there is a step that needs nobody. A game between bots waits to be watched."""
        if self._trouble or self.match.paused or not (self._feeds or self.match.people()):
            return False
        return bool(self._frame.attempt(lambda: self.match.ready))

    def waits(self) -> dict[str, str]:
        """Each seat that is being waited for, with a mark that changes when it is asked anew."""
        match = self.match
        if self._trouble or match.players.paused:
            return {}
        needs, step = self._frame.attempt(lambda: match.needs) or {}, match.save.now.step
        seats = self._frame.attempt(match.awaited) or ()
        return {seat: f"{step} {needs[seat].key if needs else ''}" for seat in seats}

    def stand_in(self, seat: str, mark: str) -> None:
        """Have a bot act for a seat, if it is still at the wait with this mark."""
        if self.waits().get(seat) != mark:
            return
        try:
            self.match.stand_in(seat)
            self.match.save.remark([remarks.on_lateness(seat)])
        except Exception as error:  # Or it would be tried again every second.
            log.exception("%s could not stand in for %s", self.match.save.path, seat)
            self._trouble = str(error) or repr(error)

    def play_on(self, seconds: float = BURST_SECONDS) -> float | None:
        """Take the steps that need nobody: at least one, but none past `seconds` or the turn's end.

        Returns how many seconds to wait before calling again, or None if there is no more to do.
        """
        match, turn, deadline = self.match, self.match.turn, monotonic() + seconds
        self._try_again()
        try:
            while self.ready and match.step() and match.turn == turn and monotonic() < deadline:
                pass
        except SaveError as error:  # Room may be made on the disk, so try again while it matters.
            with suppress(SaveError):
                self._reopen()
            self._trouble, self._retrying = str(error), True
            return RETRY_SECONDS if self._feeds else None
        except Exception as error:  # A fault in a rule must not lose the table: undo still works.
            log.exception("%s could not take a step", match.save.path or "A game")
            self._trouble = str(error) or repr(error)
        if not self.ready:
            return None
        unattended = turn > self._attended_turn or not match.people()
        return PAUSE_SECONDS if match.turn > turn and unattended and self._feeds else 0.0

    def _try_again(self) -> None:
        if self._retrying:
            self._trouble, self._retrying = "", False


def _read(plain: Mapping[str, Any], kinds: object) -> Any:
    try:
        return convert(plain, kinds)
    except ValidationError as error:
        raise BadInput(f"The request is malformed: {error}.") from None
