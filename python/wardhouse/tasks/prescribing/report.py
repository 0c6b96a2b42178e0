"""How well each visit's drugs are predicted."""

from collections.abc import Iterator

from wardhouse.display import charts
from wardhouse.display.blocks import Chart, Charts, Column, Row, Section, Table, Text, estimate
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.published import Published, column
from wardhouse.tasks.protocol import Summary

MOST_DRUGS = 10


def summary(db: Published, task: Row) -> Summary:
    (counts,) = db.rows("select count(distinct visit_id) as scored from scores.visit_drugs")
    return Summary(f"{counts['scored']:,} visits scored. {task['message']}", **counts)


def prescribing(db: Published, task: Row) -> Section:
    groups: dict[tuple[str, str], Row] = {}
    for row in db.rows("from ml.prescribing_metrics order by level, subgroup"):
        group = groups.setdefault((row["level"], row["subgroup"]), dict(row))
        group[f"{row['model']} {row['metric']}"] = row
    judged = [
        group
        for group in groups.values()
        if "ranker recall_at_10" in group and group["ranker rows"]["value"] >= SMALLEST_COUNT
    ]
    return Section(
        "Prescribing",
        [
            Text(f"{task['message']} It describes what doctors do, and is not medical advice."),
            Charts([*_recall([row for row in judged if row["subgroup"] == "all"]), *_demand(db)]),
            Table(
                "On unseen visits with a prescription. For a visit with k drugs, top-k accuracy is "
                "the share of them among the model's first k.",
                [
                    Column("Level", lambda row: row["level"].replace("_", " ")),
                    Column("Patients", "subgroup"),
                    Column("Visits", lambda row: row["ranker rows"]["value"], count),
                    Column("Top-k accuracy", "ranker top_k_accuracy", estimate),
                    Column("Recall at 10", "ranker recall_at_10", estimate),
                ],
                judged,
            ),
        ],
    )


def _recall(levels: list[Row]) -> Iterator[Chart]:
    models = {"the model": "ranker", "the commonest drugs": "commonest"}
    if levels:
        yield charts.bars(
            "How many of a visit's drugs are among ten guesses, by the model or by always naming "
            "the commonest.",
            "Drugs found",
            [level.replace("_", " ") for level in column(levels, "level")],
            {
                label: [level[f"{model} recall_at_10"]["value"] for level in levels]
                for label, model in models.items()
                if f"{model} recall_at_10" in levels[0]
            },
            is_share=True,
        )


def _demand(db: Published) -> Iterator[Chart]:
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
    if drugs:
        yield charts.bars(
            "The last year's commonest drugs, expected and prescribed, at the visits where each "
            "was among the ten guesses.",
            "Visits",
            column(drugs, "drug"),
            {name: column(drugs, name) for name in ("expected", "prescribed")},
        )
