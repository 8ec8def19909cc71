"""Results as CSV: a row for each game of a simulation, or for each variant of a comparison."""

import csv
from codecs import StreamWriter
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from fullsteam.analysis.reports.setting import Setting
from fullsteam.analysis.simulation.balance import Balance
from fullsteam.analysis.simulation.estimates import Estimate
from fullsteam.analysis.simulation.records import Played
from fullsteam.analysis.simulation.sweep import Change, Sweep
from fullsteam.analysis.simulation.tally import Standing

Row = dict[str, object]

ENCODING: Final = "utf-8-sig"  # Without the mark, Excel reads UTF-8 as a code page.


class Sheet:
    """Writes rows as they come, under the keys of the first. Each says how it was played."""

    def __init__(self, file: StreamWriter, setting: Setting) -> None:
        self._writer = csv.writer(file)
        self._setting = setting
        self._played_by = {"bots": _settings(setting.bots), "rulings": _settings(setting.rulings())}
        self._header: list[str] = []
        self._games = 0

    def add_game(self, game: Played) -> None:
        self._games += 1
        row: Row = {"game": self._games, "seed": game.seed, "title": self._title}
        row |= {"result": game.result, "winners": " ".join(game.winners)}
        row |= {"turns": game.turns, "first_shot": game.first_shot}
        row |= {f"{side}_score": game.scores.get(side) for side in self._setting.sides}
        for seat in self._setting.bots:
            seated = game.seats.get(seat)
            row[f"{seat}_out_early"] = seated and int(seated.out_early)
            row[f"{seat}_idle_turns"] = seated and seated.idle
            row[f"{seat}_quiet_turns"] = seated and seated.quiet
        self._add(row | {"error": game.error})

    def add_variants(self, found: Sweep | Balance) -> None:
        rows = list(_sweep(found) if isinstance(found, Sweep) else _balance(found))
        columns = dict.fromkeys(key for row in rows for key in row)
        for row in rows:
            self._add(columns | row | {"title": self._title})

    @property
    def _title(self) -> str:
        return self._setting.game.scenario.title

    def _add(self, row: Row) -> None:
        row |= self._played_by
        if not self._header:
            self._header = list(row)
            self._write(self._header)
        self._write(row[key] for key in self._header)

    def _write(self, cells: Iterable[object]) -> None:
        self._writer.writerow(map(_inert, cells))


def _inert(cell: object) -> object:
    """Spreadsheets run text that begins like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return round(cell, 5) if isinstance(cell, float) else cell


def _settings(values: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in values.items())


def _sweep(found: Sweep) -> Iterator[Row]:
    yield _standing("as written", found.written)
    for variant in found.variants:
        row = _standing(variant.label, variant.standing) | {"games_altered": variant.altered}
        for side, change in variant.wins.items():
            row |= _change(f"{side}_change", change)
        yield row | _change("turns_change", variant.turns)


def _balance(found: Balance) -> Iterator[Row]:
    for stage, candidates in (("fresh", [found.best, found.written]), ("search", found.search)):
        for each in filter(None, candidates):
            yield _standing(each.label, each.standing) | {"seeds": stage, "off": each.off}


def _standing(label: str, standing: Standing) -> Row:
    row: Row = {"variant": label}
    for name in ("games", "draws", "losses", "timeouts", "errors", "mean_turns"):
        row[name] = getattr(standing, name)
    for side, share in standing.shares.items():
        row[f"{side}_wins"] = standing.wins[side]
        row |= _estimate(f"{side}_rate", standing.rates[side]) | _estimate(f"{side}_share", share)
    return row


def _estimate(name: str, figure: Estimate) -> Row:
    return {name: figure.value, f"{name}_low": figure.low, f"{name}_high": figure.high}


def _change(name: str, change: Change) -> Row:
    return _estimate(name, change.by) | {f"{name}_real": int(change.real)}
