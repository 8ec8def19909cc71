"""What can be typed at any prompt instead of an answer."""

import shlex
from collections.abc import Callable

from msgspec import to_builtins

from fullsteam.cli.output import columns
from fullsteam.cli.terminal.screen import Screen
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.files.document import Document
from fullsteam.files.fields import spelled
from fullsteam.play.edits import find_unit
from fullsteam.play.luck import luck
from fullsteam.printing.rulebook import rulebook

HELP = [
    ("Enter", "take the starred choice, or let the machine roll"),
    ("skip", "take the usual choices, until something needs thought"),
    ("map, cards [UNIT]", "show the table, or record sheets"),
    ("log, luck, rule WORD", "show the journal, everyone's dice, or the rules that say WORD"),
    ("undo, redo", "take back the last thing done; the dice will fall the same"),
    ("dice on|off", "throw your own dice, or stop"),
    ("bots SIDE,...|none", "say which sides or seats the bots play"),
    ("allow ANSWER", "game master: give an order that the rules refuse"),
    ("show UNIT", "game master: list a unit's values"),
    ("set UNIT.KEY=VALUE", "game master: change any value, or a switch"),
    ("add type=... side=... x=... y=...", "game master: bring on a unit"),
    ("remove UNIT", "game master: take one off"),
    ("save FILE, quit", "keep the game in a new file; stop, with everything saved"),
]
RECENT = 30


class Commands:
    """Each takes the seat that typed it, and the rest of the line."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.match = screen.match
        self._known: dict[str, Callable[[str, str], object]] = {
            "help": self._help,
            "?": self._help,
            "map": lambda seat, _: screen.table(seat),
            "cards": self._cards,
            "log": lambda seat, _: screen.entries(self.match.journal(seat)[-RECENT:]),
            "luck": self._luck,
            "rule": self._rule,
            "undo": self._undo,
            "redo": lambda *_: self.match.redo(),
            "skip": lambda seat, _: self.match.skip_ahead([seat]),
            "dice": self._dice,
            "bots": lambda _, sides: self.match.seat(dict.fromkeys(sides.split(","))),
            "show": self._show,
            "set": lambda _, settings: self.match.edit(*_words(settings)),
            "add": lambda _, keys: self.match.add_unit(
                Document.of_settings("add", _words(keys)).content
            ),
            "remove": lambda _, unit: self.match.remove_unit(unit),
            "save": self._save,
        }

    def run(self, seat: str, line: str) -> bool:
        """Carry out `line` if it is a command, and say whether it was."""
        word, _, rest = line.partition(" ")
        if command := self._known.get(word.lower()):
            command(seat, rest.strip())
        return command is not None

    def _help(self, seat: str, rest: str) -> None:
        self.screen.say("\n".join(columns(HELP, "  ")))

    def _cards(self, seat: str, unit: str) -> None:
        cards = {card.unit: card for card in self.match.scene(seat).cards}
        if unit and unit.lower() not in cards:
            raise BadInput(unknown("unit", unit, cards))
        for card in cards.values():
            if card.unit == unit.lower() or not (unit or card.gone):
                self.screen.card(card)

    def _luck(self, seat: str, rest: str) -> None:
        rows = [
            (
                f"{n.seat}:",
                f"{n.rolls} d{n.sides}",
                f"average {n.average:.2f}",
                f"{n.verdict}; fair dice give {n.low:.2f} to {n.high:.2f} nineteen times in twenty",
            )
            for n in luck(self.match.journal(seat))
        ]
        self.screen.say("\n".join(columns(rows, "  ")) or "No dice have been thrown yet.")

    def _rule(self, seat: str, word: str) -> None:
        book = rulebook(self.match.rules, self.match.state.options)
        rules = [rule for chapter in book.chapters for rule in chapter.rules]
        found = [rule for rule in rules if word.lower() in f"{rule.slug} {rule.text}".lower()]
        lines = [f"  {rule.slug} [{rule.origin}]: {rule.text}" for rule in found]
        self.screen.say("\n".join(lines) or f"No rule mentions {word!r}.")

    def _undo(self, seat: str, rest: str) -> None:
        self.match.undo()
        self.screen.forget()
        self.screen.say("Taken back.")

    def _dice(self, seat: str, switch: str) -> None:
        if switch.lower() not in ("on", "off"):
            raise BadInput("Type `dice on` or `dice off`.")
        self.match.seat(real_dice=["all"] if switch.lower() == "on" else [])

    def _show(self, seat: str, unit_id: str) -> None:
        unit = find_unit(self.match.view(seat), unit_id)
        values = [(f"{unit.id}.{key}", spelled(value)) for key, value in to_builtins(unit).items()]
        self.screen.say("\n".join(columns(values, "  ")))

    def _save(self, seat: str, path: str) -> None:
        if path:
            self.match.save_as(path.strip("\"'"))
        self.screen.say(f"Every step is saved in {self.match.save.path}.")


def _words(line: str) -> list[str]:
    """Split at spaces outside double quotes. An apostrophe is only ever part of a name."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.quotes, words.escape, words.commenters = True, '"', "", ""
    try:
        return list(words)
    except ValueError:
        raise BadInput('A quotation mark is not closed. Write inches as 8in, not 8".') from None
