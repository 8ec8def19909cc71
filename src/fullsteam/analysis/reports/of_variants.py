"""The reports that compare variants: a sweep's, and a search's for an even game."""

from collections.abc import Mapping

from fullsteam.analysis.previews import percent
from fullsteam.analysis.reports.layout import Bar, Intervals, Report, Section
from fullsteam.analysis.reports.setting import (
    Setting,
    average,
    counted,
    fault,
    how_often,
    unfinished,
    with_interval,
)
from fullsteam.analysis.simulation.balance import Balance, Candidate, measures
from fullsteam.analysis.simulation.sweep import Change, Comparison, Sweep
from fullsteam.analysis.simulation.tally import Standing

WRITTEN = "as written"
MOST_SHOWN = 20


def sweep_report(found: Sweep, setting: Setting) -> Report:
    standings = {WRITTEN: found.written} | {v.label: v.standing for v in found.variants}
    games = found.written.games
    real = [variant.label for variant in found.variants if _real_changes(variant, setting)]
    finding = (
        f"Of {counted(len(found.variants), 'variant')}, {len(real)} made a real difference: "
        f"{'; '.join(real)}."
        if real
        else f"No variant made a difference that {counted(games, 'game')} can tell from luck."
    )
    own = {trigger.title for trigger in setting.game.options.triggers}
    added = how_often(
        (f"{variant.label}: ", each, games)
        for variant in found.variants
        for each in variant.triggers
        if each.title not in own
    )
    sections = [_changes(found, setting), added, _rates(standings, setting), _faults(standings)]
    return setting.report(
        "sweep",
        finding,
        [found.stopped, unfinished(standings.values())],
        f"The same {counted(games, 'game')} of each, from seed {found.seed}, "
        f"in {found.seconds:.1f} s.",
        *(sections if games else ()),
    )


def _changes(found: Sweep, setting: Setting) -> Section:
    rows: list[tuple[str, ...]] = [
        (
            variant.label,
            *(_moved(change, 100) for change in variant.wins.values()),
            _moved(variant.turns, 1),
            ", ".join(_real_changes(variant, setting))
            or ("none" if variant.altered else "none: every game ended alike"),
        )
        for variant in found.variants
    ]
    bars = [
        Bar(f"{variant.label}: {setting.side(side)}", change.by, side, faint=not change.real)
        for variant in found.variants
        for side, change in variant.wins.items()
    ]
    note = (
        "Changes from the game as written, with win rates in percentage points. A change is real "
        "if it is larger than its margin. The margins allow for the number of comparisons, so a "
        "sweep of variants that do not matter calls none of them real, 19 times in 20."
    )
    header = ("Variant", *setting.sides.values(), "Turns", "Real change")
    chart = Intervals("Change in win rate, in points (pale: could be luck)", bars, 0, changes=True)
    return Section(
        "What matters", note, header, rows, chart if len(bars) <= 3 * MOST_SHOWN else None
    )


def _moved(change: Change, scale: int) -> str:
    by = change.by
    return f"{by.value * scale:+.1f} ± {(by.high - by.value) * scale:.1f}"


def _real_changes(variant: Comparison, setting: Setting) -> list[str]:
    said = [
        f"{setting.side(side)} {'up' if change.by.value > 0 else 'down'}"
        for side, change in variant.wins.items()
        if change.real
    ]
    if variant.turns.real:
        said.append("longer" if variant.turns.by.value > 0 else "shorter")
    return said


def _rates(standings: Mapping[str, Standing], setting: Setting) -> Section:
    rows: list[tuple[str, ...]] = [
        (label, *map(with_interval, each.rates.values()), average(each.mean_turns))
        for label, each in standings.items()
    ]
    note = "Out of all games, with 95% intervals."
    return Section("Win rates", note, ("Variant", *setting.sides.values(), "Turns"), rows)


def _faults(standings: Mapping[str, Standing]) -> Section:
    rows: list[tuple[str, ...]] = [
        (label, *fault(game)) for label, each in standings.items() for game in each.faults[:1]
    ]
    header = ("Variant", "Seed", "Turn", "Cause")
    return Section("Unfinished games", "The first of each variant.", header, rows)


def balance_report(found: Balance, setting: Setting) -> Report:
    fresh = [each for each in (found.best, found.written) if each]
    searched = [each for each in found.search if each.standing.games]
    standings = {each.label: each.standing for each in (*searched, *fresh)}
    what = "share of the wins" if len(setting.sides) > 1 else "win rate"
    confirmation = _candidates(
        "On fresh seeds",
        f"Each side's {what}, with 95% intervals, in games that played no part in the search. "
        "These are the figures to trust.",
        fresh,
        found,
        setting,
    )
    search = _candidates(
        "The search",
        "After each heat the less even half of the variants were dropped, so the best have played "
        "most. The leaders' figures are flattered by having been picked."
        + f" The first {MOST_SHOWN} are shown."
        * (len(searched) > MOST_SHOWN),
        searched[:MOST_SHOWN],
        found,
        setting,
    )
    confirmed = f", and the best confirmed from seed {found.seed + 1}" if found.best else ""
    return setting.report(
        "balance",
        _verdict(found),
        [found.stopped, unfinished(standings.values())],
        f"{counted(len(found.search), 'variant')} searched from seed {found.seed}{confirmed}, "
        f"in {found.seconds:.1f} s.",
        confirmation,
        search,
        _faults(standings),
    )


def _verdict(found: Balance) -> str:
    if found.best is None:
        return "The search was stopped before any variant could be confirmed."
    near = f"within {100 * found.tolerance:.0f} points of {percent(found.target)}"
    verdicts = {
        "even": f"Fresh seeds confirm that every side is {near}.",
        "unsure": f"Fresh seeds leave it open whether every side is {near}: play more games.",
        "uneven": f"Even so, not every side is {near}: allow more to vary.",
    }
    return f"The most even game is {found.best.label}. {verdicts[found.verdict]}"


def _candidates(
    title: str, note: str, candidates: list[Candidate], found: Balance, setting: Setting
) -> Section:
    rows: list[tuple[str, ...]] = [
        (
            each.label,
            f"{each.standing.games:,}",
            *map(with_interval, measures(each.standing).values()),
            f"{100 * each.off:.1f}",
        )
        for each in candidates
    ]
    # Two sides' shares mirror each other, so one tells all.
    drawn = list(setting.sides)[: 1 if len(setting.sides) == 2 else None]
    bars = [
        Bar(f"{each.label}: {setting.side(side)}", measures(each.standing)[side], side)
        for each in candidates
        for side in drawn
    ]
    chart = Intervals("The band is what counts as even", bars, found.target, found.tolerance)
    header = ("Variant", "Games", *setting.sides.values(), "Points off")
    return Section(title, note, header, rows, chart if bars else None)
