"""How well each visit's drugs are predicted."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Figures, Summary, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.formats import estimate, label, percent, whole
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row

MOST_DRUGS = 8


def summary(db: Published, task: Row) -> Summary:
    line = f"likely drugs listed for {count(_scored(db))} visits"
    if "recall_at_10" in (value := _measured(db, task)):
        line += f"; in a test, ten guesses held {value['recall_at_10']:.1%} of the drugs"
    return Summary(line)


def section(db: Published, task: Row) -> list[Block]:
    groups: dict[tuple[str, str], Row] = {}
    for row in db.rows("from ml.prescribing_metrics order by level, subgroup"):
        group = groups.setdefault((row["level"], row["subgroup"]), dict(row))
        group[f"{row['model']} {row['metric']}"] = row
    judged = [
        group
        for group in groups.values()
        if "ranker recall_at_10" in group and group["ranker rows"]["value"] >= SMALLEST_COUNT
    ]
    everyone = [group for group in judged if group["subgroup"] == "all"]
    value, figures = (
        _measured(db, task),
        [(count(_scored(db)), "visits have a list of likely drugs")],
    )
    if "recall_at_10" in value:
        tested = f"in a test on {count(value['rows'])} visits"
        figures += [
            (
                percent(value["recall_at_10"]),
                f"of a visit's drugs were in ten guesses, {tested}",
            ),
            (
                percent(value["top_k_accuracy"]),
                "were found with just one guess for each drug",
            ),
        ]
    return [
        Text(
            "This predicts which drugs a visit ends with. It describes what doctors do, and is not "
            "medical advice."
        ),
        Figures(figures),
        Charts([_recall(everyone), _demand(db)]),
        Details("Accuracy, and how it was tested", [Text(task["message"]), _accuracy(judged)]),
    ]


def _scored(db: Published) -> int:
    return db.row("select count(distinct visit_id) as visits from scores.visit_drugs")["visits"]


def _measured(db: Published, task: Row) -> dict[str, float]:
    rows = db.rows("from ml.metrics where task = ? and model = ?", task["task"], task["model"])
    value = {row["metric"]: row["value"] for row in rows}
    return value if value.get("rows", 0) >= SMALLEST_COUNT else {}


def _accuracy(groups: list[Row]) -> Table:
    visits = {g["level"]: g["ranker rows"]["value"] for g in groups if g["subgroup"] == "all"}
    return Table(
        "On unseen visits with a prescription. For a visit with k drugs, top-k accuracy is the "
        "share of them among the model's first k.",
        [
            Column("Level", lambda row: label(row["level"])),
            Column("Patients", "subgroup"),
            Column(
                "Visits",
                lambda row: row["ranker rows"]["value"],
                count,
                out_of=lambda row: visits.get(row["level"]),
            ),
            Column("Top-k accuracy", "ranker top_k_accuracy", estimate),
            Column("Recall at 10", "ranker recall_at_10", estimate),
        ],
        groups,
        overlap=True,
    )


def _recall(levels: list[Row]) -> Chart:
    title = "Drugs found in ten guesses"
    if not levels:
        return charts.absent(
            title, "Too few visits that the model had not seen have a prescription."
        )
    models = {"By the model": "ranker", "By naming the commonest": "commonest"}
    return charts.bars(
        title,
        "The share of a visit's drugs, at each level of detail.",
        Axis("Drugs found", percent, (0, 1)),
        [label(level) for level in column(levels, "level")],
        [
            Series(name, [level[f"{model} recall_at_10"]["value"] for level in levels])
            for name, model in models.items()
            if f"{model} recall_at_10" in levels[0]
        ],
    )


def _demand(db: Published) -> Chart:
    title = "The last year's commonest drugs"
    drugs = db.rows(f"""
        with listed as (
            from scores.visit_drugs
            where level = (select max(level) from scores.visit_drugs)
        )
        select drug, round(sum(probability)) as expected, count(labels.drug) as prescribed
        from listed
        left join ml.prescribing_labels as labels using (visit_id, level, drug)
        group by drug
        having prescribed >= {SMALLEST_COUNT}
        order by prescribed desc, drug
        limit {MOST_DRUGS}
    """)
    if not drugs:
        return charts.absent(title, "No drug was prescribed at 11 of the last year's visits.")
    return charts.bars(
        title,
        "At the visits where each was among the ten guesses.",
        Axis("Visits", whole),
        column(drugs, "drug"),
        [Series(label(name), column(drugs, name)) for name in ("expected", "prescribed")],
    )
