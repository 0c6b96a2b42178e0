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

index_stays as (
    select * from {{ ref('readmissions') }}
    where is_index
),

stays as (
    select * from {{ ref('avoidable_admissions') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

unplanned as (
    select
        year(end_date) as year,
        count(*) as index_stays,
        cast(sum(cast(is_readmitted as integer)) as bigint) as readmissions
    from index_stays
    group by year(end_date)
),

avoidable as (
    select
        days.year,
        cast(sum(cast(stays.is_avoidable as integer)) as bigint) as admissions
    from stays
    inner join days on stays.start_date = days.date and days.is_in_data
    inner join cover
        on
            stays.patient_id = cover.patient_id
            and stays.start_date between cover.start_date and cover.end_date
    group by days.year
),

years as (
    select
        cast(year(month_start) as integer) as year,
        {% for column in counts %}
            cast(sum({{ column }}) as bigint) as {{ column }},
        {% endfor %}
        sum(covered_days) as covered_days,
        sum(case when age_band not in ('0-17', 'unknown') then covered_days end) as adult_days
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
        {{ share('years.covered_days', 'calendar.days_in_year') }} as member_years,
        {{ share('years.adult_days', 'calendar.days_in_year') }} as adult_years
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
    not period.has_coverage as is_cover_inferred,
    coalesce(unplanned.index_stays, 0) as index_stays,
    unplanned.readmissions as unplanned_readmissions,
    {{ share('1000 * unplanned.readmissions', 'unplanned.index_stays') }}
        as unplanned_readmissions_per_1000_index_stays,
    avoidable.admissions as avoidable_admissions,
    {{ share('1000 * avoidable.admissions', 'exposed.adult_years') }}
        as avoidable_admissions_per_1000_adults
from exposed
cross join period
left join unplanned on exposed.year = unplanned.year
left join avoidable on exposed.year = avoidable.year
order by exposed.year
