"""Charts as SVG. Users' words in them are never read as mathematics or markup."""

import io
import textwrap
import threading
import warnings
from base64 import b64encode
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, Final

from matplotlib import rc_context
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from fullsteam.analysis.reports.layout import Chart, HeatMap, Histograms, Intervals
from fullsteam.engine.colours import side_colours

INK: Final = "#2b2620"
GREY: Final = "#8a8378"
WIDTH: Final = 8.6
_STYLE: Final[Any] = {
    "axes.edgecolor": GREY,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "font.size": 10,
    "svg.fonttype": "none",  # The reader's fonts have more scripts than Matplotlib's.
    "svg.hashsalt": "fullsteam",
    "text.color": INK,
    "text.parse_math": False,
}
_drawing = threading.Lock()  # Matplotlib's settings are global.


def picture(chart: Chart, sides: Sequence[str]) -> str:
    """The chart as a `data:` address for an `<img>`, where nothing in it could run."""
    return f"data:image/svg+xml;base64,{b64encode(svg(chart, sides)).decode()}"


def svg(chart: Chart, sides: Sequence[str]) -> bytes:
    colours, drawn = side_colours(sides), io.BytesIO()
    with _drawing, rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        match chart:
            case Intervals():
                figure = _intervals(chart, colours)
            case Histograms():
                figure = _histograms(chart)
            case HeatMap():
                figure = _heat_map(chart, colours)
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    return drawn.getvalue()


def _intervals(chart: Intervals, colours: Mapping[str, str]) -> Figure:
    labels = [textwrap.fill(bar.label, 44, max_lines=3) for bar in chart.bars]
    row = 0.14 + 0.17 * max(label.count("\n") + 1 for label in labels)
    figure = Figure((WIDTH, 0.7 + row * len(labels)), layout="constrained")
    axes = figure.subplots()
    for place, bar in enumerate(chart.bars):
        share, colour, alpha = bar.share, colours.get(bar.side, GREY), 0.35 if bar.faint else 1.0
        if chart.mark is None:
            axes.barh(place, share.value, 0.62, color=colour)
            axes.plot([share.low, share.high], [place, place], "|-", color=INK, markersize=8)
        else:
            axes.plot([share.low, share.high], [place, place], color=colour, alpha=alpha, lw=2)
            axes.plot(share.value, place, "o", color=colour, alpha=alpha)
    if chart.mark is not None:
        axes.axvline(chart.mark, color=INK, linewidth=0.8, zorder=1)
        axes.axvspan(chart.mark - chart.band, chart.mark + chart.band, color="#e6eedf", zorder=0)
    if chart.changes:
        reach = max(0.02, *(max(-bar.share.low, bar.share.high) for bar in chart.bars))
        axes.set_xlim(-1.1 * reach, 1.1 * reach)
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda x, _: f"{100 * x:+.3g}" if round(x, 6) else "0")
        )
    else:
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlabel=chart.axis, ylim=(len(labels) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)
    return figure


def _histograms(chart: Histograms) -> Figure:
    figure = Figure((WIDTH, 2.3), layout="constrained")
    last = max(max(counts) for counts in chart.counts.values())
    for place, (title, counts) in enumerate(chart.counts.items(), 1):
        axes = figure.add_subplot(1, len(chart.counts), place)
        axes.bar(list(counts), [games / chart.games for games in counts.values()], color="#8c6a3c")
        axes.set(title=title, xlabel="Turn", ylabel="Games", xlim=(0.4, last + 0.6))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def _heat_map(chart: HeatMap, colours: Mapping[str, str]) -> Figure:
    rows = ceil(len(chart.plans) / 2)
    tall = min(max(chart.height / chart.width, 0.2), 1.5) * (WIDTH / 2 - 0.5) + 0.75
    figure = Figure((WIDTH, rows * tall), layout="constrained")
    for place, plan in enumerate(chart.plans, 1):
        axes = figure.add_subplot(rows, 2, place)
        colour = INK if plan.side is None else colours.get(plan.side, "#8c6a3c")
        counts = sorted(count for row in plan.counts for count in row if count) or [1]
        axes.imshow(
            plan.counts,
            cmap=LinearSegmentedColormap.from_list("heat", ["#ffffff", colour]),
            # Every game begins alike, so the first turns' squares would outshine all the rest.
            norm=PowerNorm(0.7, 0, counts[len(counts) * 97 // 100], clip=True),
            extent=(0, chart.width, chart.height, 0),
            interpolation="none",
        )
        for outline in chart.outlines:
            axes.plot(*zip(*outline, strict=True), color=GREY, linewidth=0.7)
        for x, y in plan.starts:
            axes.plot(x, y, "o", color=INK, fillstyle="none", markersize=5)
        axes.set(
            title=textwrap.shorten(plan.title, 44), xlim=(0, chart.width), ylim=(chart.height, 0)
        )
        axes.set_xticks([0, chart.width], ["0", f"{round(chart.width, 1):g} {chart.measure}"])
        axes.set_yticks([0, chart.height], ["", f"{round(chart.height, 1):g}"])
        axes.spines[:].set_visible(True)
    return figure
