"""The routes of the house-rules editor. The browser holds the draft, and sends it whole each time."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, TypeVar

from anyio import to_thread
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.analysis.odds import by_field, odds_of
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.house_checks import results_of
from fullsteam.engine.house_rules import USER, Condition, Trigger, slug_of_cure
from fullsteam.engine.house_wording import MOMENTS, own_chapter, titles_in
from fullsteam.engine.rules import tellings
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options
from fullsteam.engine.wording import fill
from fullsteam.files import figures
from fullsteam.files.document import Document
from fullsteam.files.fields import Field, describe
from fullsteam.files.options import changes, ruleset_of, sound_house_rules, stock_options
from fullsteam.files.registry import find_ruleset
from fullsteam.files.scenarios import Game, mapless_game
from fullsteam.files.writing import house_rules_content, house_rules_text, own_rules_text
from fullsteam.play.rulings import Case
from fullsteam.play.shelf import file_stem
from fullsteam.table.forms import Procedure, forms
from fullsteam.web.hall import admit, hall_of, hosting
from fullsteam.web.http import Upload, download, problem, read_json, reply
from fullsteam.web.library import Rulebooks

T = TypeVar("T")


class RulesDraft(Struct, forbid_unknown_fields=True):
    content: dict[str, Any]

    @property
    def document(self) -> Document:
        return Document("The house rules", self.content)


class Reading(RulesDraft):
    """`page` names a group of figures, any entry of it, and any that this is like."""

    page: tuple[str, str, str] = (figures.GENERAL, "", "")


class Trying(RulesDraft):
    procedure: str
    keys: list[str]


class Keeping(RulesDraft):
    replacing: str = ""


class Occasion(Struct, frozen=True):
    """Something that a trigger can be on, and the `results` that it can then test."""

    name: str
    group: str
    title: str
    results: list[str]


class Vocabulary(Struct, frozen=True, kw_only=True):
    """What triggers and conditions are made of. Each dict gives the words for some names."""

    trigger: list[Field]
    condition: list[Field]
    occasions: list[Occasion]
    orders: dict[str, str]
    figures: dict[str, str]
    types: dict[str, str]
    weapons: dict[str, str]
    wounds_mean: str


class Proof(Struct, frozen=True, kw_only=True):
    """All but the `problems` is of as much of a draft as is sound. `meanings` are by list and title."""

    title: str
    problems: list[str]
    meanings: dict[str, str]
    changes: list[tuple[str, str, str]]
    groups: list[figures.Group]
    page: figures.Page
    vocabulary: Vocabulary
    procedures: list[Procedure]


def proof(_: Rulebooks, reading: Reading) -> Response:
    rules = ruleset_of(reading.document)
    options, problems = sound_house_rules(rules, reading.document)
    own = own_chapter(rules.chapters, rules.latitude, options)
    cures = set(map(slug_of_cure, options.conditions))
    found = Proof(
        title=rules.title,
        problems=[cause.removeprefix("The house rules, ") for cause in problems],
        meanings={
            f"{'conditions' if rule.slug in cures else 'triggers'}/{rule.title}": fill(
                rule.text, {}
            )
            for rule in own.rules
        },
        changes=changes(rules, options),
        groups=figures.groups(options),
        page=figures.page(stock_options(rules), options, *reading.page),
        vocabulary=_vocabulary(rules, options),
        procedures=forms(rules, Game(rules, rules.scenario(), options).setup(Context())).procedures,
    )
    return reply(found)


def _vocabulary(rules: AnyRuleSet, options: Options) -> Vocabulary:
    named = [("", name, words) for name, words in MOMENTS.items()]
    named += [
        (chapter.title, rule.slug, rule.title)
        for chapter in rules.chapters_for(options)
        for rule in chapter.rules
        if tellings(rule.slug) or rule.origin == USER
    ]
    latitude = rules.latitude
    return Vocabulary(
        trigger=describe(Trigger, options),
        condition=describe(Condition, options),
        occasions=[Occasion(n, group, words, results_of(rules, [n])) for group, n, words in named],
        orders=dict(latitude.orders),
        figures=dict(latitude.figures),
        types=titles_in(options, latitude.types),
        weapons=titles_in(options, latitude.weapons),
        wounds_mean=latitude.wounds_mean,
    )


def compare(_: Rulebooks, trying: Trying) -> Response:
    """The odds of a ruling under the stock rules and under these; or, for either, why there are none."""
    rules = ruleset_of(trying.document)

    def chances(options: Options) -> object:
        try:
            case = Case.of(Game(rules, rules.scenario(), options), trying.procedure, trying.keys)
            found = by_field(odds_of(case))
        except BadInput as error:
            return str(error)
        return {
            key: [(value, float(chance)) for value, chance in each] for key, each in found.items()
        }

    theirs = sound_house_rules(rules, trying.document)[0]
    return reply({"before": chances(stock_options(rules)), "after": chances(theirs)})


def keep(books: Rulebooks, keeping: Keeping) -> Response:
    kept = books.keep(_tidy(keeping.document), keeping.replacing)
    return reply({"id": kept, "title": books.title(kept)})


def export(_: Rulebooks, draft: RulesDraft) -> Response:
    content = _tidy(draft.document)
    name = f"{file_stem(content['title'])}.toml"
    return download(own_rules_text(content), name, "application/toml")


def bring_in(_: Rulebooks, file: Upload) -> Response:
    return reply(_tidy(file.document()))


def _tidy(document: Document) -> dict[str, Any]:
    game = mapless_game(ruleset_of(document).name, [document])
    return house_rules_content(game, str(document.get("title") or PurePath(document.name).stem))


def listing(request: Request) -> Response:
    return reply(_sets(hosting(request).rulebooks, request.path_params["ruleset"]))


async def adoptable(request: Request) -> Response:
    """For a game's master, who need not be the host."""
    served, viewer = await admit(request)
    viewer.must_be_master()
    books, name = hall_of(request).rulebooks, served.table.match.rules.name
    return reply(
        [each for each in await to_thread.run_sync(_sets, books, name) if "content" in each]
    )


