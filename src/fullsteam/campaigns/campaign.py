"""A campaign under way. Every change is written before it shows, and a refusal changes nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple, Self

from msgspec import json, structs

from fullsteam.analysis.surprise import surprise
from fullsteam.campaigns import book as books
from fullsteam.campaigns.book import END, Book, Camp, Content, Leg, Planned, Result
from fullsteam.campaigns.casting import Cast, cast, parade
from fullsteam.engine.chance import Draws, new_seed
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.house_rules import Cure
from fullsteam.engine.quartermaster import Item, Quartermaster
from fullsteam.engine.scenario import GM, Options
from fullsteam.engine.wording import times
from fullsteam.files.budgets import unspent
from fullsteam.files.disk import create
from fullsteam.files.document import Document
from fullsteam.files.fields import placing_keys
from fullsteam.files.options import overlaid
from fullsteam.files.registry import find_ruleset
from fullsteam.files.scenarios import Game, read_game
from fullsteam.files.values import as_written
from fullsteam.files.writing import MAP_FILE, scenario_content
from fullsteam.play.match import Match
from fullsteam.play.players import Players
from fullsteam.play.shelf import free_path

MOST_LEGS: Final = 500
SEEDS: Final = 2**52
PLACE_KEYS: Final = ("side", "x", "y", "heading", "arrives", "gone")
REOPENED: Final = (
    "What came home from it was changed, so what had been done in camp since was undone."
)


class NobodyLeft(BadInput):
    def __init__(self) -> None:
        super().__init__("Nobody is left to play. Recruit someone first.")


class LastTime(NamedTuple):
    players: Players
    alone: bool
    miniatures: bool


class Campaign:
    def __init__(self, path: Path, book: Book) -> None:
        self.path = path
        self.book = book
        try:
            self.rules = find_ruleset(book.ruleset)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        if self.rules.quartermaster is None:
            raise BadInput(f"{self.rules.title} has no rules for campaigns.")
        self.quartermaster: Quartermaster[Any] = self.rules.quartermaster
        self.trouble = ""

    @classmethod
    def create(cls, path: Path, book: Book) -> Self:
        campaign = cls(path, book)
        create(path, json.encode(book))
        return campaign

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open it, and take in whatever has become of its latest game."""
        book = books.read(path)
        if book.saves:
            unpack(book, path.parent)
            books.write(path, book)
        campaign = cls(path, book)
        campaign._follow_the_game()
        return campaign

    @classmethod
    def carrying_on(cls, path: Path, match: Match, side: str) -> Self:
        """A campaign whose first game is this one, which must be saved beside it."""
        scenario, save = match.state.scenario, match.save.path
        assert save is not None
        if side not in scenario.seats().values():
            raise BadInput(unknown("side", side, [each.id for each in scenario.sides]))
        content, outset = scenario_content(match.game), match.save.state_after(1)
        party = [unit.id for unit in outset.units.values() if unit.side == side]
        planned = Planned(title=scenario.title, story=scenario.briefing)
        leg = Leg(
            planned=planned,
            title=scenario.title,
            save=save.name,
            seed=str(match.save.seed),
            side=side,
            party=party,
        )
        book = Book(
            ruleset=match.rules.name,
            title=f"{scenario.side(side).title}: after {scenario.title}",
            seed=str(new_seed()),
            seats=scenario.side(side).seats,
            options=content.get("options", {}),
            pictures=content.get("pictures", {}),
            outset=[Camp([], unspent(match.rules, match.game.scenario, match.game.options, side))],
            legs=[leg],
        )
        cls.create(path, book)
        return cls.open(path)

    def packed(self) -> bytes:
        """The campaign as one file, with its games inside it."""
        saves = {}
        for leg in self.book.legs:
            if self.save_of(leg).exists():
                with Match.open(self.save_of(leg)) as match:
                    saves[leg.save] = match.save.image()
        return json.encode(structs.replace(self.book, saves=saves))

    # How things stand.

    @property
    def playing(self) -> Leg | None:
        """The game that has been started and has not ended."""
        last = self.book.legs[-1] if self.book.legs else None
        return last if last and not (last.result and last.result.stands) else None

    @property
    def camps(self) -> list[Camp]:
        """What has been done since the last game that was finished."""
        results = [leg.result for leg in self.book.legs if leg.result and leg.result.stands]
        return results[-1].camps if results else self.book.outset

    def every_camp(self) -> list[Camp]:
        results = [leg.result for leg in self.book.legs if leg.result and leg.result.stands]
        return self.book.outset + [camp for result in results for camp in result.camps]

    @property
    def next_game(self) -> Planned | None:
        book = self.book
        if book.by_hand:
            return book.by_hand
        planned = [leg for leg in book.legs if leg.planned.id]
        if not planned:
            return next(iter(book.games), None)
        last = planned[-1]
        wanted = last.planned.won if last.result and last.result.won else last.planned.lost
        return next((game for game in book.games if game.id == wanted != END), None)

    def save_of(self, leg: Leg) -> Path:
        return self.path.with_name(leg.save)

    @contextmanager
    def match_of(self, leg: Leg) -> Iterator[Match]:
        with Match.open(self.save_of(leg)) as match:
            if str(match.save.seed) != leg.seed:
                raise BadInput(f"{self.save_of(leg)}: is now another game than {leg.title}.")
            yield match

    # What the players do.

    def encamp(self, party: list[Content], cost: int, note: str) -> None:
        """Change the party between games, at a cost."""
        self.refuse_if_playing()
        purse = self.camps[-1].purse
        if cost > purse:
            raise BadInput(
                f"That costs {cost:,} {self.quartermaster.coin}, and the purse has {purse:,}."
            )
        drawn_up = parade(self.book, party)
        mustered = self.quartermaster.muster(drawn_up.game.options, drawn_up.placements)
        self.camps.append(Camp(list(map(as_written, mustered)), purse - cost, note))
        self.write()

    def choose_next(self, planned: Planned | None) -> None:
        """Have a game come next, before any that the plan has in store; or think better of it."""
        self.refuse_if_playing()
        if planned and planned.scenario and self.camps[-1].party:
            self._cast(planned)
        self.book.by_hand = planned
        self.write()

    def start_next(self, miniatures: bool = False, alone: bool | None = None) -> Leg:
        """Rivals are bots. The party's seats are as last time, unless one player is now `alone` in
        them all, or no longer is."""
        self.refuse_if_playing()
        planned, book = self.next_game, self.book
        if planned is None:
            raise BadInput("No game is planned. Add the next by hand.")
        if not self.camps[-1].party:
            raise NobodyLeft
        if len(book.legs) >= MOST_LEGS:
            raise BadInput(f"The campaign has reached the limit of {MOST_LEGS} games.")
        game, side, party = self._cast(planned)
        with Match.start(game, 0) as trial:
            trial.advance()
            if trial.outcome:  # As a hunt is, with a vehicle and no hunters.
                raise NobodyLeft
        with Match.start(game, self._seed("dice"), miniatures=miniatures) as match:
            self._seat(match, side, miniatures, alone)
            # The save comes first. If we are stopped in between, it is only a spare game.
            match.save_as(save := free_path(self.path.parent, game.scenario.title))
            title, seed = game.scenario.title, str(match.save.seed)
        book.legs.append(
            Leg(planned=planned, title=title, save=save.name, seed=seed, side=side, party=party)
        )
        book.by_hand = None
        self.write()
        return book.legs[-1]

    def take_back(self) -> None:
        """Undo the last thing done in camp; or else the start of a game, whose save is left."""
        if leg := self.playing:
            if not self.book.outset[-1].party and len(self.book.legs) == 1:
                raise BadInput("The campaign began with this game, so it cannot be taken back.")
            self.book.legs.pop()
            self.book.by_hand = None if leg.planned.id else leg.planned
        elif len(self.camps) > 1:
            self.camps.pop()
        else:
            raise BadInput("There is nothing to take back. To change a result, undo in its game.")
        self.write()
        self._follow_the_game()

    def refuse_if_playing(self) -> None:
        if leg := self.playing:
            raise BadInput(f"{leg.title} is being played. Finish it first, or take it back.")

    def write(self) -> None:
        books.write(self.path, self.book)

    def _seed(self, purpose: str) -> int:
        return Draws(int(self.book.seed), len(self.book.legs), purpose).below(SEEDS)

    def _cast(self, planned: Planned) -> Cast:
        book, party = self.book, self.camps[-1].party
        if planned.surprise is None:
            document = Document(planned.title, planned.scenario or {})
            return cast(
                book, party, planned, read_game(document, attachments={MAP_FILE: planned.picture})
            )
        untitled = structs.replace(planned, id="")
        casts: list[Cast] = []

        def with_the_party(game: Game) -> Game:
            if planned.side not in ("", first := game.scenario.sides[0].id):
                raise BadInput(f"Its first side would be {first}, and not {planned.side}.")
            casts.append(cast(book, party, untitled, game))
            return casts[-1].game

        wish = planned.surprise
        made = surprise(
            self.rules, self._seed("surprise"), wish.size, wish.difficulty, with_the_party
        )
        return next(each for each in casts if each.game is made)

    def last_time(self) -> LastTime:
        """How the latest game was played, which is how the next is offered."""
        with suppress(BadInput, IndexError), self.match_of(self.book.legs[-1]) as last:
            alone = all(seat in last.players.friends for seat in self.book.seats[1:])
            return LastTime(last.players, alone, last.state.miniatures)
        return LastTime(Players(), alone=True, miniatures=False)

    def _seat(self, match: Match, side: str, miniatures: bool, alone: bool | None) -> None:
        seats, own = match.state.scenario.seats(), self.book.seats
        before, was_alone, _ = self.last_time()
        if alone:
            before = Players(
                real_dice=before.real_dice, friends=dict.fromkeys(own[1:], own[0]) if own else {}
            )
        elif alone is not None and was_alone:
            before = structs.replace(before, friends={})
        rivals = [] if miniatures else [seat for seat in seats if seats[seat] != side]
        bots = {seat: before.bots[seat] for seat in own if seat in before.bots}
        match.reseat(
            dict.fromkeys(rivals) | bots, [seat for seat in own if seat in before.real_dice]
        )
        for seat in own:
            if before.friends.get(seat) in own:
                match.entrust(seat, before.friends[seat])

    def _follow_the_game(self) -> None:
        """A result is worked out from the save, and is that of one step: so it is counted once."""
        if not self.book.legs:
            return
        leg = self.book.legs[-1]
        was = leg.result and structs.replace(leg.result)
        try:
            with self.match_of(leg) as match:
                if leg.result:
                    leg.result.stands = leg.result.step == match.save.now.step
                if match.outcome and self.playing:
                    self._adopt_house_rules(match)
                    leg.result = self._reckon(leg, match)
        except BadInput as error:
            self.trouble = str(error) if self.playing else ""
        if leg.result != was:
            self.write()

    def _adopt_house_rules(self, match: Match) -> None:
        """Whatever the game master made of the rules during a game holds for the next."""
        were, now = match.save.state_after(1).options, match.state.options
        adopted = as_written(now, were)
        adopted["triggers"] = [
            as_written(each) for each in now.triggers if each not in were.triggers
        ]
        dropped = {each.title for each in were.triggers} - {each.title for each in now.triggers}
        options = overlaid(self.book.options, adopted)
        if kept := [each for each in options.pop("triggers") if each["title"] not in dropped]:
            options["triggers"] = kept
        with suppress(BadInput):  # They may rest on something that only this scenario has.
            parade(structs.replace(self.book, options=options), [])
            self.book.options = options

    def _reckon(self, leg: Leg, match: Match) -> Result:
        state, outcome = match.state, match.outcome
        assert outcome is not None
        home, spoils, fallen = self.quartermaster.homecoming(state, leg.side, leg.party)
        won = leg.side in outcome.winners
        prize = [Item("For winning", leg.planned.prize)] if won else []
        alike = Counter(item for item in (*prize, *spoils) if item.amount)
        spoils = [
            Item(times(count, item.label), count * item.amount) for item, count in alike.items()
        ]
        lasting = _lasting(parade(self.book, []).game.options)
        home = [
            structs.replace(each, conditions=tuple(filter(lasting.__contains__, each.conditions)))
            for each in home
        ]
        party = [_unplaced(placed, match.rules.placement) for placed in home]
        purse = self.camps[-1].purse + sum(item.amount for item in spoils)
        names = {name: state.units[name].name for name in leg.party}
        victors = [
            e.by
            for e in match.journal()
            if e.kind == "lost" and e.by in names and e.unit not in names
        ]
        return Result(
            step=match.save.now.step,
            won=won,
            reason=outcome.reason,
            highlights=_highlights(match, leg),
            spoils=spoils,
            fallen=list(fallen),
            victories=Counter(names[victor] for victor in victors if victor),
            camps=_camps_after(leg, party, purse),
        )


