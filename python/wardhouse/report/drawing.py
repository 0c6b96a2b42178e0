"""A chart as the JSON that templates/charts.js draws."""

import json
import math
from typing import Any

from wardhouse.display.charts import Axis, Chart, Values
from wardhouse.display.counts import count
from wardhouse.display.formats import MONEY, SHARES, Format


def in_currency(heading: str, show: Format, currency: str) -> str:
    return f"{heading} ({currency})" if currency and show in MONEY else heading


def drawing(chart: Chart, currency: str) -> str:
    is_to_scale = chart.kind == "lines" and all(isinstance(at, int | float) for at in chart.places)
    labels = [chart.across.show(at) for at in chart.places]
    mark = chart.mark
    if mark and chart.kind == "lines" and not is_to_scale:
        mark = (list(chart.places).index(mark[0]), mark[1])
    described = {
        "kind": chart.kind,
        "across": _axis(chart.across, currency),
        "measure": _axis(chart.measure, currency),
        "labels": labels,
        "positions": _as_shown(chart.places, chart.across.show) if is_to_scale else None,
        "mark": mark,
        "series": [
            {"style": series.style}
            | {
                part: _as_shown(getattr(series, part), chart.measure.show)
                for part in ("values", "low", "high")
            }
            for series in chart.series
        ],
        "readouts": [
            [
                f"{chart.across.label}: {label}" if is_to_scale else label,
                *_readout(chart, place, currency),
            ]
            for place, label in enumerate(labels)
        ],
    }
    return json.dumps(described, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def _axis(axis: Axis, currency: str) -> dict[str, Any]:
    label = in_currency(axis.label, axis.show, currency)
    return {"label": label, "isShare": axis.show in SHARES, "limits": axis.limits}


def _readout(chart: Chart, place: int, currency: str) -> list[str]:
    show = chart.measure.show
    missing = "hidden" if show is count else ""
    texts = [(series.name, series.text(place, show) or missing) for series in chart.series]
    lines = [f"{in_currency(name, show, currency)}: {text}" for name, text in texts if text]
    return lines or ["Too few to show"]


def _as_shown(values: Values, show: Format) -> list[float | None]:
    """Rounded as they are written, so that the page's source tells no more than the page."""

    def rounded(value: Any) -> float | None:
        if value is None or not math.isfinite(value):
            return None
        written = show(value).replace(",", "")
        try:
            return round(float(written.rstrip("%")) / (100 if written.endswith("%") else 1), 9)
        except ValueError:
            return float(f"{value:.3g}")

    return list(map(rounded, values))
