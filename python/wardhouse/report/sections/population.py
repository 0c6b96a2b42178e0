"""Who the patients are, and how much care they had."""

from itertools import groupby

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import count, is_small, shown_parts
from wardhouse.display.formats import label, money, month
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table, total_of
from wardhouse.report.headlines import SHIFTED, Cover
from wardhouse.rows import Row

MOST_YEARS = 12
COUNTS = {
    "patients": "People",
    "visits": "Encounters",
    "emergencies": "Emergency visits",
    "admissions": "Hospital stays",
}


def population(db: Published, cover: Cover) -> list[Block]:
    return [
        Text(
            f"The data has {count(cover.patients)} people. An encounter is one visit or one stay, "
            "however many bills and transfers it had."
        ),
        Charts([_ages(db, cover), _months(db, cover)]),
        _years(db, cover),
    ]


def _years(db: Published, cover: Cover) -> Table:
    years = db.rows("""
        select year, count(*) as patients, sum(visit_count) as visits,
            sum(emergency_count) as emergencies, sum(admission_count) as admissions,
            sum(total_cost) as cost
        from marts.patient_years
        group by year
        order by year
    """)
    total = total_of(years, *COUNTS, "cost", year="All years")
    return Table(
        "Everyone with cover or care in each year, and all their care, covered or not. A person "
        "counts in each of their years, and care from before the period is in the first row.",
        [
            Column("Year", "year"),
            *(Column(heading, key, count) for key, heading in COUNTS.items()),
            Column("Charges", "cost", money, rests_on="patients"),
        ],
        [total]
        if cover.has_shifted_dates
        else _with_early_years_joined(years, db.period["data_start"].year),
        total=None if cover.has_shifted_dates else total,
        first_rows=MOST_YEARS + 1,
    )


def _with_early_years_joined(years: list[Row], first_year: int) -> list[Row]:
    """A handful of early stays would be hidden, with another year's, so they join the next year."""
    early = max(sum(year["year"] < first_year for year in years), len(years) - MOST_YEARS)
    if not early:
        return years
    joined = total_of(years[:early], *COUNTS, "cost")
    if early < len(years) and any(is_small(joined[key]) for key in COUNTS):
        early += 1
    name = f"{years[early - 1]['year']} and before"
    return [total_of(years[:early], *COUNTS, "cost", year=name), *years[early:]]


def _ages(db: Published, cover: Cover) -> Chart:
    title = "Age and sex"
    year = db.period["as_of"].year
    latest, who = f"where year = {year}", f"People with cover or care in {year}."
    if cover.has_shifted_dates:
        latest = "qualify year = max(year) over (partition by patient_id)"
        who = "Everyone, in their own last year."
    cells = db.rows(f"""
        select least(age // 10, 9) * 10 as decade, coalesce(sex, 'unknown') as sex, count(*) as n
        from (from marts.patient_years {latest})
        group by all
        order by all
    """)
    counts = {
        (cell["sex"], cell["decade"]): shown
        for cell, shown in zip(cells, shown_parts(column(cells, "n")), strict=True)
        if cell["decade"] is not None
    }
    sexes = sorted({sex for (sex, _), shown in counts.items() if shown})
    if not sexes:
        return charts.absent(title, "No age is recorded, or no group by age and sex has 11 people.")
    decades = sorted({decade for _, decade in counts}, reverse=True)
    return charts.bars(
        title,
        who,
        Axis("People", count),
        ["90 and over" if decade == 90 else f"{decade} to {decade + 9}" for decade in decades],
        [Series(label(sex), [counts.get((sex, decade), 0) for decade in decades]) for sex in sexes],
    )


def _months(db: Published, cover: Cover) -> Chart:
    title = "Encounters in each month"
    if cover.has_shifted_dates:
        return charts.absent(title, SHIFTED)
    months = db.rows("""
        with counted as (
            select date_trunc('month', start_date)::date as month, count(*) as n
            from marts.encounters
            group by all
        )
        select months.month::date as month, coalesce(n, 0) as n
        from quality.data_period,
            generate_series(date_trunc('month', data_start), as_of, interval 1 month) months(month)
        left join counted on months.month = counted.month
        order by month
    """)
    shown = [
        part
        for _, year in groupby(months, lambda row: row["month"].year)
        for part in shown_parts(column(list(year), "n"))
    ]
    if not any(shown):
        return charts.absent(title, "The months have too few encounters to show.")
    return charts.lines(
        title,
        "A sudden dip or jump often means a missing or doubled delivery.",
        Axis("Month", month),
        Axis("Encounters", count),
        column(months, "month"),
        [Series("Encounters", shown)],
    )
