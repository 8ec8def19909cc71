"""What a report is made of. All its text is plain, for each medium to escape in its own way."""

from msgspec import Struct

from fullsteam.analysis.simulation.estimates import Estimate


class Bar(Struct, frozen=True):
    """A share with its interval. `side` is whose colour it takes; a `faint` one is beside the point."""

    label: str
    share: Estimate
    side: str = ""
    faint: bool = False


class Intervals(Struct, frozen=True):
    """Shares against a line at `mark`, in a band `band` wide each way; or changes, about 0."""

    axis: str
    bars: list[Bar]
    mark: float | None = None
    band: float = 0.0
    changes: bool = False


class Histograms(Struct, frozen=True):
    """For each title, how many of the `games` had it on each turn."""

    counts: dict[str, dict[int, int]]
    games: int


class Plan(Struct, frozen=True):
    """One map of the table: a count for each square, in rows, and where units set out."""

    title: str
    side: str | None
    counts: list[list[int]]
    starts: list[tuple[float, float]]


class HeatMap(Struct, frozen=True):
    """`outlines` are the terrain and objectives."""

    width: float
    height: float
    measure: str
    outlines: list[list[tuple[float, float]]]
    plans: list[Plan]


Chart = Intervals | Histograms | HeatMap


class Section(Struct, frozen=True):
    """`seeds`, if any, has the game to replay for each row. A cell may have several lines."""

    title: str
    note: str = ""
    header: tuple[str, ...] = ()
    rows: list[tuple[str, ...]] = []
    chart: Chart | None = None
    seeds: list[str] = []


class Report(Struct, frozen=True):
    """`sides` are the scenario's, in order, which decides their colours."""

    title: str
    finding: str
    warnings: list[str]
    method: str
    sides: list[str]
    sections: list[Section]
