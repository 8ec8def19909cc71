"""What the terminal shows of a match."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from fullsteam.analysis.previews import percent, trial_odds, trial_risks
from fullsteam.cli.terminal.picture import arrow, condition, picture, roll_call, side_colours
from fullsteam.engine.paths import NOTATION
from fullsteam.engine.prompts import Answer, Choice, Dial, Number, Prompt
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.engine.scene import Card
from fullsteam.engine.schema import printable
from fullsteam.play.journal import Entry, visible
from fullsteam.play.match import Match

WIDEST = 104
MOST_HINTS = 12


class Screen:
    def __init__(self, match: Match, console: Console) -> None:
        self.match = match
        self.console = console
        self._step = 0  # The last step whose lines have been shown.
        self._turn = 0
        self._told: list[Entry] = []  # Lines shown early, while their step waited for dice.
        self._remarks_shown = len(self._remarks())

    def say(self, text: str | Text = "", style: str = "") -> None:
        line = Text(text, style) if isinstance(text, str) else text
        line.plain = printable(line.plain)
        self.console.print(line, soft_wrap=True)

    @property
    def audience(self) -> str:
        """The seat whose knowledge all who share this screen may have."""
        people = self.match.people()
        return GM if not people else people[0] if len(people) == 1 else ONLOOKER

    def catch_up(self) -> None:
        """Show what has happened since last time."""
        for step, entries in self.match.save.history(after=self._step):
            self.entries(entry for entry in entries if entry not in self._told)
            self._step, self._told = step, []
        if need := self.match.need:
            self.entries(entry for entry in need.story if entry not in self._told)
            self._told = list(need.story)
        remarks = self._remarks()
        for remark in visible(remarks[self._remarks_shown :], self.audience):
            self.say(remark.text)
        self._remarks_shown = len(remarks)

    def _remarks(self) -> list[Entry]:
        return [line for lines in self.match.save.remarks().values() for line in lines]

    def forget(self) -> None:
        """Take the journal as read up to now, as after an undo."""
        self._step, self._turn, self._told = self.match.save.now.step, 0, []

    def entries(self, entries: Iterable[Entry]) -> None:
        for entry in visible(entries, self.audience):
            if entry.turn != self._turn:
                self._turn = entry.turn
                self.say(f"\nTurn {entry.turn}", "bold")
            style = "bold" if entry.kind == "lost" else ""
            self.say(Text.assemble("  ", (entry.text, style), (f" [{entry.citation}]", "dim")))

    def recap(self, entries: Iterable[Entry]) -> None:
        """Show lines again, under their turn's heading."""
        self._turn = 0
        self.entries(entries)

    def table(self, seat: str) -> None:
        scene, scenario = self.match.scene(seat), self.match.state.scenario
        colours = side_colours([side.id for side in scenario.sides])
        scores = ", ".join(f"{scenario.side(side).title} {n}" for side, n in scene.scores.items())
        self.say(
            f"\nTurn {self.match.turn} of {scenario.turns}: {scene.phase}. Score: {scores}", "bold"
        )
        width = min(WIDEST, self.console.width)
        for line in () if self.match.state.miniatures else picture(scene, colours, width):
            self.say(line)
        for line in roll_call(scene, colours):
            self.say(line)

    def card(self, card: Card) -> None:
        self.say(f"{card.name} ({card.unit}): {card.kind}, {card.gone or condition(card)}", "bold")
        for label, value in card.lines:
            self.say(f"    {label}: {value}")

    def prompt(self, prompt: Prompt) -> None:
        wanted, name = prompt.input, self.match.view(prompt.seat).units[prompt.unit].name
        self.say(f"\n{name} ({prompt.seat}): {prompt.title}", "bold")
        if isinstance(wanted, Choice):
            labels = [
                f"{o.value}  {o.label}" if isinstance(wanted, Dial) else o.label
                for o in wanted.options
            ]
            hinted = len(labels) if isinstance(wanted, Dial) else MOST_HINTS
            group = ""
            for number, (option, label) in enumerate(zip(wanted.options, labels, strict=True), 1):
                if option.group != group and (group := option.group):
                    self.say(f"  {group}", "italic")
                star = "*" if option.value == prompt.default else " "
                hint = self.hint(prompt, option.value) if number <= hinted else ""
                self.say(
                    Text.assemble(
                        f" {star}{number:2}. {label:<{max(map(len, labels))}}  ", (hint, "dim")
                    )
                )
            if wanted.count > 1:
                self.say(
                    f"  One number for all {wanted.count}, or a number each to split them.", "dim"
                )
        elif isinstance(wanted, Number):
            limits = f"{wanted.least:g} to {wanted.most:g} {wanted.unit}".rstrip()
            self.say(f"  From {limits}. Enter gives {prompt.default}.")
        else:
            climb = " [CLIMB]" if wanted.rise else ""
            self.say(
                f"  Go {wanted.least:g} to {wanted.most:g}. Type `to X Y{climb}`, or legs: {NOTATION}."
            )
            legs = " ".join(map(str, prompt.default)) if isinstance(prompt.default, tuple) else ""
            self.say(f"  Enter: {legs or 'stay put'}  {self.hint(prompt, prompt.default)}")

    def hint(self, prompt: Prompt, answer: Answer) -> str:
        rules, view = self.match.rules, self.match.view(prompt.seat)
        preview = rules.preview(view, prompt, answer)
        chances = trial_odds(preview) + trial_risks(rules, view, preview)
        parts = [f"{result} {percent(chance)}" for result, chance in chances]
        if ghost := preview.ghost:
            parts.insert(0, f"to {ghost[0]:.1f}, {ghost[1]:.1f} {arrow(ghost[2])}")
        return " ".join(part for part in (", ".join(parts), preview.note, preview.warning) if part)
