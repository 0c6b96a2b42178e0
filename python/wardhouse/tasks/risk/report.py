"""A model card for each risk model."""

from collections.abc import Iterator
from itertools import accumulate

from wardhouse.display import charts
from wardhouse.display.blocks import (
    Block,
    Chart,
    Charts,
    Column,
    Figures,
    Heading,
    Row,
    Section,
    Table,
    Text,
    estimate,
    number,
    percent,
)
from wardhouse.display.checks import model_checks
from wardhouse.display.counts import count, is_small
from wardhouse.display.published import Published, column
from wardhouse.settings.outcomes import READMISSION
from wardhouse.sql import literal
from wardhouse.tasks.protocol import Summary

COMPARED = {
    "auc": "AUC",
    "average_precision": "Average precision",
    "brier": "Brier score",
    "calibration_slope": "Calibration slope",
    "observed_expected": "Observed over expected",
    "fpr_at_miss_limit": "False alarms at the miss limit",
}
DRIVERS = 10


def summary(db: Published, task: Row) -> Summary:
    scores = f"scores.patient_risk where outcome = {literal(task['task'])}"
    if task["task"] == READMISSION:
        scores = "scores.readmission_risk"
    (counts,) = db.rows(
        f"select count(*) as scored, count(*) filter (is_high_risk) as flagged from {scores}"
    )
    line = "{scored:,} scored, {flagged:,} flagged".format(**counts)
    measured = db.metrics(task["task"], task["model"])
    if (auc := measured.get("auc")) and (missed := measured.get("missed_share")):
        line += f"; on unseen data AUC {auc['value']:.3f} and {missed['value']:.1%} missed"
    return Summary(_worklist_line(db, task["task"], measured) + line, **counts)


def _worklist_line(db: Published, task: str, measured: dict[str, Row]) -> str:
    line = ""
    # Spark publishes no bi tables.
    if db.rows("from information_schema.tables where table_schema = 'bi'"):
        (listed,) = db.rows("select count(*) as people from bi.worklist where outcome = ?", task)
        line = f"{listed['people']:,} on the worklist. "
    if "listed_precision" in measured:
        share, caught, precision = (
            measured[f"listed_{name}"]["value"] for name in ("share", "caught_share", "precision")
        )
        events = "events" if _counts_every_event(db, task) else "events other than childbirth"
        line += (
            f"On unseen data the top {round(100 * share, 1):g}% held {caught:.0%} of the {events}, "
            f"and {precision:.0%} of them had one. "
        )
    return line


def _counts_every_event(db: Published, task: str) -> bool:
    return not db.rows(
        "from ml.capacity where task = ? and top_share = 1 "
        "and non_birth_events_caught < events_caught",
        task,
    )


def model_card(db: Published, task: Row) -> Section:
    name, model = task["task"], task["model"]
    measured = db.metrics(name, model)
    blocks: list[Block] = [Text(f"The learner is {model}. {task['message']}")]
    if "auc" in measured and not is_small(measured["events"]["value"]):
        blocks += [_headlines(measured), Charts([*_curves(db, name), *_drivers(db, name)])]
        blocks += [_capacity(db, name), _comparison(db, name, model)]
    else:
        blocks += [Text("There are too few unseen outcomes to show how well it does.")]
        blocks += [Charts(list(_drivers(db, name)))]
    blocks += [Heading("Cohort"), _cohort(db, name), *_subgroups(db, name), *_drift(db, name)]
    blocks += model_checks(db, name)
    return Section(f"Risk: {name.replace('_', ' ')}", blocks + _published(db, name))


def _headlines(measured: dict[str, Row]) -> Figures:
    value = {name: row["value"] for name, row in measured.items()}
    figures = []
    if "listed_precision" in value:
        figures += [
            (percent(value["listed_caught_share"]), "of outcomes were on the worklist"),
            (percent(value["listed_precision"]), "of the worklist had one"),
        ]
    figures += [
        (f"{value['auc']:.2f}", "AUC: 0.5 is chance, 1 is perfect"),
        (percent(value["event_rate"]), "had the outcome"),
        (f"{value['observed_expected']:.2f}", "outcomes seen for each one predicted"),
        (percent(value["flagged_share"]), "were flagged"),
    ]
    if not is_small(round(value["missed_share"] * value["events"])):
        figures.append((percent(value["missed_share"]), "of outcomes were not flagged"))
    return Figures(figures)


def _curves(db: Published, task: str) -> Iterator[Chart]:
    bands = db.rows("from ml.risk_bands where task = ? order by band", task)
    if len(bands) < 2:
        return

    def running(parts: list[float]) -> list[float]:
        return [total / sum(parts) for total in accumulate(parts, initial=0)]

    sizes = column(bands, "weight")
    events = [band["weight"] * band["observed"] for band in bands]
    caught = running(events)
    yield charts.shares(
        "Working down from the highest risk, the further the curve is above the dashed line, the "
        "more outcomes are caught for each patient contacted.",
        "Patients contacted",
        "Outcomes caught",
        {task: (running(sizes), caught)},
    )
    yield charts.shares(
        "The ROC curve: catching more of those who have the outcome also flags more who do not.",
        "Others flagged (false-positive rate)",
        "Outcomes caught (sensitivity)",
        {task: (running([n - e for n, e in zip(sizes, events, strict=True)]), caught)},
    )
    yield charts.shares(
        "Each point is a group of similar risk; on the dashed line, the risk was as predicted.",
        "Predicted risk",
        "Observed rate",
        {task: (column(bands, "predicted"), column(bands, "observed"))},
        marker="o",
    )


