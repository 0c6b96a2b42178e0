"""What the members are expected to cost, and how well that was foretold on unseen data."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Figures, Summary, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import SMALLEST_COUNT, can_split, count
from wardhouse.display.formats import day, estimate, label, money, ratio, whole_percent
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row

METRICS = {
    "r2_capped": "R², costs capped",
    "r2": "R²",
    "cumming": "Cumming's measure",
    "observed_expected": "Observed over expected",
    "coverage": "Share within their 90% range",
}


def summary(db: Published, task: Row) -> Summary:
    totals = _totals(db)
    if totals["scored"] < SMALLEST_COUNT:
        return Summary(f"{count(totals['scored'])} people scored")
    line = f"{db.money(totals['cost'])} expected for {count(totals['scored'])} people"
    if level := db.metrics(task["task"], task["model"]).get("observed_expected"):
        line += f"; in a test, costs came to {level['value']:.0%} of the forecast"
    return Summary(line)


def section(db: Published, task: Row) -> list[Block]:
    measured = db.metrics(task["task"], task["model"])
    test = "This data has no year of costs to test it on."
    if "rows" in measured:
        test = f"It was tested on {count(measured['rows']['value'])} years of people's costs."
    ratios = db.rows("from ml.predictive_ratios order by dimension, subgroup")
    return [
        Text(
            "This predicts each covered person's charges and prescriptions in the 12 months after "
            f"{day(db.period['as_of'])}. {test}"
        ),
        _headlines(db, measured),
        Charts([_tenths(ratios)]),
        Details(
            "Accuracy, and how it was tested",
            [Text(task["message"]), _accuracy(db, task, measured), _ratios(ratios)],
        ),
    ]


def _totals(db: Published) -> Row:
    return db.row("""
        select count(*) as scored, sum(expected_cost) as cost,
            sum(expected_cost) filter (relative_risk >= 3) as high_cost,
            count(*) filter (relative_risk >= 3) as high
        from scores.patient_cost
    """)


def _headlines(db: Published, measured: dict[str, Row]) -> Figures:
    totals = _totals(db)
    if totals["scored"] < SMALLEST_COUNT:
        return Figures([(count(totals["scored"]), "people")])
    figures = [
        (db.money(totals["cost"]), f"expected in all, for {count(totals['scored'])} people"),
        (db.money(totals["cost"] / totals["scored"]), "for each, on average"),
    ]
    if totals["high"] and can_split(totals["high"], totals["scored"]):
        whose = f"of it is for the {count(totals['high'])} at three times the average or more"
        figures.append((whole_percent(totals["high_cost"] / totals["cost"]), whose))
    if level := measured.get("observed_expected"):
        figures.append(
            (whole_percent(level["value"]), "of the forecast is what the test's costs came to")
        )
    return Figures(figures)


def _accuracy(db: Published, task: Row, measured: dict[str, Row]) -> Table:
    other = db.row(
        "select model from ml.metrics where task = ? and model <> ?", task["task"], task["model"]
    )
    simple = db.metrics(task["task"], other["model"]) if other else {}
    rows = [
        {"name": name, "ours": measured[key], "simple": simple.get(key)}
        for key, name in METRICS.items()
        if key in measured
    ]
    columns = [Column("Measure", "name"), Column("The model", "ours", estimate)]
    if simple:
        columns.append(Column("Age, sex and prior cost alone", "simple", estimate))
    return Table("In the test.", columns, rows)


def _tenths(ratios: list[Row]) -> Chart:
    title = "Forecast against what followed"
    tenths = [row for row in _ratios(ratios).open_rows if row["dimension"] == "tenth"]
    if not tenths:
        return charts.absent(title, "The test had too few people to divide into tenths.")
    return charts.lines(
        title,
        "The test's people in tenths, from the lowest forecast to the highest.",
        Axis("Tenth", str),
        Axis("Mean cost", money),
        [tenth.lstrip("0") for tenth in column(tenths, "subgroup")],
        [
            Series("Observed", column(tenths, "mean_observed"), style="dots"),
            Series("Forecast", column(tenths, "mean_expected"), style="dashed"),
        ],
    )


def _ratios(ratios: list[Row]) -> Table:
    everyone = next((row for row in ratios if row["dimension"] == "all"), None)
    return Table(
        "Predictive ratios: above 1, a group was expected to cost more than it did.",
        [
            Column("Group", lambda row: f"{label(row['dimension'])} {row['subgroup']}".strip()),
            Column("Cases", "patients", count),
            Column("Observed mean", "mean_observed", money),
            Column("Expected over observed", "predictive_ratio", ratio, between=("low", "high")),
        ],
        [row for row in ratios if row is not everyone],
        total=everyone and everyone | {"dimension": "Everyone", "subgroup": ""},
        within="dimension",
    )
