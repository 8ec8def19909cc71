"""A game being played: it gathers orders, takes steps, and lets a game master overrule both."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import structs

from fullsteam.engine.bot_orders import bot_orders
from fullsteam.engine.chance import RollKeys, new_seed
from fullsteam.engine.errors import BadInput, look_up, unknown
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.engine.scene import Scene
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.files.scenarios import Game
from fullsteam.play import edits, remarks, steps
from fullsteam.play.database import Database
from fullsteam.play.draft import Deed, Draft, Question, Roll, Ruling, Taped
from fullsteam.play.foresight import Foresight, foresee
from fullsteam.play.journal import Entry, visible
from fullsteam.play.orders import opened, seal
from fullsteam.play.players import Players, bots_for, seat_name, seats_named, whose
from fullsteam.play.real_dice import take_down
from fullsteam.play.save import Moment, Save, Step
from fullsteam.play.scribe import Scribe
from fullsteam.play.story import Action, actions


class Match:
    """Every change is saved before it shows, and whatever is refused changes nothing.

    Orders, rolls and answers are only taken down; `advance` then plays on until a person is needed.
    A match whose scenario has no sides is a roster: it has no turns, only edits and rulings.
    """

    def __init__(self, save: Save) -> None:
        self.save = save
        self.rules = save.rules
        self._asked: tuple[AnyState, Sequence[Prompt] | Outcome] | None = None
        self._foreseen: tuple[Moment, Players, Foresight] | None = None
        self._keeping_redo = True

    @classmethod
    def start(cls, game: Game, seed: int | None = None, *, miniatures: bool = False) -> Self:
        """A new game with people in every seat, kept in memory until `save_as`.

        With `miniatures` it has no map. Nor has a roster, which is that game with no scenario.
        """
        rules, roster = game.rules, not game.scenario.sides
        if miniatures and not (rules.miniatures or roster):
            raise BadInput(f"{rules.title} cannot be played with miniatures: only on the map.")
        miniatures = miniatures or roster
        seed = new_seed() if seed is None else seed
        scribe = Scribe(seed, RollKeys(1, {}), game.options.changed)
        setup = (rules.with_miniatures if miniatures else rules).setup
        state = setup(game.scenario, game.options, scribe, miniatures)
        first = Step(state, scribe.keys.thrown, scribe.entries())
        return cls(Save.create(game.rules, seed, Players(), first, game.picture))

    @classmethod
    def open(cls, path: Path | str) -> Self:
        return cls(Save(Database.open(Path(path))))

    def save_as(self, path: Path | str) -> None:
        """Keep the game in a new file from now on. An existing file is never overwritten."""
        self.save.move_to(Path(path))

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def seat(
        self, bots: Mapping[str, str | None] | None = None, real_dice: Iterable[str] | None = None
    ) -> None:
        """Say which seats or sides have which bots, or throw real dice, and let them play on.

        None leaves it as it is.
        """
        self.reseat(bots, real_dice)
        if bots is not None or real_dice is not None:
            self.resume()

    def reseat(
        self, bots: Mapping[str, str | None] | None = None, real_dice: Iterable[str] | None = None
    ) -> None:
        """`seat`, but a game that is paused stays so."""
        players, scenario = self.players, self.state.scenario
        if bots is not None:
            players = structs.replace(players, bots=bots_for(self.rules, scenario, bots))
        if real_dice is not None:
            names = list(real_dice)
            seats = seats_named(scenario, [name for name in names if name != GM])
            seats += [GM] * (GM in names or "all" in names)
            players = structs.replace(players, real_dice=tuple(seats))
        people = {
            seat: friend
            for seat, friend in players.friends.items()
            if not {seat, friend} & players.bots.keys()
        }
        self._change_players(structs.replace(players, friends=people))

    def entrust(self, seat: str, friend: str | None) -> None:
        """Have another player of its side play a seat too; or, with None, nobody but its own."""
        sides, players = self.state.scenario.seats(), self.players
        friends = {each: theirs for each, theirs in players.friends.items() if each != seat}
        if friend:
            side = look_up("seat", seat, sides)
            here = [each for each in self.people() if sides[each] == side and each != seat]
            if friend not in (present := [each for each in here if each not in friends]):
                raise BadInput(unknown(f"friend for {seat_name(seat)}:", friend, present))
            friends = {
                each: friend if theirs == seat else theirs for each, theirs in friends.items()
            }
            friends[seat] = friend
        bots = {each: bot for each, bot in players.bots.items() if each not in friends}
        self._change_players(structs.replace(players, friends=friends, bots=bots))

    def leave_answer(self, seat: str, rule: str, answer: str | None, reminder: str = "") -> None:
        """Have a seat always answer a rule's question so; or, with None, be asked again."""
        self._change_players(self.players.answering(seat, rule, answer, reminder))

    def _change_players(self, players: Players) -> None:
        if players != self.players:
            setting_up = self.save.revision == 0 and self.save.path is None
            told = self.state.scenario.sides and not setting_up
            self.save.seat(players, remarks.on_seating(self.players, players) if told else ())

    @property
    def paused(self) -> bool:
        """Whether a screen should hold the game: after `pause`, or since a step would end redo.

        Only the first holds back a program that asks for a `step`.
        """
        return self.players.paused or (self.can_redo and self._keeping_redo)

    def pause(self) -> None:
        if not self.players.paused:
            self.save.seat(structs.replace(self.players, paused=True))

    def resume(self) -> None:
        """Let play go on. Once a step is taken, what was undone cannot be redone."""
        if self.players.paused:
            self.save.seat(structs.replace(self.players, paused=False))
        self._keeping_redo = False

    # What there is to see.

    @property
    def state(self) -> AnyState:
        """The whole truth, which callers must leave as it is."""
        return self.save.now.state

    @property
    def game(self) -> Game:
        """The scenario as it was set out, with its picture and the options now in force."""
        return Game(self.save.map_rules, self.state.scenario, self.state.options, self.save.picture)

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def players(self) -> Players:
        return self.save.players

    def people(self) -> list[str]:
        """The seats that no bot has."""
        return [seat for seat in self.state.scenario.seats() if seat not in self.players.bots]

    @property
    def outcome(self) -> Outcome | None:
        asked = self._ask()
        return asked if isinstance(asked, Outcome) else None

    @property
    def need(self) -> Roll | Question | None:
        """The roll or answer that a half-finished step is waiting for.

        There is none if its seat has since put its dice down, gone to a bot, or left a standing answer.
        """
        need = self._draft.need
        if isinstance(need, Roll):
            return need if need.seat in self.players.real_dice else None
        if need is None or need.seat in self.players.bots:
            return None
        standing = self.players.standing_answer(need.seat, need.rule, need.options, need.default)
        return None if standing else need

    @property
    def needs(self) -> dict[str, Roll | Question]:
        """What each seat can do now: the `need`, or its own share of it, or a roll that will follow."""
        return self.foresight.needs

    @property
    def foresight(self) -> Foresight:
        now, need = self.save.now, self.need
        if need is None:
            return Foresight()
        if not self._foreseen or self._foreseen[0] is not now or self._foreseen[1] != self.players:
            self._foreseen = now, self.players, foresee(self.save, self.prompts(), need)
        return self._foreseen[2]

    @property
    def ready(self) -> bool:
        """Whether there is a step to take that is waiting for nobody."""
        if self.need or self._draft.ruling:
            return not self.need
        return bool(self.state.scenario.sides) and not self.outcome and not self.waiting()

    def prompts(self) -> Sequence[Prompt]:
        """Every prompt of this step, answered or not."""
        asked = self._ask()
        return () if isinstance(asked, Outcome) else asked

    def waiting(self) -> list[Prompt]:
        """The prompts that people have yet to answer."""
        sealed, bots = self._draft.orders, self.players.bots
        return [p for p in self.prompts() if p.id not in sealed and p.seat not in bots]

    def awaited(self) -> list[str]:
        """The seats without which play cannot go on: once for each thing that is wanted of them."""
        return list(self.needs) or [prompt.seat for prompt in self.waiting()]

    def sealed(self, seat: str) -> dict[str, Answer]:
        """A seat's own orders so far, by prompt."""
        orders = opened(self.prompts(), self._draft.orders)
        return {order.prompt.id: order.answer for order in orders if order.prompt.seat == seat}

    def intentions(self, seat: str) -> list[Order]:
        """What a seat's crewmates have ordered so far."""
        orders = opened(self.prompts(), self._draft.orders)
        others = [order for order in orders if order.prompt.seat != seat]
        return [order for order in others if seat in self.rules.crewmates(self.state, order.prompt)]

    def orders_besides(self, prompt: Prompt) -> list[Order]:
        """The other orders that a prompt's seat has sealed."""
        orders = opened(self.prompts(), self._draft.orders)
        return [o for o in orders if o.prompt.seat == prompt.seat and o.prompt.id != prompt.id]

    def known_seat(self, seat: str) -> str:
        """`seat`, if it is a player's, the game master's or an onlooker's."""
        seats = [*self.state.scenario.seats(), GM]
        if seat != ONLOOKER and seat not in seats:
            raise BadInput(unknown("seat", seat, seats))
        return seat

    def view(self, seat: str = GM) -> AnyState:
        view: AnyState = self.rules.seen_by(self.state, self.known_seat(seat))
        return view

    def scene(self, seat: str = GM) -> Scene:
        return self.rules.draw(self.view(seat))

    def journal(self, seat: str = GM, *, remarks: bool = False) -> list[Entry]:
        """The game as it stands. With `remarks`, also each undo, redo and change of seat."""
        seat, lines = self.known_seat(seat), list[Entry]()
        remarked = self.save.remarks() if remarks else {}
        for step, entries in self.save.history():
            last = lines[-1].action if lines else 0
            lines += visible(entries + remarked.get(step, []), seat, after=last)
        return lines

    def story(self, seat: str = GM) -> list[Action]:
        """The journal as actions, each with its headline."""
        seat = self.known_seat(seat)
        return [told for step, lines in self.save.history() for told in actions(step, lines, seat)]

    # What players do.

    def order(self, prompt_id: str, answer: Answer, *, allow: bool = False) -> None:
        """Seal an order, or change one. `allow` is the game master's leave to break a rule."""
        self.orders({prompt_id: answer}, allow=allow)

    def orders(self, answers: Mapping[str, Answer], *, allow: bool = False) -> None:
        """Seal several of one seat's orders, all or none, as one thing to undo."""
        if not answers:
            return
        self._refuse_if_needed()
        prompts = {prompt.id: prompt for prompt in self.prompts()}
        given = [(look_up("prompt", key, prompts), answer) for key, answer in answers.items()]
        first = given[0][0]
        if any(prompt.seat != first.seat for prompt, _ in given):
            raise BadInput("Orders that are given together must be for one seat.")
        if len(given) > 1:
            deed = Deed.ordering(first.seat, "last orders", f"the {len(given)} orders")
        else:
            unit = self.view(first.seat).units.get(first.unit)
            order = f"the order for {unit.name if unit else first.id}"
            deed = Deed.ordering(first.seat, "last order", order)
        self._seal(given, deed, allow)

    def _seal(
        self, answers: Sequence[tuple[Prompt, Answer]], deed: Deed | None, allow: bool = False
    ) -> None:
        changing = {prompt.id for prompt, _ in answers}
        orders = {key: each for key, each in self._draft.orders.items() if key not in changing}
        given = opened(self.prompts(), orders)
        for prompt, answer in answers:
            sealed = orders[prompt.id] = seal(self.rules, self.state, prompt, answer, given, allow)
            given.append(Order(prompt, sealed.answer))
        if orders != self._draft.orders:
            self.save.commit(structs.replace(self._draft, orders=orders, need=None), deed=deed)

    def roll(self, faces: str = "", seat: str | None = None) -> None:
        """Type some or all faces of the roll that is needed, or call its result, as in `two hits`.

        With none, the machine rolls the rest. Given a `seat`, the roll is that seat's among the
        `needs`, and the machine rolls at once whatever is not typed.
        """
        need = self.need if seat is None else self.needs.get(seat)
        if not isinstance(need, Roll):
            raise BadInput("No roll is needed just now.")
        taped, kept = take_down(self.save, need, faces, finish=seat is not None)
        draft = self._draft
        if len(taped.faces) < need.count:
            draft = structs.replace(draft, need=structs.replace(need, typed=taped.faces))
        elif draft.need and need.key == draft.need.key:
            draft = self._taping(taped)
        else:  # The step runs again, in case this was the last share that it was waiting for.
            draft = structs.replace(draft, ahead=[*draft.ahead, taped], need=None)
        self.save.commit(draft, deed=Deed(f"{whose(need.seat)} roll"), typed=kept)

    def answer(self, choice: str) -> None:
        """Answer the question that a rule has asked."""
        need = self.need
        if not isinstance(need, Question):
            raise BadInput("No question is open just now.")
        if choice not in need.options:
            raise BadInput(unknown("answer", choice, need.options))
        deed = Deed(f"{whose(need.seat)} answer")
        self.save.commit(self._taping(Taped(need.key, choice=choice)), deed=deed)

    def meet_need(self, seat: str) -> bool:
        """Have the machine roll for a seat, or give the usual answer. Say if either was wanted."""
        need = self.needs.get(seat)
        if isinstance(need, Roll):
            self.roll("", seat)
        elif need:
            self.answer(need.default)
        return need is not None

    def stand_in(self, seat: str) -> None:
        """Have the usual bot give what a seat is being waited for, this once."""
        if self.meet_need(seat):
            return
        prompts = [prompt for prompt in self.waiting() if prompt.seat == seat]
        bots = {seat: self.rules.bot(self.rules.bot_names()[0])}
        sealed = opened(self.prompts(), self._draft.orders)
        given = bot_orders(self.rules, self.state, prompts, bots, self.save.seed, sealed)
        self.orders({order.prompt.id: order.answer for order in given})

    def advance(self, last_turn: int | None = None) -> None:
        """Play on until a person is needed, the game ends or is paused, or `last_turn` is over."""
        while (last_turn is None or self.turn <= last_turn) and self.step():
            pass

    def skip_ahead(self, seats: Collection[str]) -> None:
        """Give these seats' default orders, and go on doing so until something needs thought.

        One undo takes it all back.
        """
        began = self.save.now.id
        while True:
            for prompt in self.waiting():
                if prompt.seat in seats:
                    self._refuse_if_needed()
                    deed = Deed.ordering(
                        prompt.seat, "skip ahead", "the orders given by skipping ahead"
                    )
                    first = self.save.now.id == began
                    self._seal([(prompt, prompt.default)], deed if first else None)
            self.advance()
            waiting = self.waiting()
            if not any(p.seat in seats for p in waiting) or not all(p.routine for p in waiting):
                break

    def step(self) -> bool:
        """Take one step if nobody is being waited for, and say whether one was finished."""
        if self.players.paused or not self.ready:
            return False
        if self._draft.ruling:
            return steps.rule(self.save, self._draft)
        return steps.obey(self.save, self.prompts())

    # What the game master does.

    @property
    def can_undo(self) -> bool:
        return self.save.now.id > 0

    @property
    def can_redo(self) -> bool:
        return self.save.now.id < self.save.last_moment

    def undone(self) -> list[Deed]:
        """What redo would restore, in order."""
        return self.save.deeds(self.save.now.id, self.save.last_moment)

    def undo(self) -> None:
        """Take back the last thing that a person did, with all that followed from it."""
        self._go_to(self._moment_before(), remarks.on_undo(self._draft.deed, self._seats))
        asked = self._draft.need
        if isinstance(asked, Question) and asked.rule in self.players.standing.get(asked.seat, ()):
            self.leave_answer(asked.seat, asked.rule, None)  # Or it would be given again at once.

    def undo_turn(self) -> None:
        """Go back to the start of this turn; or, from there, of the one before."""
        turn, start = self.save.start_of_turn(self._moment_before())
        self._go_to(start, remarks.on_undo_turn(turn, self.save.deeds(start, self.save.now.id)))

    def redo(self) -> None:
        if not self.can_redo:
            raise BadInput("There is nothing to redo.")
        self._go_to(self.save.now.id + 1, remarks.on_redo(self.undone()[0], self._seats))

    def edit(self, *settings: str) -> None:
        """Set any values, such as `red-1.wounds=1`, `scenario.turns=15` or `melee_die=6`."""
        self.overrule(lambda state: edits.set_values(state, settings))

    def add_unit(self, keys: Mapping[str, Any]) -> None:
        self.overrule(lambda state: edits.add_unit(self.rules, state, keys))

    def remove_unit(self, unit_id: str) -> None:
        self.overrule(lambda state: edits.remove_unit(state, unit_id))

    def overrule(self, change: Callable[[AnyState], None]) -> None:
        """Change the state by hand."""
        steps.overrule(self.save, change)

    def rule(self, procedure: str, keys: Iterable[str]) -> None:
        """Run a procedure on this game's units, with `key=value` words, and keep what it does."""
        self._refuse_if_needed()
        draft = Draft(self._draft.orders, Ruling(procedure, list(keys)), ahead=self._draft.ahead)
        steps.rule(self.save, draft, Deed("a ruling"))

    @property
    def _seats(self) -> list[str]:
        return list(self.state.scenario.seats())

    @property
    def _draft(self) -> Draft:
        return self.save.now.draft

    def _ask(self) -> Sequence[Prompt] | Outcome:
        if self._asked is None or self._asked[0] is not self.state:
            self._asked = self.state, steps.asked_of(self.rules, self.state)
        return self._asked[1]

    def _taping(self, taped: Taped) -> Draft:
        return structs.replace(self._draft, tape=[*self._draft.tape, taped], need=None)

    def _moment_before(self) -> int:
        if not self.can_undo:
            raise BadInput("There is nothing to undo.")
        return self.save.now.id - 1

    def _go_to(self, moment: int, said: list[remarks.Remark]) -> None:
        self.save.go_to(moment, said)
        self._keeping_redo = True

    def _refuse_if_needed(self) -> None:
        if self.need:
            raise BadInput(f"Finish this first, or undo: {self.need.title}")
