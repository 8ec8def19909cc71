"""A game's history: its steps, and the moments at which a person acted.

Undo and redo move between moments. Undone steps stay in the file, marked; once somebody acts
instead of redoing them they are marked as dropped. Remarks lie outside all this, and stay.
"""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Raw, Struct, convert, json, structs

from fullsteam.engine.errors import BadInput
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState
from fullsteam.files.pictures import Picture
from fullsteam.files.registry import find_ruleset
from fullsteam.play.chat import Said
from fullsteam.play.database import Database, SaveError
from fullsteam.play.draft import Deed, Draft, Sealed, Taped
from fullsteam.play.journal import Entry
from fullsteam.play.players import Players
from fullsteam.play.remarks import REDO_LOST, Remark
from fullsteam.play.snapshots import FIXED, Changes, changes, restore, snapshot
from fullsteam.play.workbench import Workbench

T = TypeVar("T")

_DEPTH = 10
_LARGEST_STATE = 100_000_000  # Bytes.
_SNAPSHOT: Any = dict[str, Any] | Changes
# Made by the first remark, so that a save which has none needs no upgrade.
_REMARKS = """CREATE TABLE IF NOT EXISTS remarks (
    id INTEGER PRIMARY KEY, step INTEGER NOT NULL REFERENCES steps, body BLOB NOT NULL)"""
_CHAT = "CREATE TABLE IF NOT EXISTS chat (id INTEGER PRIMARY KEY, body BLOB NOT NULL)"


class Step(Struct, frozen=True):
    """What one step came to. `thrown` counts the turn's rolls so far, to name the next ones."""

    state: AnyState
    thrown: dict[str, int]
    entries: list[Entry]
    orders: dict[str, Sealed] = {}
    tape: list[Taped] = []


class Moment(Struct, frozen=True):
    """Where a game stands: the last finished step, and what is in hand of the next."""

    id: int
    step: int
    papers: int
    state: AnyState
    thrown: dict[str, int]
    draft: Draft
    depth: int = 0  # How many steps in a row have been stored as changes.


