{% set counts = [
    'admissions', 'emergency_visits', 'followed_discharges', 'readmissions', 'uncovered_admissions'
] %}

with member_months as (
    select * from {{ ref('fact_member_months') }}
),

days as (
    select * from {{ ref('dim_date') }}
),

visits as (
    select * from {{ ref('int_visit_months') }}
),

period as (
    select * from {{ ref('int_period') }}
),

years as (
    select
        cast(year(month_start) as integer) as year,
        {% for column in counts %}
            cast(sum({{ column }}) as bigint) as {{ column }},
        {% endfor %}
        sum(covered_days) as covered_days
    from member_months
    group by year(month_start)
),

calendar as (
    select
        days.year,
        count(*) as days_in_year,
        count(*) filter (where days.is_in_data) as days_in_data,
        count(
            distinct case
                when days.is_in_data and not coalesce(visits.is_active, false) then days.month
            end
        ) as months_with_few_visits
    from days
    left join visits on days.month_start = visits.month_start
    group by days.year
),

exposed as (
    select
        years.*,
        calendar.days_in_data,
        calendar.months_with_few_visits,
        {{ share('years.covered_days', 'calendar.days_in_year') }} as member_years
    from years
    inner join calendar on years.year = calendar.year
)

select
    exposed.year,
    exposed.days_in_data,
    exposed.member_years,
    exposed.admissions,
    {{ share('1000 * exposed.admissions', 'exposed.member_years') }} as admissions_per_1000,
    exposed.emergency_visits,
    {{ share('1000 * exposed.emergency_visits', 'exposed.member_years') }}
        as emergency_visits_per_1000,
    exposed.followed_discharges,
    exposed.readmissions,
    {{ share('1000 * exposed.readmissions', 'exposed.followed_discharges') }}
        as readmissions_per_1000_discharges,
    exposed.uncovered_admissions,
    exposed.months_with_few_visits,
    not period.has_coverage as is_cover_inferred
from exposed
cross join period
order by exposed.year