def _drivers(db: Published, task: str) -> Iterator[Chart]:
    top = db.rows(
        "select label, sum(importance) as importance from ml.feature_importance where task = ? "
        f"group by label order by importance desc, label limit {DRIVERS}",
        task,
    )
    if top:
        yield charts.bars(
            "What the model leans on most; these go with the outcome, and need not cause it.",
            "Share of the model's weight",
            column(top, "label"),
            {task: column(top, "importance")},
            is_share=True,
        )


def _capacity(db: Published, task: str) -> Table:
    births = "" if _counts_every_event(db, task) else " Stays for childbirth are not counted."
    return Table(
        f"What a worklist of each size would have caught.{births}",
        [
            Column("Contact the top", lambda row: f"{row['top_share']:.0%}"),
            Column("Patients", "patients", count),
            Column("Outcomes caught", "non_birth_events_caught", count),
            Column("Of all outcomes", "non_birth_caught_share", percent),
            Column("Of those contacted", "non_birth_precision", percent),
        ],
        db.rows("from ml.capacity where task = ? and top_share < 1 order by top_share", task),
    )


def _comparison(db: Published, task: str, model: str) -> Table:
    others = db.rows(
        "select distinct model from ml.metrics where task = ? and split = 'test' and model <> ? "
        "order by model",
        task,
        model,
    )
    by_model = {name: db.metrics(task, name) for name in [model, *column(others, "model")]}
    return Table(
        "The model in use and those it was compared with, on unseen data, with 95% intervals.",
        [Column("Measure", "measure"), *(Column(name, name, estimate) for name in by_model)],
        [
            {"measure": label} | {name: found.get(metric) for name, found in by_model.items()}
            for metric, label in COMPARED.items()
        ],
    )


def _cohort(db: Published, task: str) -> Table:
    steps = db.rows("from ml.attrition where task = ? order by step", task)
    shown = steps[:1]
    for step in steps[1:]:
        keys = [key for key in ("training_rows", "scored_rows") if step[key] is not None]
        lost = [shown[-1][key] - step[key] for key in keys]
        # A step that leaves out a handful would give their count by subtraction.
        if any(lost) and not any(map(is_small, lost)):
            shown.append(step)
    return Table(
        "Who is left after each rule that removes anyone; a patient counts at each cut-off.",
        [
            Column("Rule", "description"),
            Column("To learn from", "training_rows", count),
            Column("To score", "scored_rows", count),
        ],
        shown,
    )


def _by_group(rows: list[Row], sentence: str, *labels: Column) -> Table:
    """Rows of metrics, turned into one row for each group."""
    groups: dict[tuple[str, ...], Row] = {}
    for row in rows:
        key = tuple(label.value(row) for label in labels)
        groups.setdefault(key, dict(row))[row["metric"]] = row
    return Table(
        sentence,
        [
            *labels,
            Column("Patients", lambda group: group["rows"]["value"], count),
            Column("Outcomes", lambda group: group["events"]["value"], count),
            Column("AUC", lambda group: group.get("auc"), estimate),
            Column(
                "Observed over expected", lambda group: group.get("observed_expected"), estimate
            ),
        ],
        list(groups.values()),
    )


def _subgroups(db: Published, task: str) -> list[Block]:
    rows = db.rows("from ml.subgroup_metrics where task = ? order by dimension, subgroup", task)
    sentence = "How well it does for each group; AUC within an age band is lower by its nature."
    group = Column("Group", lambda row: f"{row['dimension']} {row['subgroup']}")
    return [Heading("Subgroups"), _by_group(rows, sentence, group)] if rows else []


def _published(db: Published, task: str) -> list[Block]:
    rows = db.rows(
        "from ml.metrics where task = ? and split like 'published%' order by split", task
    )
    sentence = "Scores published earlier, against what then happened."
    return [Heading("Track record"), _by_group(rows, sentence, Column("Scores", "split"))] * bool(
        rows
    )


def _drift(db: Published, task: str) -> list[Block]:
    monitored = db.rows(
        "select drift.*, coalesce(label, 'outcome rate after ' || drift.name) as label "
        "from ml.drift left join ml.feature_importance using (task, family, name) "
        "where task = ? order by importance desc nulls first, family, name",
        task,
    )
    moved = [row for row in monitored if row["is_drift"]]
    return [
        Heading("Drift"),
        Text(
            f"{len(moved) or 'None'} of the {len(monitored)} things watched moved since training."
        ),
        Table(
            "Their averages, and the share with a record, at the same length of history.",
            [
                Column("What", "label"),
                Column("Before", "before", number),
                Column("Now", "now", number),
                Column("Recorded before", "recorded_before", percent),
                Column("Recorded now", "recorded_now", percent),
            ],
            moved,
        ),
    ]
