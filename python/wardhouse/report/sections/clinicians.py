"""Each clinician's panel of members, against what such members usually cost and need."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import count
from wardhouse.display.formats import money, ratio
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.report.sections.measures import BUILT_EARLIER
from wardhouse.rows import Row

MOST_ROWS = 300
MOST_DRAWN = 12


def clinicians(db: Published) -> list[Block]:
    if not db.has("bi.panels"):
        return [BUILT_EARLIER]
    panels = db.rows("""
        from bi.panels
        qualify year = max(year) over ()
        order by cost_ratio desc nulls last, admission_ratio desc nulls last, provider_id
    """)
    compared = [
        row for row in panels if row["cost_ratio"] is not None or row["admission_ratio"] is not None
    ]
    if not compared:
        why = (
            "no clinician has a panel of 20"
            if panels
            else "the input names none on its outpatient visits"
        )
        return [Text(f"Clinicians cannot be compared, since {why}.")]
    largest = sorted(compared, key=lambda row: -row["members"])[:MOST_ROWS]
    table = Table(
        f"Panels of 20 or more in {panels[0]['year']}"
        + (f", the largest {MOST_ROWS}." if len(compared) > MOST_ROWS else "."),
        [
            Column("Clinician", "provider_id"),
            Column("Members", "members", count),
            Column("Cost", "cost", money, rests_on="members"),
            Column("Expected", "expected_cost", money, rests_on="members"),
            _ratio("Cost over expected", "cost_ratio", "members"),
            Column("", "admissions", count),
            _ratio("Stays over expected", "admission_ratio", "admissions"),
        ],
        [row for row in compared if row in largest],
        first_rows=8,
    )
    return [
        Text(
            "Each member belongs to the clinician whom they saw most. A panel's cost and hospital "
            "stays are set against what is usual for its members' age, sex and illness. "
            f"{_how_many(compared)}A high ratio may be illness that the data does not show."
        ),
        Charts([_chart(table.rows_showing("members"))]),
        table,
    ]


def _how_many(panels: list[Row]) -> str:
    lows = [row["cost_ratio_low"] for row in panels if row["cost_ratio_low"] is not None]
    return (
        f"Of {len(lows)} panels, {sum(low > 1 for low in lows)} have a cost whose whole range is "
        f"above the expected, where chance alone would give about {0.025 * len(lows):.0f}. "
    ) * bool(lows)


def _ratio(heading: str, key: str, rests_on: str) -> Column:
    return Column(heading, key, ratio, between=(f"{key}_low", f"{key}_high"), rests_on=rests_on)


def _chart(panels: list[Row]) -> Chart:
    title = "Panels' cost against the expected"
    rows = [row for row in panels if row["cost_ratio"] is not None]
    if not rows:
        return charts.absent(title, "The input has no costs.")
    sentence = "With 95% ranges."
    if len(rows) > MOST_DRAWN:
        half = MOST_DRAWN // 2
        sentence = f"The {half} highest and the {half} lowest of {len(rows)}, with 95% ranges."
        rows = rows[:half] + rows[-half:]
    name = "Cost over expected"
    series = Series.with_ranges(name, rows, "cost_ratio", "cost_ratio_low", "cost_ratio_high")
    return charts.intervals(
        title, sentence, Axis(name, ratio), column(rows, "provider_id"), series, reference=1
    )
