"""The conversation between a match and the people at one keyboard."""

import shlex
import sys

from rich.console import Console

from fullsteam.cli.output import wrapped
from fullsteam.cli.terminal.commands import Commands
from fullsteam.cli.terminal.screen import Screen
from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.prompts import Answer, Choice, Prompt, Route
from fullsteam.engine.quantities import number
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.engine.wording import fill
from fullsteam.play.database import SaveError
from fullsteam.play.draft import Question, Roll
from fullsteam.play.hints import Hint, hint
from fullsteam.play.match import Match
from fullsteam.play.remarks import unsealed
from fullsteam.play.setting_out import as_set_out, places

RECAP = 12


class Session:
    """With `quiet`, standard output is left alone, and a game between bots shows nothing."""

    def __init__(self, match: Match, last_turn: int | None, quiet: bool) -> None:
        self._unattended = not match.people() and not match.players.real_dice
        self.match = match
        self.last_turn = last_turn
        self.screen = Screen(match, Console(stderr=quiet, quiet=quiet and self._unattended))
        self.commands = Commands(self.screen)
        if self.screen.console.quiet:
            match.resume()  # There is nobody to ask.
        self._seat: str | None = None  # Who last had the keyboard.
        self._drawn: object = None
        self._asked: object = None
        self._stuck = False
        self._placed: set[str] = set()
        self._in_reserve = -1

    def run(self) -> None:
        self._welcome()
        try:
            while self._carry_on():
                pass
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
        self._farewell()

    def _carry_on(self) -> bool:
        """Play until a line is typed, and say whether there is more to come."""
        try:
            if not self._play_on():
                return False
            if self.match.ready:
                self._stand_by()
            else:
                self._converse()
        except (EOFError, OSError, SaveError):
            raise
        except Exception as error:
            if self._unattended:
                raise
            self._rescue(error)
        return True

    def _play_on(self) -> bool:
        """Take every step that needs nobody, and say whether somebody is needed now."""
        while self.last_turn is None or self.match.turn <= self.last_turn:
            stepped = not self.match.paused and self.match.step()
            self.screen.catch_up()
            self._say_places()
            if not stepped:
                return self.match.outcome is None
        return False

    def _stand_by(self) -> None:
        cost = ", which ends `redo`" if self.match.can_redo else ""
        self.screen.say(f"Paused. Type `resume` to play on{cost}.", "bold")
        self._obey(self.screen.audience, None)

    def _converse(self) -> None:
        match = self.match
        wanted = match.need or self._next_prompt()
        if (wanted, match.save.revision) != self._asked:
            self._asked = wanted, match.save.revision
            self._present(wanted)
        seat = wanted.seat if isinstance(wanted, Prompt) else self.screen.audience
        self._obey(seat, wanted)

    def _rescue(self, error: Exception) -> None:
        """A limit, or a rule set's fault. Commands still work, so no game is stuck for good."""
        self.screen.say(f"The game cannot go on as it stands: {error}", "red")
        self.screen.say("Use `undo`, `set` or `remove` to get past this, or `quit`.")
        self._asked, self._stuck = None, True
        self._obey(self.screen.audience, None)
        self._stuck = False

    def _obey(self, seat: str, wanted: Prompt | Roll | Question | None) -> None:
        line = self._read("> ")
        try:
            if line.lower() == "hint":
                self._coach(wanted)
            elif not self.commands.run(seat, line) and wanted:
                self._give(wanted, line)
        except SaveError as error:
            if not line.lower().startswith("save"):
                raise
            self.screen.say(str(error), "red")
        except Illegal as refusal:
            self.screen.say(f"Refused: {refusal}", "red")
            if isinstance(wanted, Prompt):
                self.screen.say(f"A game master may overrule that: allow {line}", "dim")
        except BadInput as error:
            self.screen.say(str(error), "red")

    def _coach(self, wanted: Prompt | Roll | Question | None) -> None:
        if not isinstance(wanted, Prompt):
            raise BadInput("A hint is for an order, and none is wanted just now.")
        match = self.match
        found = hint(match.rules, match.view(wanted.seat), wanted, match.orders_besides(wanted))
        self.screen.say(f"Hint: type {self._to_type(wanted, found)}. {found.reason}")

    def _to_type(self, prompt: Prompt, found: Hint) -> str:
        if isinstance(found.answer, tuple):
            legs = " ".join(map(str, found.answer)) or "F0"
            return f"{legs} ({self.screen.hint(prompt, found.answer).rstrip('.')})"
        if isinstance(prompt.input, Choice) and found.label:
            number = 1 + [option.value for option in prompt.input.options].index(str(found.answer))
            return f"{number} ({found.label})"
        return str(found.answer)

    def _next_prompt(self) -> Prompt:
        """Each seat gives all its orders before the keyboard is passed on."""
        waiting = self.match.waiting()
        return next((prompt for prompt in waiting if prompt.seat == self._seat), waiting[0])

    def _present(self, wanted: Prompt | Roll | Question) -> None:
        screen = self.screen
        if isinstance(wanted, Roll):
            left = wanted.count - len(wanted.typed)
            earlier = self.match.save.typed_before(wanted.key, wanted.sides)[len(wanted.typed) :]
            enter = f"keeps {' '.join(map(str, earlier))}" if earlier else "rolls for you"
            faces = fill("{left:face/faces}", {"left": left})
            if wanted.typed:
                faces = f"{faces} to follow {' '.join(map(str, wanted.typed))}"
            screen.say(
                f"{wanted.title}. Throw {wanted.dice}, and type {faces} (Enter {enter}).", "bold"
            )
        elif isinstance(wanted, Question):
            screen.say(f"{wanted.title} ({wanted.seat})", "bold")
            for index, (value, label) in enumerate(wanted.options.items(), 1):
                screen.say(f" {'*' if value == wanted.default else ' '}{index:2}. {label}")
        else:
            self._hand_to(wanted.seat)
            if (wanted.seat, self.match.save.now.step) != self._drawn:
                self._drawn = wanted.seat, self.match.save.now.step
                screen.table(wanted.seat)
            taken_back = unsealed(self.match.undone(), wanted.seat)
            if taken_back and wanted.seat != screen.audience:  # A lone player read it in the log.
                screen.say(taken_back, "bold")
            screen.prompt(wanted)

    def _hand_to(self, seat: str) -> None:
        """Wipe one player's sealed orders off the screen before the next sits down."""
        console = self.screen.console
        if (
            self._seat
            and self._seat != seat
            and self.match.sealed(self._seat)
            and console.is_terminal
        ):
            console.clear()
            console.file.write("\x1b[3J")  # The scrollback too.
            self._read(f"Pass the keyboard to {seat}, then press Enter. ")
            self.screen.recap(self.match.journal(seat)[-RECAP:])
        self._seat = seat

    def _give(self, wanted: Prompt | Roll | Question, line: str) -> None:
        if isinstance(wanted, Roll):
            self.match.roll(line)
        elif isinstance(wanted, Question):
            self.match.answer(_numbered(line, list(wanted.options)) if line else wanted.default)
        else:
            allow = line.lower().startswith("allow ")
            answer = self._answer(wanted, line[len("allow ") :].strip() if allow else line)
            self.match.order(wanted.id, answer, allow=allow)
            if line and isinstance(wanted.input, Route):
                sealed = self.match.sealed(wanted.seat)[wanted.id]
                self.screen.say(f"  {self.screen.hint(wanted, sealed)}")

    def _answer(self, prompt: Prompt, line: str) -> Answer:
        words = line.split()
        if not words:
            return prompt.default
        if isinstance(prompt.input, Choice):
            values = [option.value for option in prompt.input.options]
            if (joined := "".join(words).upper()) in values:  # Such as the dial `2 F`.
                return joined
            return " ".join(_numbered(word, values) for word in words)
        if isinstance(prompt.input, Route) and words[0].lower() == "to":
            words = line.replace(",", " ").split() if len(words) == 2 else words
            if len(words) not in (3, 4):
                raise BadInput("Say where to, as in `to 30 12`.")
            x, y, climb = [*(number(word.rstrip(",")) for word in words[1:]), 0.0][:3]
            return self.match.rules.route(self.match.view(prompt.seat), prompt, x, y, climb)
        return line

    def _read(self, cue: str) -> str:
        self.screen.console.print(cue, end="", markup=False)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("quit", "exit", "q"):
            raise EOFError
        if not sys.stdin.isatty():
            self.screen.say(line.strip())
        return line.strip()

    def _say_places(self, quietly: bool = False) -> None:
        """With miniatures, where the models go that have yet to be set out."""
        match = self.match
        if not match.state.miniatures:
            return
        waiting = sum(unit.gone == IN_RESERVE for unit in match.state.units.values())
        if waiting != self._in_reserve:
            every = places(match.save.map_rules, as_set_out(match.save, ONLOOKER))
            for unit in () if quietly else every:
                if unit not in self._placed:
                    self.screen.say(every[unit])
            self._placed, self._in_reserve = set(every), waiting

    def _welcome(self) -> None:
        match, screen = self.match, self.screen
        scenario = match.state.scenario
        screen.say(f"{match.rules.title}: {scenario.title}", "bold")
        screen.say(wrapped(scenario.briefing))
        seats = scenario.seats()
        for side in map(scenario.side, dict.fromkeys(seats[seat] for seat in match.people())):
            if side.briefing:
                screen.say(wrapped(f"{side.title}: {side.briefing}"))
        self._say_places(quietly=match.turn > 1)
        if match.people():
            screen.say("Type a number to choose, Enter for the usual choice, or `help`.", "dim")
        if match.save.now.step > 1:
            screen.forget()
            screen.entries(match.journal(screen.audience)[-RECAP:])

    def _farewell(self) -> None:
        match, screen = self.match, self.screen
        if not self._stuck and (outcome := match.outcome):
            screen.table(screen.audience)
            screen.say(f"\n{outcome.reason}.", "bold")
        elif path := match.save.path:
            screen.say(f"\nSaved. To carry on: fullsteam play {shlex.quote(str(path))}")


def _numbered(word: str, values: list[str]) -> str:
    if not word.isdecimal():
        return word
    if len(word) > 6 or not 1 <= int(word) <= len(values):
        raise BadInput(f"Choose a number from 1 to {len(values)}.")
    return values[int(word) - 1]
