"""What the members are expected to cost, and how well that was foretold on unseen data."""

from collections.abc import Iterator

from wardhouse.display import charts
from wardhouse.display.blocks import (
    Block,
    Chart,
    Charts,
    Column,
    Figures,
    Row,
    Section,
    Table,
    Text,
    estimate,
    money,
    percent,
)
from wardhouse.display.counts import count, is_small
from wardhouse.display.published import Published, column
from wardhouse.tasks.patient_cost.assessment import BASELINE
from wardhouse.tasks.protocol import Summary

METRICS = {
    "r2_capped": "R², costs capped",
    "r2": "R²",
    "cumming": "Cumming's measure",
    "observed_expected": "Observed over expected",
    "coverage": "Share within their 90% interval",
}


def summary(db: Published, task: Row) -> Summary:
    totals, found = _totals(db), db.metrics(task["task"], task["model"])
    line = f"{totals['scored']:,} scored"
    if totals["scored"] and not is_small(totals["scored"]):
        line += f", expected to cost {money(totals['cost'])} in the next 12 months"
    if "r2_capped" in found:
        line += (
            f"; on unseen data R² {found['r2_capped']['value']:.3f}, and costs came to "
            f"{found['observed_expected']['value']:.2f} of those expected"
        )
    return Summary(line, totals["scored"])


def section(db: Published, task: Row) -> Section:
    blocks: list[Block] = [
        Text(f"{task['message']} Costs are charges and prescriptions of the next 12 months."),
        _headlines(_totals(db)),
    ]
    if ratios := db.rows("from ml.predictive_ratios order by dimension, subgroup"):
        blocks += [_accuracy(db, task), Charts(list(_tenths(ratios))), _ratios(ratios)]
    return Section("Next year's cost", blocks)


def _totals(db: Published) -> Row:
    (totals,) = db.rows("""
        select count(*) as scored, sum(expected_cost)::double as cost,
            (sum(expected_cost) filter (relative_risk >= 3))::double as high_cost,
            count(*) filter (relative_risk >= 3) as high
        from scores.patient_cost
    """)
    return totals


def _headlines(totals: Row) -> Figures:
    figures = [(count(totals["scored"]), "members")]
    if totals["scored"] and not is_small(totals["scored"]):
        figures += [
            (money(totals["cost"]), "expected in all"),
            (money(totals["cost"] / totals["scored"]), "a member"),
        ]
    if totals["high"] and not is_small(totals["high"]):
        label = f"of it for the {count(totals['high'])} at three times the mean or more"
        figures.append((percent(totals["high_cost"] / totals["cost"]), label))
    return Figures(figures)


def _accuracy(db: Published, task: Row) -> Table:
    ours, simple = (db.metrics(task["task"], model) for model in (task["model"], BASELINE))
    rows = [
        {"name": name, "ours": ours[key], "simple": simple.get(key)}
        for key, name in METRICS.items()
        if key in ours
    ]
    columns = [Column("Measure", "name"), Column("The model", "ours", estimate)]
    if simple:
        columns.append(Column("Age, sex and prior cost alone", "simple", estimate))
    return Table("On unseen data, with 95% intervals.", columns, rows)


def _tenths(ratios: list[Row]) -> Iterator[Chart]:
    tenths = [r for r in ratios if r["dimension"] == "tenth" and not is_small(r["patients"])]
    if tenths:
        yield charts.bars(
            "Expected and observed cost on unseen data, by tenth of expected cost.",
            "Mean cost",
            column(tenths, "subgroup"),
            {name: column(tenths, f"mean_{name}") for name in ("expected", "observed")},
        )


def _ratios(ratios: list[Row]) -> Table:
    def ratio(heading: str, source: str) -> Column:
        return Column(heading, source, "{:.2f}".format)

    return Table(
        "Predictive ratios: above 1, a group was expected to cost more than it did.",
        [
            Column("By", lambda row: row["dimension"].replace("_", " ")),
            Column("Group", "subgroup"),
            Column("Members", "patients", count),
            Column("Observed mean", "mean_observed", money),
            ratio("Ratio", "predictive_ratio"),
            ratio("Low", "low"),
            ratio("High", "high"),
        ],
        ratios,
    )
