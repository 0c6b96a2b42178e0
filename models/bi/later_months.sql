{{ config(materialized='ephemeral') }}

-- The months after as_of, counted as fact_member_months counts those before.
with period as (
    select * from {{ ref('int_period') }}
),

visit_months as (
    select * from {{ ref('int_visit_months') }}
),

stated_cover as (
    select * from {{ ref('int_stated_cover') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

charges as (
    {{ kept(ref('stg_charges')) }}
),

links as (
    select * from {{ ref('int_visit_encounters') }}
),

months as (
    select
        visit_months.month_start,
        last_day(visit_months.month_start) as month_end
    from visit_months
    inner join period
        on visit_months.month_start > period.as_of and visit_months.month_start <= period.data_end
    where not period.has_shifted_dates
),

cover as (
    {{ cover_until('data_end', 'stated_cover', 'patients', 'period') }}
),

members as (
    select
        months.month_start,
        sum({{ days_shared(
            'cover.start_date', 'cover.end_date', 'months.month_start', 'months.month_end'
        ) }}) as covered_days
    from months
    inner join cover
        on months.month_end >= cover.start_date and months.month_start <= cover.end_date
    group by months.month_start
),

-- The bill of an encounter that began by as_of is already in an earlier month.
later_charges as (
    select
        charges.patient_id,
        charges.amount,
        {{ month_of('charges.booked_date') }} as month_start,
        coalesce(links.encounter_start, charges.visit_start, charges.booked_date) as care_date
    from charges
    inner join period on charges.booked_date > period.as_of
    left join links on charges.visit_id = links.visit_id
    where coalesce(links.encounter_start, charges.visit_start, charges.booked_date) > period.as_of
),

costs as (
    select
        later_charges.month_start,
        sum(case when cover.patient_id is not null then later_charges.amount end) as total_cost,
        sum(case when cover.patient_id is null then later_charges.amount end) as uncovered_cost
    from later_charges
    left join cover
        on
            later_charges.patient_id = cover.patient_id
            and later_charges.care_date between cover.start_date and cover.end_date
    group by later_charges.month_start
)

select
    months.month_start,
    {{ share('coalesce(members.covered_days, 0)', 'day(months.month_end)') }} as member_months,
    {{ money_if('period.has_charges', 'costs.total_cost') }} as total_cost,
    {{ money_if('period.has_charges', 'costs.uncovered_cost') }} as uncovered_cost
from months
cross join period
left join members on months.month_start = members.month_start
left join costs on months.month_start = costs.month_start
