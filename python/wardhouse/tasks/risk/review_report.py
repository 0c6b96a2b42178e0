"""The folded part of a model card: what a reviewer asks of a risk model."""

import re
from itertools import accumulate

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.checks import model_checks
from wardhouse.display.counts import can_split, count, far_apart
from wardhouse.display.formats import estimate, label, number, percent, ratio, whole_percent, words
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row

COMPARED = {
    "auc": "AUC",
    "average_precision": "Average precision",
    "brier": "Brier score",
    "calibration_slope": "Calibration slope",
    "observed_expected": "Observed over expected",
    "fpr_at_miss_limit": "False alarms at the miss limit",
}
TOO_LOW, TOO_HIGH = "risk too low", "risk too high"


def accuracy(db: Published, task: Row, measured: dict[str, Row]) -> list[Block]:
    name, model = task["task"], task["model"]
    # A group's share of misses, times its count of outcomes, would give a small count.
    message = re.sub(r" \([\d.]+%\)", "", task["message"])
    blocks: list[Block] = [Text(f"The learner is {model}. {message}")]
    if "auc" in measured and can_split(measured["events"]["value"], measured["rows"]["value"]):
        blocks += [Charts(_curves(db, name)), _comparison(db, name, model)]
    earlier = db.rows(
        "from ml.metrics where task = ? and split like 'published%' order by split", name
    )
    sentence = "Track record: scores published earlier, against what then happened."
    record = _by_group(earlier, "split")
    return [*blocks, Table(sentence, [Column("Scores", "split"), *_MEASURES], record, overlap=True)]


def groups(db: Published, task: str, measured: dict[str, Row]) -> list[Block]:
    others = db.rows(
        "from ml.subgroup_metrics where task = ? and split = 'cross_validation' "
        "order by dimension <> 'year', dimension, subgroup",
        task,
    )
    cross_validated = Table(
        "By year, and any group too small for the test. This is another evaluation: "
        "cross-validation, whose fits also learnt from other people in the same and later years. "
        "Its figures differ a little from the test's, even for the same people.",
        _BY_GROUP,
        _by_group(others, "dimension", "subgroup"),
        total=_everyone(db, task, "cross_validation"),
        within="dimension",
    )
    return [_test_groups(db, task), *model_checks(db, task), cross_validated] if measured else []


def groups_off(db: Published, task: str, by: float = 1.0) -> list[str]:
    """The groups on show whose range of observed over expected lies beyond `by`, or its inverse."""
    return [
        f"{_name(group)}, who had {group['observed_expected']['value']:.2f} times "
        "the outcomes predicted"
        for group in sorted(
            (group for group in _test_groups(db, task).open_rows if _verdict(group, by)),
            key=lambda group: -group["observed_expected"]["value"],
        )
    ]


def cohort(db: Published, task: str, shows_scored: bool) -> list[Block]:
    steps = db.rows("from ml.attrition where task = ? order by step", task)
    # The last step says who was learnt from, and the last with any scored says who was scored.
    scored = min((step["scored_rows"] for step in steps if step["scored_rows"]), default=0)
    distinct: dict[tuple[int, int], Row] = {}
    for step in steps:
        distinct.setdefault((step["training_rows"], step["scored_rows"] or scored), step)
    kept = far_apart(reversed(distinct), lambda counts: counts)
    table = Table(
        "Who is left after each rule that removes 11 or more; a person counts at each date.",
        [
            Column("Rule", "description"),
            Column("To learn from", "training_rows", count),
            Column("To score" if shows_scored else "", "scored_rows", count),
        ],
        [distinct[counts] for counts in reversed(kept)],
        overlap=True,
    )
    return [table, *_drift(db, task, scored)]


def _name(group: Row) -> str:
    if group["dimension"] == "sex" and group["subgroup"] in ("female", "male"):
        return f"{group['subgroup']}s"
    return f"{words(group['dimension'])} {group['subgroup']}"


def _verdict(group: Row, by: float = 1.0) -> str:
    found = group.get("observed_expected")
    if not found or found["low"] is None or found["high"] is None:
        return ""
    return TOO_LOW if found["low"] > by else TOO_HIGH if found["high"] < 1 / by else ""


def _cases(group: Row) -> float | None:
    return group.get("rows", {}).get("value")


