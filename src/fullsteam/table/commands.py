"""What a screen can do to a match. Each names the step it was meant for, so a stale one is harmless."""

from time import time
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, structs

from fullsteam.engine.errors import BadInput
from fullsteam.engine.prompts import Answer
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.engine.schema import printable
from fullsteam.engine.state import AnyState
from fullsteam.files.document import Document
from fullsteam.play import chat, edits
from fullsteam.play.draft import Roll
from fullsteam.play.match import Match
from fullsteam.play.players import EVERY_QUESTION
from fullsteam.table.previews import Distance
from fullsteam.table.refusals import Forbidden, Stale
from fullsteam.table.viewer import Viewer


def stale() -> Stale:
    return Stale("The game has moved on since that was sent, so nothing was done.")


class Command(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    step: int
    for_master: ClassVar[bool] = True

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        if self.for_master:
            viewer.must_be_master()
        if self.step != match.save.now.step:
            raise stale()
        self.run(match, viewer)

    def run(self, match: Match, viewer: Viewer) -> None:
        raise NotImplementedError


class Order(Command):
    prompt: str
    answer: Answer
    allow: bool = False
    for_master = False

    def run(self, match: Match, viewer: Viewer) -> None:
        if self.allow:
            viewer.must_be_master()
        match.order(viewer.prompt(match, self.prompt).id, self.answer, allow=self.allow)


class Orders(Command):
    """Several orders at once, by their prompts. If one is refused, none is given."""

    answers: dict[str, Answer]
    allow: bool = False
    for_master = False

    def run(self, match: Match, viewer: Viewer) -> None:
        if self.allow:
            viewer.must_be_master()
        viewer.orders(match, self.answers)
        match.orders(self.answers, allow=self.allow)


class Skip(Command):
    """Take the usual choices, but for the `answers` in hand, or the `answer` to one `prompt`."""

    answers: dict[str, Answer] = {}
    prompt: str = ""
    answer: Answer = ""
    for_master = False

    def run(self, match: Match, viewer: Viewer) -> None:
        answers = self.answers | ({self.prompt: self.answer} if self.prompt else {})
        viewer.orders(match, answers)
        match.orders(answers)
        if not match.paused or any(prompt.seat == viewer.seat for prompt in match.waiting()):
            match.skip_ahead([viewer.seat])


class Reply(Command):
    """The roll or the answer named `key`. The machine rolls whatever faces are not given.

    Several seats may be throwing at once, so it goes by its key and not by the step.
    """

    key: str
    text: str
    always: bool = False

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        need = next((need for need in match.needs.values() if need.key == self.key), None)
        if need is None:
            raise stale()
        if not viewer.speaks_for(need.seat):
            raise Forbidden.to_all_but("the seat that was asked")
        if isinstance(need, Roll):
            match.roll(self.text, need.seat)
        else:
            match.answer(self.text)
            if self.always and need.rule:
                reminder = f"{need.title} {need.options[self.text]}"
                match.leave_answer(need.seat, need.rule, self.text, reminder)


class Standing(Command):
    """Have the `usual` answer given to every small question, or not; or `forget` that to one rule."""

    usual: bool = False
    forget: str = ""

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        if viewer.seat not in match.state.scenario.seats():
            raise Forbidden.to_all_but("a player")
        if self.forget:
            match.leave_answer(viewer.seat, self.forget, None)
        else:
            match.leave_answer(viewer.seat, EVERY_QUESTION, "usual" if self.usual else None)


class Say(Command):
    """A line of chat, for the table or `aside` to the seat's own side. It may point `at` a place."""

    text: Annotated[str, Meta(max_length=chat.LONGEST)] = ""
    aside: bool = False
    at: tuple[Distance, Distance] | None = None

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        seat, sides = viewer.holder or viewer.seat, match.state.scenario.teams()
        if seat == ONLOOKER and not viewer.master:
            raise Forbidden.to_all_but("a player")
        seat, text = seat or GM, " ".join(printable(self.text).split())
        if self.aside and seat not in sides:
            raise BadInput("Only a seat that plays for a side can speak to it.")
        if not (text or self.at):
            raise BadInput("There is nothing to say.")
        if sum(said.seat == seat for said in match.save.chat) >= chat.MOST_LINES:
            raise BadInput(f"A seat may say {chat.MOST_LINES:,} things in one game.")
        side = sides[seat] if self.aside else ""
        match.save.say(chat.Said(seat, text, match.turn, int(time()), side, self.at))


class Hasten(Command):
    """Take the usual choices, or the machine's dice, for a seat that is holding things up."""

    seat: str

    def run(self, match: Match, viewer: Viewer) -> None:
        if not match.meet_need(self.seat):
            match.orders({p.id: p.default for p in match.waiting() if p.seat == self.seat})


class Seat(Command):
    """Hand a seat to a bot or a friend or take it back, and say whether its dice are real."""

    seat: str
    bot: str | None
    dice: bool
    friend: str | None = None

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        """It says how things are to be, so it cannot go stale."""
        if not viewer.master and (
            self.seat not in (viewer.seat, viewer.holder) or self.seat == ONLOOKER
        ):
            raise Forbidden.to_all_but("its own player or the game master")
        match.known_seat(self.seat)
        match.entrust(self.seat, None if self.bot else self.friend)
        bots = {seat: bot for seat, bot in match.players.bots.items() if seat != self.seat}
        dice = [seat for seat in match.players.real_dice if seat != self.seat]
        if self.bot and self.seat != GM:
            bots[self.seat] = self.bot
        match.reseat(bots, dice + [self.seat] * self.dice)


class Pause(Command):
    """Stop the game from playing on by itself, or let it."""

    paused: bool

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        """Bots move faster than a hand, so only a step that would end redo can be stale."""
        viewer.must_be_master()
        if self.paused:
            match.pause()
        elif match.can_redo and self.step != match.save.now.step:
            raise stale()
        else:
            match.resume()


class Retrace(Command):
    """It goes by the `moment` alone, so that it can overtake bots that are playing on."""

    moment: int

    def carry_out(self, match: Match, viewer: Viewer) -> None:
        viewer.must_be_master()
        if self.moment != match.save.now.id:
            raise stale()
        self.run(match, viewer)


class Undo(Retrace):
    whole_turn: bool = False

    def run(self, match: Match, viewer: Viewer) -> None:
        if self.whole_turn:
            match.undo_turn()
        else:
            match.undo()


class Redo(Retrace):
    def run(self, match: Match, viewer: Viewer) -> None:
        match.redo()


class Edit(Command):
    settings: list[str]

    def run(self, match: Match, viewer: Viewer) -> None:
        match.edit(*self.settings)


class Add(Command):
    """A unit, with the `options` and `pictures` of its design."""

    keys: dict[str, Any]
    options: dict[str, Any] = {}
    pictures: dict[str, str] = {}

    def run(self, match: Match, viewer: Viewer) -> None:
        def add(state: AnyState) -> None:
            edits.add_types(match.rules, state, self.options, self.pictures)
            edits.add_unit(match.rules, state, self.keys)

        match.overrule(add)


class Adopt(Command):
    """House rules from now on, laid over those in force, less any trigger that is `dropped`."""

    content: dict[str, Any] = {}
    dropped: str = ""

    def run(self, match: Match, viewer: Viewer) -> None:
        document = Document("The house rules", self.content)

        def adopt(state: AnyState) -> None:
            kept = tuple(each for each in state.options.triggers if each.title != self.dropped)
            state.options = structs.replace(state.options, triggers=kept)
            edits.adopt_house_rules(match.rules, state, [document], ())

        match.overrule(adopt)


class Remove(Command):
    unit: str

    def run(self, match: Match, viewer: Viewer) -> None:
        match.remove_unit(self.unit)


class Rule(Command):
    """Run a procedure on a roster, with real `dice` or the machine's."""

    procedure: str
    keys: list[str]
    dice: bool = False

    def run(self, match: Match, viewer: Viewer) -> None:
        if not match.need and not match.state.scenario.sides:
            match.reseat(real_dice=[GM] * self.dice)
        match.rule(self.procedure, self.keys)


AnyCommand = (
    Order
    | Orders
    | Skip
    | Reply
    | Standing
    | Say
    | Hasten
    | Seat
    | Pause
    | Undo
    | Redo
    | Edit
    | Add
    | Adopt
    | Remove
    | Rule
)
