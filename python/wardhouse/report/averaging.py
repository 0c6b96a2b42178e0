"""The results of `wardhouse average`, as text."""

from collections.abc import Iterator, Sequence
from typing import Any

from wardhouse.display.plain_text import aligned

_MOST_CANDIDATES, _MOST_LINES = 12, 5
_KINDS = {
    "all": "every subset of the optional columns",
    "nested": "nested, in the order of forward selection",
    "screened": "every subset of the columns that screening kept",
}


def as_text(result: dict[str, Any]) -> str:
    sections = [_data(result), _weights(result), _coefficients(result)]
    if "comparison" in result:
        sections.append(_comparison(result["comparison"]))
    if result["warnings"]:
        sections.append(iter(["Needs attention", *(f"  {text}" for text in result["warnings"])]))
    return "\n\n".join("\n".join(lines) for lines in sections)


def _data(result: dict[str, Any]) -> Iterator[str]:
    yield (
        f"{result['file']}: {result['rows']:,} of {result['rows_read']:,} rows used; "
        f"{result['outcome']} is {result['event']} in {result['events']:,}"
    )
    if dropped := result["rows_read"] - result["rows"]:
        yield f"  {dropped:,} dropped, for one or more of these reasons:"
    for reason, lines in result["dropped_lines"].items():
        shown = ", ".join(map(str, lines[:_MOST_LINES])) + (", ..." if lines[_MOST_LINES:] else "")
        yield f"    {reason}: {len(lines):,} (line{'s' if lines[1:] else ''} {shown})"
    yield from (f"  Left out {name}: {why}." for name, why in result["columns_left_out"].items())
    yield from (f"  {note}" for note in result["notes"])


def _weights(result: dict[str, Any]) -> Iterator[str]:
    penalty = "2" if result["penalty"] == "aic" else "log n"
    method = (
        "Optimal" if result["weighting"] == "optimal" else f"Smoothed {result['penalty'].upper()}"
    )
    yield f"{result['candidate_count']:,} candidate(s): {_KINDS[result['candidate_kind']]}"
    if result["always"]:
        yield f"Always in: {', '.join(result['always'])}"
    yield f"{method} weights; G = {result['criterion']:.3f} with lambda = {penalty}"
    weights = list(result["weights"].items())
    yield from (f"  {weight:.3f}  {name}" for name, weight in weights[:_MOST_CANDIDATES])
    if rest := weights[_MOST_CANDIDATES:]:
        yield f"  {sum(weight for _, weight in rest):.3f}  in {len(rest):,} other candidate(s)"


def _coefficients(result: dict[str, Any]) -> Iterator[str]:
    inclusion = result["inclusion"]
    rows = [
        ("Column", "Coefficient", "Inclusion"),
        ("(intercept)", f"{result['intercept']:.4g}", ""),
    ]
    for name, value in result["coefficients"].items():
        # A category is named `column=value`.
        column = max((c for c in inclusion if f"{name}=".startswith(f"{c}=")), key=len)
        rows.append((name, f"{value:.4g}", f"{inclusion[column]:.3f}"))
    return _aligned(rows)


def _comparison(results: list[dict[str, Any]]) -> Iterator[str]:
    for key, title in (("error", "Error rate"), ("brier", "Brier score")):
        yield f"{title} on the held-out rows; a difference below 0 favours averaging"
        rows = [("Training", "Splits", "Averaging", "Full model", "Difference", "Paired SE")]
        rows += [
            (
                f"{result['training_share']:.0%}",
                f"{result['splits']:,}",
                f"{result[key]['averaging']:.4f}",
                f"{result[key]['full']:.4f}",
                f"{result[key]['difference']:+.4f}",
                f"{result[key]['standard_error']:.4f}",
            )
            for result in results
        ]
        yield from _aligned(rows)
        yield ""
    yield "The standard errors are over splits of this table, not over new samples of patients."


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name, then numbers."""
    yield from aligned(rows, to_right=range(1, len(rows[0])))