_MEASURES = [
    Column("Cases", _cases, count),
    Column("Outcomes", lambda group: group.get("events", {}).get("value"), count, out_of=_cases),
    Column("AUC", "auc", estimate),
    Column("Observed over expected", "observed_expected", lambda row: estimate(row, ratio)),
]
_BY_GROUP = [
    Column("Group", lambda group: f"{label(group['dimension'])} {group['subgroup']}".strip()),
    *_MEASURES,
    Column("Reading", _verdict, is_verdict=True),
]


def _by_group(rows: list[Row], *keys: str) -> list[Row]:
    """Rows of metrics, turned into one row for each group."""
    found: dict[tuple[str, ...], Row] = {}
    for row in rows:
        found.setdefault(tuple(row[key] for key in keys), dict(row))[row["metric"]] = row
    return list(found.values())


def _everyone(db: Published, task: str, *splits: str) -> Row:
    rows = db.rows(
        "from ml.metrics semi join ml.models using (task, model) where task = ? and split in ?",
        task,
        list(splits),
    )
    return {row["metric"]: row for row in rows} | {"dimension": "Everyone", "subgroup": ""}


def _test_groups(db: Published, task: str) -> Table:
    rows = db.rows(
        "from ml.subgroup_metrics where task = ? and split <> 'cross_validation' "
        "order by dimension, subgroup",
        task,
    )
    return Table(
        "Each group in the test that has 11 outcomes or more. The last column marks a range that "
        "leaves out 1, as one in twenty will by chance. AUC within an age band is lower by its "
        "nature.",
        _BY_GROUP,
        _by_group(rows, "dimension", "subgroup"),
        total=_everyone(db, task, "test", "external"),
        within="dimension",
        empty="No group had enough outcomes in the test to be measured by itself.",
        first_rows=24,
    )


def _curves(db: Published, task: str) -> list[Chart]:
    bands = db.rows("from ml.risk_bands where task = ? order by band", task)
    if len(bands) < 2:
        why = "The test had too few outcomes to divide into bands of risk."
        return [charts.absent("Calibration and ROC curves", why)]

    def running(parts: list[float]) -> list[float]:
        return [total / sum(parts) for total in accumulate(parts, initial=0)]

    events = [band["weight"] * band["observed"] for band in bands]
    others = running([band["weight"] * (1 - band["observed"]) for band in bands])
    predicted, observed = (column(bands, name)[::-1] for name in ("predicted", "observed"))
    return [
        charts.lines(
            "Calibration",
            "Each point is a group of similar risk; on the dashed line, the risk was as predicted.",
            Axis("Predicted risk", percent),
            Axis("Observed rate", percent),
            predicted,
            [
                Series("Observed", observed, style="dots"),
                Series("Predicted", predicted, style="guide"),
            ],
        ),
        charts.lines(
            "ROC curve",
            "Catching more of those who have the outcome also flags more who do not.",
            Axis("Others flagged", whole_percent, (0, 1)),
            Axis("Outcomes caught", whole_percent, (0, 1)),
            others,
            [Series("By the model", running(events)), Series("At random", others, style="guide")],
        ),
    ]


def _comparison(db: Published, task: str, model: str) -> Table:
    others = db.rows(
        "select distinct model from ml.metrics where task = ? and split = 'test' and model <> ? "
        "order by model",
        task,
        model,
    )
    by_model = {name: db.metrics(task, name) for name in [model, *column(others, "model")]}
    return Table(
        "The model in use, first, and those that it was compared with in the test.",
        [Column("Measure", "measure"), *(Column(label(name), name, estimate) for name in by_model)],
        [
            {"measure": heading} | {name: found.get(metric) for name, found in by_model.items()}
            for metric, heading in COMPARED.items()
        ],
    )


def _drift(db: Published, task: str, scored: int) -> list[Block]:
    monitored = db.rows(
        "select drift.*, coalesce(label, 'outcome rate after ' || drift.name) as label "
        "from ml.drift left join ml.feature_importance using (task, family, name) "
        "where task = ? order by importance desc nulls first, family, name",
        task,
    )
    moved = [row for row in monitored if row["is_drift"]]
    return [
        Text(
            f"{len(moved) or 'None'} of the {len(monitored)} things watched moved since training."
        ),
        Table(
            "Their averages, and the share with a record, at the same length of history.",
            [
                Column("What", lambda row: words(row["label"])),
                Column("", lambda row: round((row.get("recorded_now") or 0) * scored), count),
                Column("Before", "before", number),
                Column("Now", "now", number),
                Column("Recorded before", "recorded_before", whole_percent),
                Column("Recorded now", "recorded_now", whole_percent),
            ],
            moved,
            overlap=True,
        ),
    ]
