{% set months = [
    'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September',
    'October', 'November', 'December'
] %}
{% set weekdays = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'] %}

with visit_months as (
    select * from {{ ref('int_visit_months') }}
),

spine as (
    select * from {{ ref('int_patient_year_spine') }}
),

period as (
    select * from {{ ref('int_period') }}
),

years_with_visits as (
    select distinct year(month_start) as year from visit_months
),

-- Whole years with no gaps, which is what BI tools ask of a calendar.
years as (
    select make_date(cast(numbers.n as integer), 1, 1) as first_day
    from range(1, 10000) as numbers (n)
    cross join period
    where
        numbers.n <= year(period.as_of)
        and numbers.n >= least(
            year(period.data_start),
            (select min(spine.year) from spine)
        )
),

days as (
    select
        {{ add_days('years.first_day', 'steps.n') }} as date,
        -- 1 January of the year 1 was a Monday.
        cast(
            ({{ days_between('make_date(1, 1, 1)', 'years.first_day') }} + steps.n) % 7 + 1
            as integer
        ) as weekday
    from years
    cross join range(0, 366) as steps (n)
    where year({{ add_days('years.first_day', 'steps.n') }}) = year(years.first_day)
)

select
    days.date,
    cast(year(days.date) as integer) as year,
    cast(quarter(days.date) as integer) as quarter,
    cast(month(days.date) as integer) as month,
    {{ month_of('days.date') }} as month_start,
    case month(days.date)
        {% for name in months %}
            when {{ loop.index }} then '{{ name }}'
        {% endfor %}
    end as month_name,
    days.weekday,
    case days.weekday
        {% for name in weekdays %}
            when {{ loop.index }} then '{{ name }}'
        {% endfor %}
    end as weekday_name,
    days.weekday >= 6 as is_weekend,
    days.date between period.data_start and period.as_of
    and years_with_visits.year is not null
    and not period.has_shifted_dates as is_in_data
from days
cross join period
left join years_with_visits on year(days.date) = years_with_visits.year
