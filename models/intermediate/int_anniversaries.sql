with cover as (
    select * from {{ ref('int_cover_spans') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

steps as (
    select 0 as years_back
    union distinct
    select years_back from {{ ref('int_cut_offs') }}
),

-- Where each patient's dates are shifted there is no common calendar, and each has their own end.
-- It is the stated end: counting back from a death would pick the years before it.
own_ends as (
    select
        coverage.patient_id,
        make_date(year(max(coalesce(coverage.end_date, period.as_of))), 12, 31) as last_day
    from ({{ kept(ref('stg_coverage')) }}) as coverage
    inner join period on period.has_shifted_dates
    group by coverage.patient_id
),

anchored as (
    select
        cover.*,
        least(own_ends.last_day, period.as_of) as data_end
    from cover
    cross join period
    left join own_ends on cover.patient_id = own_ends.patient_id
),

dated as (
    select
        anchored.*,
        steps.years_back,
        {{ shift_period_end('anchored.data_end', '-12 * steps.years_back') }} as as_of
    from anchored
    cross join steps
)

select
    dated.patient_id,
    dated.as_of,
    dated.years_back
from dated
inner join patients on dated.patient_id = patients.patient_id
where
    dated.as_of between dated.start_date and dated.end_date
    and (patients.death_date is null or patients.death_date > dated.as_of)
