"""Works out what kind of file a user has, reads all of it, and says how it was understood."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.engine.house_wording import own_chapter
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options
from fullsteam.engine.wording import fill
from fullsteam.files import grids, maps
from fullsteam.files.cautions import listening
from fullsteam.files.designs import design_content, is_design, read_design
from fullsteam.files.document import Document, key_name, read_bytes
from fullsteam.files.fields import measure_of, spelled
from fullsteam.files.options import changes, is_example, open_house_rules, ruleset_of, stock_options
from fullsteam.files.pictures import Picture
from fullsteam.files.registry import ruleset_names
from fullsteam.files.rosters import read_roster
from fullsteam.files.scenarios import Game, load_game, mapless_game, open_scenario, read_game
from fullsteam.files.values import as_written
from fullsteam.play.database import is_save
from fullsteam.play.match import Match


class Understood(NamedTuple):
    """A sound file. `content` has no paths in it, so the same content gives the same JSON."""

    kind: Literal["scenario", "house-rules", "roster", "map", "save", "design", "campaign"]
    summary: str
    content: dict[str, Any]
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Check:
    """`meant_for` is the scenario or rule set of a roster or house rules; it is guessed if None."""

    path: Path
    meant_for: str | None = None
    house_rules: Sequence[Path] = ()
    settings: Sequence[str] = ()
    encoding: str | None = None

    def run(self) -> Understood:
        with listening() as warnings:
            try:
                return self.read()._replace(warnings=warnings)
            except BadInput as error:  # A wrong guess may well be the cause.
                raise BadInput(*error.args, *(f"Warning: {each}" for each in warnings)) from None

    def read(self) -> Understood:
        suffix = self.path.suffix.lower()
        if is_save(self.path):
            return self._save()
        if suffix in (*maps.VTT_SUFFIXES, *maps.PICTURE_SUFFIXES, ".json"):
            return self._map()
        if suffix in grids.SUFFIXES:
            return self._likeliest(self._roster)
        if is_example(self.path):
            return self.read_toml(open_house_rules(self.path))
        return self.read_toml(open_scenario(self.path.as_posix(), self.encoding))

    def read_toml(self, document: Document) -> Understood:
        if is_design(document):
            return self._design(document)
        if _is_scenario(document):
            return self._scenario(document)
        named = ruleset_of(document).name if document.get("ruleset") is not None else None
        return self._likeliest(lambda meant_for: self._house_rules(document, meant_for), named)

    def _likeliest(self, read: Callable[[str], Understood], named: str | None = None) -> Understood:
        """Read a file under each rule set that it may be for. Failing all, blame the best fit."""
        if certain := self.meant_for or named:
            return read(certain)
        errors = {}
        for name in ruleset_names():
            try:
                return read(name)
            except BadInput as error:
                errors[name] = error.args
        best = min(errors, key=lambda name: _misfit(errors[name]))
        if len({*errors.values()}) == 1 or not any(": unknown " in each for each in errors[best]):
            raise BadInput(*errors[best])
        raise BadInput(f"{self.path}: was read as {best}. If it is not, use --for.", *errors[best])

    def _game(self, meant_for: str, *last: Document) -> Game:
        load = mapless_game if meant_for.lower() in ruleset_names() else load_game
        return load(meant_for, [*self.house_rules, *last], self.settings)

    def _scenario(self, document: Document) -> Understood:
        self._refuse(self.meant_for, "--for")
        game = read_game(document, self.house_rules, self.settings)
        scenario = game.scenario
        summary = fill(
            "the {rules.title} scenario {table.title}: {sides:side/sides} and {units:unit/units} "
            "on a table {table.width} by {table.height} {measure}",
            {"rules": game.rules, "table": scenario, "measure": measure_of(game.rules)}
            | {"sides": len(scenario.sides), "units": len(scenario.units)},
        )
        content = _ruled(game.rules, game.options) | {"scenario": scenario}
        content["map"] = _pictured(game.picture)
        return Understood("scenario", summary, content, _changes(game.rules, game.options))

    def _house_rules(self, document: Document, meant_for: str) -> Understood:
        game = self._game(meant_for, document)
        notes = _changes(game.rules, game.options)
        summary = f"house rules for {game.rules.title}, with {_count(notes, 'change')}"
        return Understood("house-rules", summary, _ruled(game.rules, game.options), notes)

    def _design(self, document: Document) -> Understood:
        self.refuse_flags()
        drawn_up = read_design(document)
        summary = f"a {drawn_up.game.rules.title} design for {drawn_up.cards[0].name}"
        return Understood("design", summary, design_content(document))

    def _roster(self, meant_for: str) -> Understood:
        game = self._game(meant_for)
        units = read_roster(str(self.path), read_bytes(self.path), game, self.encoding)
        summary = f"a {game.rules.title} roster of {_count(units, 'unit')}"
        return Understood("roster", summary, {"ruleset": game.rules.name, "units": units})

    def _map(self) -> Understood:
        self.refuse_flags()
        name, data = str(self.path), read_bytes(self.path, limits.MAP_BYTES)
        if not maps.is_vtt(name, data):
            picture = maps.read_map(name, data, width=1).picture
            assert picture is not None
            summary = "a picture, kept at {} by {} pixels".format(*picture.pixels)
            return Understood("map", summary, {"pixels": picture.pixels})
        vtt = maps.read_map(name, data, cell=1)
        doors = [portal for portal in vtt.portals if portal.closed]
        windows = [portal for portal in vtt.portals if not portal.closed]
        summary = (
            f"a Universal VTT map {spelled(vtt.width)} by {spelled(vtt.height)} cells, with "
            f"{_count(vtt.walls, 'wall')}, {_count(doors, 'door')}, {_count(windows, 'window')} and "
            f"{'a' if vtt.picture else 'no'} picture"
        )
        content = {key: getattr(vtt, key) for key in ("width", "height", "walls", "portals")}
        return Understood("map", summary, content | {"pixels": vtt.picture and vtt.picture.pixels})

    def _save(self) -> Understood:
        self.refuse_flags()
        with Match.open(self.path) as match:
            steps, state, finished = match.save.verify(), match.state, match.outcome is not None
            content = _ruled(match.rules, state.options) | {
                "scenario": state.scenario,
                "map": _pictured(match.save.picture),
                "turn": state.turn,
                "steps": steps,
                "finished": finished,
            }
            stage = "finished" if finished else f"in turn {state.turn}"
            summary = f"a saved game of {state.scenario.title} ({match.rules.title}), {stage}"
            return Understood("save", summary, content, _changes(match.rules, state.options))

    def refuse_flags(self) -> None:
        given = self.meant_for or self.house_rules or self.settings
        self._refuse(given, "--for, --rules or --set")

    def _refuse(self, given: object, flags: str) -> None:
        if given:
            raise BadInput(f"{self.path}: a file of this kind is not checked with {flags}.")


def _is_scenario(document: Document) -> bool:
    keys = {key_name(key) for key in document.content}
    listed = isinstance(document.get("units"), list)  # House rules have tables of units.
    return listed or not keys.isdisjoint(("sides", "roster", "map", "briefing", "turns", "width"))


def _misfit(messages: Sequence[str]) -> tuple[int, int]:
    """Unknown columns and keys say more against a rule set than any number of wrong values."""
    foreign = ("unknown column", "unknown key", "this file is for")
    return sum(any(words in message for words in foreign) for message in messages), len(messages)


def _ruled(rules: AnyRuleSet, options: Options) -> dict[str, Any]:
    return {"ruleset": rules.name, "options": as_written(options, stock_options(rules))}


def _pictured(picture: Picture | None) -> dict[str, float] | None:
    return {"width": picture.width, "height": picture.height} if picture else None


def _changes(rules: AnyRuleSet, options: Options) -> list[str]:
    figures = [
        f"{path} is {theirs}" + ("" if stock == "none" else f", not {stock}")
        for path, stock, theirs in changes(rules, options)
    ]
    own = own_chapter(rules.chapters, rules.latitude, options).rules
    return [*figures, *(f"{rule.title}: {fill(rule.text, {})}" for rule in own)]


def _count(things: Sequence[object], noun: str) -> str:
    return f"{len(things):,} {noun}{'s' * (len(things) != 1)}"