def _camps_after(leg: Leg, party: list[Content], purse: int) -> list[Camp]:
    """If a game ends again and the same come home, what they did in camp still stands."""
    camps = leg.result.camps if leg.result else []
    if camps and json.encode([camps[0].party, camps[0].purse]) == json.encode([party, purse]):
        return camps
    return [Camp(party, purse, REOPENED if len(camps) > 1 else "")]


def _highlights(match: Match, leg: Leg) -> list[str]:
    """The first, middle and last of the losses that the party dealt or took."""
    told = [
        action.headline
        for action in match.story(GM)  # Only the game master is told who did each.
        if any(
            e.kind == "lost" and (e.unit in leg.party or e.by in leg.party) for e in action.events
        )
    ]
    return list(dict.fromkeys([*told[:1], *told[len(told) // 2 :][:1], *told[-1:]]))


def _lasting(options: Options) -> set[str]:
    """The conditions that go on to the next game: the campaign's own, if they never wear off."""
    return {name for name, condition in options.conditions.items() if condition.clears == Cure()}


def _unplaced(placed: Any, kind: type) -> Content:
    dropped = {*PLACE_KEYS, *placing_keys(kind)}
    return {key: value for key, value in as_written(placed).items() if key not in dropped}


def unpack(book: Book, folder: Path) -> None:
    """Write out the games of a download, under names that are free."""
    for leg in book.legs:
        if (image := book.saves.get(leg.save)) is not None:
            create(save := free_path(folder, leg.title), image)
            leg.save = save.name
    book.saves = {}