class Save:
    """Nothing here changes until it is safely in the database."""

    def __init__(self, database: Database, rules: AnyRuleSet | None = None) -> None:
        self._database = database
        self.workbench = Workbench()
        with database.opening():
            game = database.one("SELECT * FROM game")
            try:
                self.map_rules = self.rules = rules or find_ruleset(game["ruleset"])
            except BadInput as error:
                raise SaveError(f"{database.path}: {error}") from None
            self.seed = json.decode(game["seed"], type=int)
            self.players = json.decode(game["players"], type=Players)
            self.revision: int = game["revision"]
            self.now = self._moment(game["moment"])
            if self.now.state.miniatures:
                self.rules = self.map_rules.with_miniatures
            self.last_moment: int = database.one("SELECT max(id) FROM moments")[0]

    @classmethod
    def create(
        cls,
        rules: AnyRuleSet,
        seed: int,
        players: Players,
        first: Step,
        picture: Picture | None = None,
    ) -> "Save":
        database = Database.in_memory()
        with database.writing():
            game = rules.name, str(seed), json.encode(players)
            database.run("INSERT INTO game VALUES (?, ?, ?, 0, 0)", *game)
            step = _add_step(database, first, _add_papers(database, rules, first.state))
            database.run("INSERT INTO moments VALUES (0, ?, ?)", step, _packed(Draft()))
            if picture:
                laid = picture.data, picture.width, picture.height
                database.run("INSERT INTO picture VALUES (?, ?, ?)", *laid)
        return cls(database, rules)

    @property
    def path(self) -> Path | None:
        return self._database.path

    @cached_property
    def picture(self) -> Picture | None:
        with self._database.reading():
            rows = self._database.all("SELECT jpeg, width, height FROM picture")
            return Picture(*convert(tuple(rows[0]), tuple[bytes, float, float])) if rows else None

    def image(self) -> bytes:
        """The bytes of the game's file."""
        return self._database.image()

    def move_to(self, path: Path) -> None:
        """Copy the game to a new file, and keep that one from now on."""
        database = self._database.copy_to(path)
        self.close()
        self._database = database

    def close(self) -> None:
        self._database.connection.close()

    def commit(
        self,
        draft: Draft,
        step: Step | None = None,
        *,
        deed: Deed | None = None,
        typed: Taped | None = None,
        remarks: Iterable[Remark] = (),
    ) -> None:
        """Store a draft, and any step just finished. A `deed` begins a moment, so can be undone."""
        database, now = self._database, self.now
        draft = structs.replace(draft, deed=deed or now.draft.deed)
        now = structs.replace(now, id=now.id + 1 if deed else now.id, draft=draft)
        with self._writing():
            database.run("UPDATE steps SET status = 'dropped' WHERE id > ?", now.step)
            database.run("DELETE FROM moments WHERE id >= ?", now.id)
            if not deed and self.now.id < self.last_moment:
                self._remark([REDO_LOST], now.step)
            if step:
                now = self._store(step, now)
            self._remark(remarks, now.step)
            if typed:
                faces = json.encode(typed.faces)
                database.run("REPLACE INTO typed VALUES (?, ?, ?)", typed.key, typed.sides, faces)
            database.run("INSERT INTO moments VALUES (?, ?, ?)", now.id, now.step, _packed(draft))
            database.run("UPDATE game SET moment = ?", now.id)
        self.now, self.last_moment = now, now.id

    def seat(self, players: Players, remarks: Iterable[Remark] = ()) -> None:
        with self._writing():
            self._database.run("UPDATE game SET players = ?", json.encode(players))
            self._remark(remarks, self.now.step)
        self.players = players

    def deeds(self, after: int, until: int) -> list[Deed]:
        """What people did between two moments."""
        query = "SELECT draft FROM moments WHERE id > ? AND id <= ? ORDER BY id"
        with self._database.reading():
            rows = self._database.all(query, after, until)
            return [_unpacked(row["draft"], Draft).deed for row in rows]

    def start_of_turn(self, moment: int) -> tuple[int, int]:
        """The turn that a moment is in, and that turn's first moment."""
        moments = "FROM moments JOIN steps ON steps.id = moments.step WHERE moments.id"
        with self._database.reading():
            turn = self._database.one(f"SELECT turn {moments} = ?", moment)["turn"]
            earlier = self._database.all(
                f"SELECT moments.id {moments} < ? AND turn != ? ORDER BY moments.id DESC LIMIT 1",
                moment,
                turn,
            )
        return turn, earlier[0]["id"] + 1 if earlier else 0

    def go_to(self, moment: int, remarks: Iterable[Remark]) -> None:
        with self._database.reading():
            then = self._moment(moment)
        with self._writing():
            self._database.run(
                "UPDATE steps SET status = ? WHERE id > ? AND id <= ? AND status != 'dropped'",
                "live" if then.step > self.now.step else "undone",
                *sorted((then.step, self.now.step)),
            )
            self._database.run("UPDATE game SET moment = ?", moment)
            self._remark(remarks, then.step)
        self.now = then

    def remarks(self) -> dict[int, list[Entry]]:
        """The remarks that follow each step."""
        query = (
            "SELECT step, turn, body FROM remarks JOIN steps ON steps.id = step ORDER BY remarks.id"
        )
        found: dict[int, list[Entry]] = {}
        with self._database.reading():
            for row in self._database.all(query) if self._has("remarks") else []:
                text, seen_by = _unpacked(row["body"], tuple[str, tuple[str, ...] | None])
                entry = Entry(row["turn"], text, seen_by=seen_by, kind="noted")
                found.setdefault(row["step"], []).append(entry)
        return found

    def remark(self, remarks: Iterable[Remark]) -> None:
        with self._writing():
            self._remark(remarks, self.now.step)

    @cached_property
    def chat(self) -> list[Said]:
        with self._database.reading():
            rows = (
                self._database.all("SELECT body FROM chat ORDER BY id") if self._has("chat") else []
            )
            return [_unpacked(row["body"], Said) for row in rows]

    def say(self, said: Said) -> None:
        lines = self.chat
        with self._writing():
            self._database.run(_CHAT)
            self._database.run("INSERT INTO chat VALUES (NULL, ?)", _packed(said))
        lines.append(said)

    def _has(self, table: str) -> bool:
        return bool(self._database.all("SELECT 1 FROM sqlite_master WHERE name = ?", table))

    def _remark(self, remarks: Iterable[Remark], step: int) -> None:
        """Put remarks after a step, behind any whose own steps have just been undone."""
        for remark in remarks:
            self._database.run(_REMARKS)
            self._database.run("UPDATE remarks SET step = ? WHERE step > ?", step, step)
            self._database.run("INSERT INTO remarks VALUES (NULL, ?, ?)", step, _packed(remark))

    def typed_before(self, key: str, sides: int) -> list[int]:
        """The faces last typed for a roll, even if that has since been undone."""
        with self._database.reading():
            rows = self._database.all(
                "SELECT faces FROM typed WHERE key = ? AND sides = ?", key, sides
            )
            return json.decode(rows[0]["faces"], type=list[int]) if rows else []

    def history(self, after: int = 0) -> list[tuple[int, list[Entry]]]:
        """The id and entries of each step that stands, later than the step `after`."""
        query = "SELECT id, entries FROM steps WHERE id > ? AND status = 'live' ORDER BY id"
        with self._database.reading():
            rows = self._database.all(query, after)
            return [(row["id"], _unpacked(row["entries"], list[Entry])) for row in rows]

    def stands(self, step: int) -> bool:
        """Whether a step is part of the game, and not undone."""
        with self._database.reading():
            return bool(
                self._database.all("SELECT 1 FROM steps WHERE id = ? AND status = 'live'", step)
            )

    def inputs(self, step: int) -> tuple[dict[str, Sealed], list[Taped]]:
        """The orders that a step obeyed, and every roll and answer in it."""
        with self._database.reading():
            row = self._database.one("SELECT orders, tape FROM steps WHERE id = ?", step)
            orders = _unpacked(row["orders"], dict[str, Sealed])
            return orders, _unpacked(row["tape"], list[Taped])

    def state_after(self, step: int) -> AnyState:
        return self._read(step)[0]

    def _read(self, step: int) -> tuple[AnyState, dict[str, int], int]:
        """A step's state and count of rolls, and from how many steps' changes they were made up."""
        query = "SELECT * FROM steps JOIN papers ON papers.id = steps.papers WHERE steps.id = ?"
        earlier = "SELECT id, thrown, snapshot FROM steps WHERE id = ? AND id < ?"
        with self._database.reading():
            row = self._database.one(query, step)
            if row["version"] > len(self.rules.upgrades):
                raise SaveError(
                    f"{self.path}: was saved by a later version of {self.rules.title}. "
                    "Update Full Steam to open it."
                )
            version, papers = row["version"], _unpacked(row["body"], dict[str, Any])
            thrown, later = _unpacked(row["thrown"], dict[str, int]), []
            while isinstance(stored := _unpacked(row["snapshot"], _SNAPSHOT), Changes):
                later.append(stored)
                row = self._database.one(earlier, stored.since, row["id"])
                thrown = _unpacked(row["thrown"], dict[str, int]) | thrown
            for changed in reversed(later):
                changed.apply_to(stored)
            return restore(self.rules, version, stored | papers), thrown, len(later)

    def verify(self) -> int:
        """Read everything that replay, undo or redo could need, and count the steps that stand."""
        steps = self.history()
        self.remarks()
        _ = self.chat
        for step, _ in steps:
            self.inputs(step)
            self.state_after(step)
        with self._database.reading():
            for row in self._database.all("SELECT id FROM moments"):
                self._moment(row["id"])
        return len(steps)

    def _moment(self, moment: int) -> Moment:
        row = self._database.one(
            "SELECT * FROM moments JOIN steps ON steps.id = moments.step WHERE moments.id = ?",
            moment,
        )
        (state, thrown, depth), draft = self._read(row["step"]), _unpacked(row["draft"], Draft)
        return Moment(moment, row["step"], row["papers"], state, thrown, draft, depth)

    def _store(self, step: Step, now: Moment) -> Moment:
        papers = self._papers_for(step.state)
        # Reading a step back should cost about as much as reading a whole one.
        shallow = papers == now.papers and now.depth < _DEPTH + 2 * len(step.state.units)
        changed = changes(now.step, now.state, step.state) if shallow else None
        if changed:
            thrown = {key: n for key, n in step.thrown.items() if now.thrown.get(key) != n}
            step_id = _add_step(
                self._database, structs.replace(step, thrown=thrown), papers, changed
            )
        else:
            step_id = _add_step(self._database, step, papers)
        depth = now.depth + 1 if changed else 0
        return Moment(now.id, step_id, papers, step.state, step.thrown, now.draft, depth)

    def _papers_for(self, state: AnyState) -> int:
        """The stored options and scenario, written anew if they were edited or upgraded."""
        row = self._database.one("SELECT version FROM papers WHERE id = ?", self.now.papers)
        same = all(getattr(state, name) is getattr(self.now.state, name) for name in FIXED)
        if same and row["version"] == len(self.rules.upgrades):
            return self.now.papers
        return _add_papers(self._database, self.rules, state)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._database.writing():
            if self._database.one("SELECT revision FROM game")["revision"] != self.revision:
                raise SaveError(
                    f"{self.path}: has been played on elsewhere since it was opened here. "
                    "Open it again to carry on from there."
                )
            yield
            self._database.run("UPDATE game SET revision = revision + 1")
        self.revision += 1


def _packed(value: object) -> bytes:
    """Compressed JSON, for the checksum as much as for the size."""
    return zlib.compress(json.encode(value), 1)


def _unpacked(packed: bytes, kind: type[T]) -> T:
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(packed, _LARGEST_STATE)
    if not unpacker.eof:
        raise zlib.error("a step is incomplete, or larger than any game")
    return json.decode(data, type=kind)


def _add_papers(database: Database, rules: AnyRuleSet, state: AnyState) -> int:
    body = _packed({name: getattr(state, name) for name in FIXED})
    return database.run("INSERT INTO papers VALUES (NULL, ?, ?)", len(rules.upgrades), body)


def _add_step(database: Database, step: Step, papers: int, changed: Changes | None = None) -> int:
    return database.run(
        "INSERT INTO steps VALUES (NULL, 'live', ?, ?, ?, ?, ?, ?, ?)",
        step.state.turn,
        papers,
        *map(_packed, (step.orders, step.tape, step.entries, step.thrown)),
        _packed(changed or Raw(snapshot(step.state))),
    )
