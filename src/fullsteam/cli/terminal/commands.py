"""What can be typed at any prompt instead of an answer."""

import shlex
from collections.abc import Callable

from fullsteam.cli.output import columns, wrapped
from fullsteam.cli.terminal.screen import Screen
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.scene import marks
from fullsteam.engine.wording import listed
from fullsteam.files.document import Document
from fullsteam.play.edits import whereabouts
from fullsteam.play.journal import origin_label
from fullsteam.play.luck import luck
from fullsteam.printing.rulebook import rulebook
from fullsteam.table.forms import editable_values

HELP = [
    ("Enter", "take the starred choice, or let the machine roll"),
    ("skip", "take the usual choices, until something needs thought"),
    ("hint", "say what the ace would do, and why"),
    ("map, cards [UNIT]", "show the table, or record sheets"),
    ("log, luck, rule WORD", "show the journal, everyone's dice, or the rules that say WORD"),
    ("undo, redo", "take back the last thing done; the dice will fall the same"),
    ("undo turn", "go back to the start of the turn"),
    ("pause, resume", "stop the bots from playing on, or let them"),
    ("dice on|off", "throw your own dice, or stop"),
    ("bots SIDE,...|none", "say which sides or seats the bots play"),
    ("allow ANSWER", "game master: give an order that the rules refuse"),
    ("show UNIT", "game master: list a unit's values, or a crew member's"),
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
            "log": self._log,
            "luck": self._luck,
            "rule": self._rule,
            "undo": self._undo,
            "redo": self._redo,
            "pause": lambda *_: self.match.pause(),
            "resume": lambda *_: self.match.resume(),
            "skip": self._skip,
            "dice": self._dice,
            "bots": self._bots,
            "show": self._show,
            "set": self._set,
            "add": lambda _, keys: self.match.add_unit(
                Document.of_settings("add", _words(keys)).content
            ),
            "remove": lambda seat, unit: self.match.remove_unit(self._unit_id(seat, unit)),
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
        wanted = unit and self._unit_id(seat, unit)
        scene = self.match.scene(seat)
        for card in scene.cards + scene.characters:
            if card.unit == wanted or not (wanted or card.gone):
                self.screen.card(card)

    def _unit_id(self, seat: str, written: str) -> str:
        """The unit meant by an id, a name, or a mark on the picture."""
        cards = self.match.scene(seat).cards
        ids = {unit: unit for unit in self.match.view(seat).units}
        known = {mark.lower(): unit for unit, mark in marks(cards).items()}
        known |= {card.name.lower(): card.unit for card in cards} | ids
        if written.lower() not in known:
            raise BadInput(unknown("unit", written, ids) if written else "Say which unit.")
        return known[written.lower()]

    def _log(self, seat: str, rest: str) -> None:
        if entries := self.match.journal(seat, remarks=True)[-RECENT:]:
            self.screen.recap(entries)
        else:
            self.screen.say("Nothing has happened yet.")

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
        lines = [
            f"  {rule.slug} [{origin_label(rule.origin, rule.changed)}]\n{wrapped(rule.text, '      ')}"
            for rule in found
        ]
        self.screen.say("\n".join(lines) or f"No rule mentions {word!r}.")

    def _undo(self, seat: str, rest: str) -> None:
        if rest.lower() not in ("", "turn"):
            raise BadInput("Type `undo` or `undo turn`.")
        if rest:
            self.match.undo_turn()
        else:
            self.match.undo()
        self.screen.forget()

    def _skip(self, seat: str, rest: str) -> None:
        if self.match.need:
            raise BadInput("Only orders can be skipped. Press Enter to leave this to the machine.")
        self.match.skip_ahead([seat])

    def _redo(self, seat: str, rest: str) -> None:
        self.match.redo()

    def _bots(self, seat: str, sides: str) -> None:
        if sides:
            self.match.reseat(dict.fromkeys(sides.replace(",", " ").split()))
        self.screen.say(f"Bots play {listed(list(self.match.players.bots)) or 'nobody'}.")

    def _set(self, seat: str, settings: str) -> None:
        if not settings:
            raise BadInput(
                "Say what to change, as in `set red-1.x=20`. `show UNIT` lists the keys."
            )
        revision = self.match.save.revision
        self.match.edit(*_words(settings))
        if self.match.save.revision == revision:
            self.screen.say("That is so already.")

    def _dice(self, seat: str, switch: str) -> None:
        if switch.lower() not in ("on", "off"):
            raise BadInput("Type `dice on` or `dice off`.")
        self.match.reseat(real_dice=["all"] if switch.lower() == "on" else [])
        self.screen.say("You throw the dice." if switch.lower() == "on" else "The machine rolls.")

    def _show(self, seat: str, written: str) -> None:
        view = self.match.view(seat)
        people = whereabouts(view)
        if (person := written.lower()) in people and person not in view.units:
            unit, field = people[person]
            label, start = person, f"{field}.{person}."
        else:
            unit = label = self._unit_id(seat, written)
            start = ""
        rows = [
            (f"{label}.{each['path'].removeprefix(start)}", each["value"])
            for each in editable_values(view.units[unit], view)
            if each["path"].startswith(start)
        ]
        self.screen.say("\n".join(columns(rows, "  ")))

    def _save(self, seat: str, path: str) -> None:
        if path:
            self.match.save_as(path.strip("\"'"))
        elif self.match.save.path is None:
            raise BadInput("Say where, as in `save game.fullsteam`.")
        self.screen.say(f"Every step is saved in {self.match.save.path}.")


def _words(line: str) -> list[str]:
    """Split at spaces outside double quotes. An apostrophe is only ever part of a name."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.quotes, words.escape, words.commenters = True, '"', "", ""
    try:
        return list(words)
    except ValueError:
        raise BadInput('A quotation mark is not closed. Write inches as 8in, not 8".') from None
