"""Observed against expected cost, for each hospital and each disease."""

from wardhouse.display import charts
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.formats import money, ratio
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row

MOST_ROWS = 300
MOST_DRAWN = 14
READINGS = {"above": "high", "below": "low", "within": "as expected"}

# Only those with 11 stays or more have one, and it tells nothing of the rest.
RATIO = Column("Observed over expected", "ratio", ratio, between=("low", "high"), rests_on="")
AMOUNTS = [
    Column("Stays", "stays", count),
    Column("Observed", "observed_cost", money),
    Column("Expected", "expected_cost", money),
    RATIO,
]
READING = Column("Reading", lambda row: READINGS.get(row.get("verdict", "")))
# The funnel's limits are on the log scale, and so is the range made from them.
HOSPITALS = """
    select *, facility_id as name, ratio * limit_95_low as low, ratio * limit_95_high as high
    from ml.hospital_costs
"""


def all_stays(db: Published) -> Row:
    """Both tables add up to this, as the Population section does."""
    return db.row("""
        select 'All stays' as name, count(*) as stays,
            (select coalesce(sum(actual_cost), 0) from scores.stay_costs) as observed_cost
        from marts.encounters
        where setting = 'inpatient'
    """)


def hospitals(db: Published) -> Table:
    rows = db.rows(f"{HOSPITALS} where disease_group = '(all)' order by ratio desc, name")
    everyone = all_stays(db)
    return Table(
        "Expected is what the same patients' stays would cost across all hospitals. One reads as "
        "high or low only beyond 99.8% limits, since many are compared.",
        [Column("Hospital", "name"), *AMOUNTS, READING],
        _with_rest(_largest(rows), everyone, "Smaller hospitals, none named, or no bill"),
        total=everyone,
        empty=_why_no_hospitals(db),
    )


def shown_hospitals(db: Published) -> list[Row]:
    """Those that the table names, the dearest first."""
    return [row for row in hospitals(db).rows if "ratio" in row]


def hospital_chart(db: Published) -> Chart:
    title, rows = "Hospitals against the expected", shown_hospitals(db)
    if len(rows) < 2:
        return charts.absent(title, _why_no_hospitals(db))
    sentence = "Each hospital's cost over what its patients explain, with its 95% range."
    if len(rows) > MOST_DRAWN:
        half = MOST_DRAWN // 2
        sentence += f" These are the {half} highest and the {half} lowest of {len(rows)}."
        rows = rows[:half] + rows[-half:]
    series = Series.with_ranges(RATIO.heading, rows, "ratio", "low", "high")
    return charts.intervals(
        title, sentence, Axis(RATIO.heading, ratio), column(rows, "name"), series, reference=1
    )


def hospitals_by_disease(db: Published) -> Table:
    return Table(
        "Where a hospital's cost for one disease is beyond the 99.8% limits.",
        [Column("Hospital", "name"), Column("Disease", "disease_group_name"), RATIO, READING],
        db.rows(f"""
            {HOSPITALS}
            where disease_group <> '(all)' and verdict <> 'within' and stays >= {SMALLEST_COUNT}
            order by observed_cost - expected_cost desc, name, disease_group
            limit {MOST_ROWS}
        """),
        empty="No hospital with 11 stays or more of a disease is out of line for it.",
    )


def diseases(db: Published) -> Table:
    # A ratio's variance, with each patient as one unit, since their stays go together.
    found = db.rows("""
        with patients as (
            select disease_group, count(*) as stays, sum(actual_cost) as observed,
                sum(expected_cost) as expected
            from scores.stay_costs
            group by disease_group, patient_id
        ),
        compared as (
            select *, sum(observed) over own / nullif(sum(expected) over own, 0) as ratio
            from patients
            window own as (partition by disease_group)
        ),
        summed as (
            select disease_group, ratio, sum(stays) as stays, sum(observed) as observed_cost,
                sum(expected) as expected_cost,
                exp(1.959964 / sum(observed) * sqrt(
                    sum((observed - ratio * expected) ^ 2) * count(*) / nullif(count(*) - 1, 0)
                )) as margin
            from compared
            group by all
        )
        select summed.*, ratio / margin as low, ratio * margin as high, name
        from summed
        join (select distinct disease_group, disease_group_name as name from marts.diseases)
            using (disease_group)
        order by observed_cost desc, disease_group
    """)
    everyone = all_stays(db)
    return Table(
        "Expected is the sum of what the model expects of each stay, knowing its disease, length "
        "and hospital, so a ratio far from 1 points to unusual bills.",
        [Column("Disease", "name"), *AMOUNTS, Column("Expected for one", _expected_for_one, money)],
        _with_rest(_largest(found), everyone, "Smaller groups, or no bill"),
        total=everyone,
        first_rows=8,
    )


def _expected_for_one(row: Row) -> float | None:
    return row["expected_cost"] / row["stays"] if "expected_cost" in row else None


def _with_rest(named: list[Row], everyone: Row, name: str) -> list[Row]:
    rest = {key: everyone[key] - sum(column(named, key)) for key in ("stays", "observed_cost")}
    return named + [rest | {"name": name}] * bool(named and rest["stays"])


def _largest(rows: list[Row]) -> list[Row]:
    """Those with stays enough to be named, in the same order."""
    sizes = sorted(column(rows, "stays"), reverse=True)
    fewest = max([SMALLEST_COUNT, *sizes[MOST_ROWS - 1 : MOST_ROWS]])
    return [row for row in rows if row["stays"] >= fewest]


def _why_no_hospitals(db: Published) -> str:
    named = db.row("select count(distinct facility_id) as hospitals from scores.stay_costs")
    if not named["hospitals"]:
        return "The input names no hospital for its stays, so none can be compared."
    return "Comparing hospitals takes two or more, each with 11 stays."
