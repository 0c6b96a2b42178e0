"""The standard measures' names, and why one is missing."""

from wardhouse.display.blocks import Block, Text
from wardhouse.display.counts import without_small_counts
from wardhouse.display.formats import label, listed
from wardhouse.display.published import Published

BUILT_EARLIER = Text("An earlier version built this warehouse. Build it again to see this.")
TITLES = {
    "hcc": "HCC risk scores",
    "hcc_recapture": "Conditions not yet coded",
    "pqi": "Avoidable admissions",
    "readmissions": "Unplanned readmissions",
}


def measure_title(measure: str) -> str:
    return TITLES.get(measure) or label(measure.replace(":", " for "))


def caveats(db: Published, measure: str) -> list[Block]:
    """Each reason for skipping it or a `measure:part`, with its years, and the latest note."""
    if not db.has("quality.measures"):
        return [BUILT_EARLIER]
    rows = db.rows(
        """
        select measure, is_computed, reason, list(year::text order by year) as years
        from quality.measures
        where split_part(measure, ':', 1) = ? and reason is not null
        group by measure, is_computed, reason
        qualify not is_computed
            or row_number() over (partition by measure, is_computed order by max(year) desc) = 1
        order by measure, min(year), reason
        """,
        measure,
    )
    notes: list[Block] = []
    for row in rows:
        years = [year for year in row["years"] if year]
        if len(years) > 2 and int(years[-1]) - int(years[0]) == len(years) - 1:
            years = [f"{years[0]} to {years[-1]}"]
        about = ", ".join(filter(None, [measure_title(row["measure"]), listed(years)]))
        reason = without_small_counts(row["reason"]).rstrip(".")
        notes.append(Text(f"{about}: {'' if row['is_computed'] else 'skipped, since '}{reason}."))
    return notes