def _sets(books: Rulebooks, name: str) -> list[dict[str, object]]:
    """One rule set's, the host's own first, with any file that cannot be read."""
    found: list[dict[str, object]] = []
    for key, path in books.paths().items():
        try:
            if ruleset_of(document := Document.open(path)).name == name:
                found.append({"id": key, "content": _tidy(document)})
        except Exception as error:  # Whatever is wrong with one file, the rest are listed.
            found.append({"id": key, "problem": problem(error)})
    examples = books.stock()
    return sorted(found, key=lambda each: each["id"] in examples)


def template(request: Request) -> Response:
    hosting(request)
    rules = find_ruleset(request.path_params["ruleset"])
    return download(house_rules_text(rules), f"{rules.name}-house-rules.toml", "application/toml")


def discard(request: Request) -> Response:
    hosting(request).rulebooks.discard(request.path_params["name"])
    return reply({})


def _route(name: str, work: Callable[[Rulebooks, T], Response], body: type[T]) -> Route:
    async def endpoint(request: Request) -> Response:
        books = hosting(request).rulebooks
        return await to_thread.run_sync(work, books, await read_json(request, body))

    return Route(f"/api/house-rules/{name}", endpoint, methods=["POST"])


ROUTES = [
    _route("proof", proof, Reading),
    _route("odds", compare, Trying),
    _route("save", keep, Keeping),
    _route("export", export, RulesDraft),
    _route("import", bring_in, Upload),
    Route("/api/rules/{ruleset}/sets", listing),
    Route("/api/games/{game}/house-rules", adoptable),
    Route("/api/rules/{ruleset}/template", template),
    Route("/api/house-rules/{name:path}", discard, methods=["DELETE"]),
]
