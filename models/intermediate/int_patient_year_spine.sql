{% set activity = {
    'encounters': 'start_date', 'charges': 'booked_date', 'diagnoses': 'booked_date',
    'surgeries': 'booked_date', 'prescriptions': 'booked_date', 'measurements': 'booked_date',
} %}

with cover as (
    select * from {{ ref('int_cover_spans') }}
),

period as (
    select * from {{ ref('int_period') }}
),

{% for table in activity %}
    {{ table }} as (
        select * from {{ ref('int_' ~ table) }}
    ),
{% endfor %}

years as (
    select
        cast(numbers.n as integer) as year,
        make_date(cast(numbers.n as integer), 1, 1) as first_day,
        make_date(cast(numbers.n as integer), 12, 31) as last_day
    from range(1, 10000) as numbers (n)
    where
        numbers.n >= (select min(year(cover.start_date)) from cover)
        and numbers.n <= (select max(year(cover.end_date)) from cover)
),

-- Cover before the data starts saw no care, and would dilute every rate.
watched as (
    select
        cover.patient_id,
        years.year,
        greatest(cover.start_date, years.first_day, period.data_start) as first_day,
        least(cover.end_date, years.last_day) as last_day
    from cover
    inner join years on cover.start_date <= years.last_day and cover.end_date >= years.first_day
    cross join period
),

-- A year with activity but no cover has a row too, so that no cost is lost.
covered_or_active as (
    select
        patient_id,
        year,
        greatest({{ days_between('first_day', 'last_day') }} + 1, 0) as covered_days,
        case
            when first_day <= last_day
                then
                    month(last_day) - month(first_day)
                    + {{ share('day(last_day)', 'day(last_day(last_day))') }}
                    - {{ share('day(first_day) - 1', 'day(last_day(first_day))') }}
            else 0
        end as member_months
    from watched
    {% for table, day in activity.items() %}
        union all
        select
            patient_id,
            year({{ day }}) as year,
            0 as covered_days,
            0 as member_months
        from {{ table }}
    {% endfor %}
),

totals as (
    select
        patient_id,
        cast(year as integer) as year,
        cast(sum(covered_days) as integer) as covered_days,
        {{ exact_sum('member_months') }} as member_months
    from covered_or_active
    group by patient_id, year
)

select
    totals.patient_id,
    totals.year,
    make_date(totals.year, 12, 31) as as_of,
    coalesce(totals.year >= year(period.data_start), true) as is_in_data,
    totals.covered_days,
    totals.member_months
from totals
cross join period
