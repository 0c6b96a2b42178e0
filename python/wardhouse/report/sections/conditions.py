"""How ill the members are: their chronic conditions, and CMS's HCC risk scores."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Heading, Text
from wardhouse.display.charts import Axis, Series
from wardhouse.display.counts import count
from wardhouse.display.formats import label, percent, ratio
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.report.sections.measures import caveats

MOST_DRAWN = 10


def conditions(db: Published) -> list[Block]:
    return [
        Text("These rest on the diagnoses that were coded, so they miss what was not."),
        Heading("Chronic conditions"),
        *_chronic(db),
        *caveats(db, "chronic_conditions"),
        Heading("HCC risk scores"),
        *_scores(db),
        *caveats(db, "hcc"),
        Details("Conditions coded last year, but not yet this year", _recapture(db)),
    ]


def _chronic(db: Published) -> list[Block]:
    if not db.has("marts.patient_conditions"):
        return []
    rows = db.rows("""
        with members as (
            select patient_id from marts.patient_years, quality.data_period where year = year(as_of)
        )
        select description as name, count(*) as people, (select count(*) from members) as members,
            count(*) / (select count(*) from members) as share
        from marts.patient_conditions
        semi join members using (patient_id)
        where is_current
        group by name
        order by people desc, name
    """)
    table = Table(
        f"People with cover or care in {db.period['as_of'].year} who now meet CMS's rule for "
        "each. One person may have several.",
        [
            Column("Condition", lambda row: label(row["name"])),
            Column("People", "people", count, out_of="members"),
            Column("Share", "share", percent),
        ],
        rows,
        overlap=True,
        empty="Nobody has a chronic condition on record.",
    )
    if not (top := table.open_rows[:MOST_DRAWN]):
        return [table] if rows or not caveats(db, "chronic_conditions") else []
    chart = charts.bars(
        "The commonest",
        f"Among people with cover or care in {db.period['as_of'].year}.",
        Axis("Share of people", percent),
        [label(name) for name in column(top, "name")],
        [Series("Share", column(top, "share"))],
    )
    return [Charts([chart]), Details("Every chronic condition", [table])]


def _scores(db: Published) -> list[Block]:
    if not db.has("scores.patient_hcc"):
        return []
    years = db.rows("""
        select year, count(*) as people, avg(risk_score) as mean, median(risk_score) as median,
            quantile_cont(risk_score, 0.9) as high
        from scores.patient_hcc
        group by year
        order by year
    """)
    sentence = (
        "CMS's score (V28, before normalisation) of how costly a year's diagnoses make a person. "
        "It was made for Medicare, where about 1 is average, so a younger population scores lower."
    )
    columns = [
        Column("Year of diagnoses", "year"),
        Column("", "people", count),
        Column("Mean", "mean", "{:.3f}".format),
        Column("Median", "median", ratio),
        Column("Top tenth from", "high", ratio),
    ]
    return [Table(sentence, columns, years, overlap=True)]


def _recapture(db: Published) -> list[Block]:
    if not db.has("scores.hcc_recapture"):
        return []
    rows = db.rows("""
        select description, count(*) as people
        from scores.hcc_recapture
        where year = (select max(year) from scores.hcc_recapture)
        group by description
        order by people desc, description
    """)
    table = Table(
        "Chronic conditions that count towards the score. Each asks for a review, not for a code.",
        [Column("Condition", "description"), Column("People", "people", count)],
        rows,
        overlap=True,
        empty="None is listed.",
    )
    return [table, *caveats(db, "hcc_recapture")]
