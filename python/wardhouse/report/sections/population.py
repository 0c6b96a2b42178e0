"""Who the patients are, and how much care they had."""

from wardhouse.display import charts
from wardhouse.display.blocks import Chart, Charts, Column, Section, Table, money
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.published import Published, column

# Shifted dates scatter patients over a century.
MOST_YEARS = 12


def population(db: Published) -> Section:
    years = db.rows(f"""
        select
            year,
            count(*) as patients,
            sum(visit_count)::bigint as visits,
            sum(emergency_count)::bigint as emergencies,
            sum(admission_count)::bigint as admissions,
            sum(total_cost) as cost
        from marts.patient_years, quality.data_period
        where year >= year(data_start)
        group by year
        order by year desc
        limit {MOST_YEARS}
    """)
    return Section(
        "Population",
        [
            Charts([chart for chart in (_ages(db), _months(db)) if chart]),
            Table(
                "Patients with cover or care in each year, and the care that they had.",
                [
                    Column("Year", "year"),
                    Column("Patients", "patients", count),
                    Column("Encounters", "visits", count),
                    Column("Emergencies", "emergencies", count),
                    Column("Admissions", "admissions", count),
                    Column("Charges", "cost", money),
                ],
                years[::-1],
            ),
        ],
    )


def _ages(db: Published) -> Chart | None:
    cells = db.rows(f"""
        select least(age // 10, 9) * 10 as decade, coalesce(sex, 'unknown') as sex, count(*) as n
        from marts.patient_years, quality.data_period
        where year = year(as_of) and age is not null
        group by all
        having n >= {SMALLEST_COUNT}
    """)
    if not cells:
        return None
    decades = sorted(set(column(cells, "decade")), reverse=True)
    counts = {(cell["sex"], cell["decade"]): cell["n"] for cell in cells}
    return charts.bars(
        "The latest year's patients by age and sex.",
        "Patients",
        [f"age {decade}+" if decade == 90 else f"age {decade}-{decade + 9}" for decade in decades],
        {
            sex: [counts.get((sex, decade), 0) for decade in decades]
            for sex in sorted(set(column(cells, "sex")))
        },
    )


def _months(db: Published) -> Chart | None:
    months = db.rows(f"""
        with counted as (
            select date_trunc('month', start_date)::date as month, count(*) as n
            from marts.encounters
            group by all
        )
        select
            months.month::date as month,
            case when n is null then 0 when n >= {SMALLEST_COUNT} then n else 'nan'::double end as n
        from quality.data_period,
            generate_series(date_trunc('month', data_start), as_of, interval 1 month) months(month)
        left join counted on months.month = counted.month
        order by month
    """)
    if not any(month["n"] > 0 for month in months):
        return None
    return charts.over_time(
        "Encounters in each month; a sudden dip or jump often means a missing or doubled delivery.",
        "Encounters",
        {"all": (column(months, "month"), column(months, "n"))},
    )
