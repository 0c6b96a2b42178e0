"""Charts as SVG text for the page itself, drawn by Matplotlib."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import EngFormatter, MaxNLocator

from wardhouse.display.blocks import Chart

BLUE, ORANGE, GREY = "#0b6fb0", "#d55e00", "#8a94a0"
ROUND_STEPS = [1, 2, 5, 10]

STYLE: dict[Any, Any] = {
    # The browser sets the text, so any script shows and no font is embedded.
    "svg.fonttype": "none",
    "svg.hashsalt": "wardhouse",
    # A dollar sign in the user's text is not the start of a formula.
    "text.parse_math": False,
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, "#009e73", "#cc79a7", GREY]),
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8ebef",
    "legend.frameon": False,
}

Series = Mapping[str, tuple[Sequence[Any], Sequence[Any]]]


def as_percent(share: float, position: object) -> str:
    return f"{share * 100:g}%"


def chart(
    sentence: str, x_label: str, y_label: str, draw: Callable[[Axes], object], left: float = 0.16
) -> Chart:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(5, 3.5))
        # Fixed margins, since fitting them takes longer than the drawing.
        axes = figure.add_axes((left, 0.16, 0.96 - left, 0.75), xlabel=x_label, ylabel=y_label)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
        draw(axes)
        if len(axes.get_legend_handles_labels()[1]) > 1:
            figure.legend(loc="upper right", ncols=4, borderaxespad=0, columnspacing=1)
        drawn = io.StringIO()
        no_credits = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(drawn, format="svg", metadata=no_credits)
    svg = drawn.getvalue()
    opening, body = svg[svg.index("<svg") :].split(">", 1)
    view_box = opening.split('viewBox="')[1].split('"')[0]
    return Chart(sentence, f'<svg viewBox="{view_box}" role="img">{body}')


def shares(sentence: str, x_label: str, y_label: str, series: Series, marker: str = "") -> Chart:
    """Percentages against percentages, over the diagonal."""

    def draw(axes: Axes) -> None:
        top = max(max(*x, *y) for x, y in series.values())
        axes.plot([0, top], [0, top], color=GREY, linestyle="--", linewidth=1)
        for name, (x, y) in series.items():
            axes.plot(x, y, label=name, marker=marker, markersize=4)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(as_percent)

    return chart(sentence, x_label, y_label, draw)


def over_time(sentence: str, y_label: str, series: Series) -> Chart:
    def draw(axes: Axes) -> None:
        for name, (months, values) in series.items():
            axes.plot(months, values, label=name, marker="." if len(months) < 40 else "")
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(ticks := AutoDateLocator(minticks=2, maxticks=7))
        axes.xaxis.set_major_formatter(ConciseDateFormatter(ticks, show_offset=False))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))

    return chart(sentence, "Month", y_label, draw)


def bars(
    sentence: str,
    x_label: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float]],
    is_share: bool = False,
) -> Chart:
    """Horizontal bars, the first at the top; several series stand side by side."""
    names = [label if len(label) <= 34 else label[:33] + "…" for label in labels]

    def draw(axes: Axes) -> None:
        height = 0.8 / len(series)
        for place, (name, values) in enumerate(series.items()):
            offset = (place + 0.5) * height - 0.4
            axes.barh([row + offset for row in range(len(values))], values, height, label=name)
        axes.set_yticks(range(len(names)), names, fontsize=9)
        axes.invert_yaxis()
        axes.grid(False, axis="y")
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=ROUND_STEPS))
        axes.xaxis.set_major_formatter(as_percent if is_share else EngFormatter(sep=""))

    left = min(0.06 + 0.0135 * max(map(len, names)), 0.52)
    return chart(sentence, x_label, "", draw, left)
