"""Campaigns as people write them: a party, and the games that lie ahead of it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Final

from msgspec import Meta, Struct, structs

from fullsteam.campaigns.book import END, Book, Camp, Content, Planned, Surprise
from fullsteam.campaigns.casting import cast, with_ids
from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.schema import Id, Name, Place, Prose, Tally
from fullsteam.files.document import Document
from fullsteam.files.imports import companion
from fullsteam.files.options import HEADER, ruleset_of
from fullsteam.files.parades import Parade
from fullsteam.files.reader import Reader
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game, load_game, read_game
from fullsteam.files.values import as_written
from fullsteam.files.writing import scenario_content

MOST_GAMES: Final = 100


class Entry(Struct, frozen=True, kw_only=True):
    id: Id | None = None
    title: Name = ""
    story: Prose = ""
    scenario: Name = ""
    surprise: Surprise | None = None
    side: Id | None = None
    keep: tuple[Id, ...] = ()
    prize: Tally = 0
    won: Id | None = None
    lost: Id | None = None


class Endings(Struct, frozen=True):
    won: Prose = ""
    lost: Prose = ""


class Plan(Struct, frozen=True, kw_only=True):
    title: Name = "Untitled"
    briefing: Prose = ""
    seats: Annotated[tuple[Id, ...], Meta(max_length=limits.SEATS_A_SIDE)] = ()
    purse: Tally = 0
    names: tuple[Name, ...] = ()
    games: Annotated[tuple[Entry, ...], Meta(max_length=MOST_GAMES)] = ()
    endings: Endings = Endings()


def stock_campaigns() -> dict[str, Path]:
    folders = {name: find_ruleset(name).folder / "campaigns" for name in ruleset_names()}
    paths = ((name, path) for name, folder in folders.items() for path in folder.glob("*.toml"))
    return {f"{name}/{path.stem}": path for name, path in sorted(paths)}


def open_plan(name: str) -> Document:
    """A stock campaign by its id, or a user's file."""
    stock = stock_campaigns()
    if name.lower() in stock:
        return Document.open(stock[name.lower()], "utf-8")
    if not Path(name).suffix and not Path(name).is_file():
        raise BadInput(unknown("campaign", name, stock))
    return Document.open(Path(name))


def is_plan(document: Document) -> bool:
    return document.get("party") is not None or document.get("games") is not None


def read_plan(document: Document, seed: int, attachments: Mapping[str, bytes] = {}) -> Book:
    """A campaign that has yet to begin. Every scenario is read now, and tried with the party."""
    rules, reader = ruleset_of(document), Reader()
    if rules.quartermaster is None:
        raise document.error([(("ruleset",), f"{rules.title} has no rules for campaigns.")])
    apart = (*HEADER, "options", "pictures", "party", "recruits")
    plan = reader.read(document.without(*apart), Plan)
    document.refuse(reader.problems(None))
    party, recruits = (
        Parade.read(document, key, plan.seats, attachments) for key in ("party", "recruits")
    )
    if not party.placements:
        raise document.error([(("party",), "a campaign needs at least one [[party]] entry.")])
    book = Book(
        ruleset=rules.name,
        title=plan.title,
        briefing=plan.briefing,
        seed=str(seed),
        seats=plan.seats,
        options=party.house_rules,
        pictures=party.pictures | recruits.pictures,
        recruits=list(map(as_written, recruits.placements)),
        names=plan.names,
        endings=structs.asdict(plan.endings),
        outset=[Camp(with_ids(list(map(as_written, party.placements))), plan.purse)],
    )
    ids = [entry.id or f"game-{number}" for number, entry in enumerate(plan.games, 1)]
    document.refuse(
        problem
        for index, entry in enumerate(plan.games)
        for problem in _problems(entry, ("games", index), ids[:index], ids)
    )
    for index, entry in enumerate(plan.games):
        following = ids[index + 1] if index + 1 < len(ids) else END
        game = Planned(
            id=ids[index],
            title=entry.title or "A surprise",
            story=entry.story,
            surprise=entry.surprise,
            side=entry.side or "",
            keep=entry.keep,
            prize=entry.prize,
            won=entry.won or following,
            lost=entry.lost or following,
        )
        if entry.scenario:
            try:
                loaded = _load(document, entry.scenario, attachments)
                game = with_scenario(game, loaded, rules, entry.title)
                cast(book, book.outset[0].party, game, loaded)
            except BadInput as error:
                raise document.error(
                    [(("games", index, "scenario"), cause) for cause in error.args]
                ) from None
        book.games.append(game)
    return book


def _problems(entry: Entry, place: Place, earlier: list[str], ids: list[str]) -> list[Any]:
    problems: list[tuple[Place, str]] = []
    if bool(entry.scenario) == bool(entry.surprise):
        problems.append((place, "needs either a `scenario` or a `surprise`."))
    if entry.id in (END, *earlier):
        problems.append(((*place, "id"), f"the id {entry.id!r} is taken."))
    for key, name in (("won", entry.won), ("lost", entry.lost)):
        if name and name not in (END, *ids):
            problems.append(((*place, key), unknown("game", name, [*ids, END])))
    return problems


def _load(document: Document, name: str, attachments: Mapping[str, bytes]) -> Game:
    if not Path(name).suffix:
        return load_game(name)
    found, data = companion(name, document.folder, attachments, limits.TEXT_BYTES)
    scenario = Document.of_bytes(found, data)
    scenario.folder = Path(found).parent if document.folder else None
    return read_game(scenario, attachments=attachments)


def with_scenario(planned: Planned, game: Game, rules: AnyRuleSet, title: str = "") -> Planned:
    if game.rules.name != rules.name:
        raise BadInput(f"{game.scenario.title} is for {game.rules.title}, and not {rules.title}.")
    content: Content = scenario_content(game)
    picture = game.picture.data if game.picture else b""
    return structs.replace(
        planned, title=title or game.scenario.title, scenario=content, picture=picture
    )
