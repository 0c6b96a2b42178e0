with visits as (
    select * from {{ ref('prescribing_visits') }}
),

drugs as (
    select * from {{ ref('int_prescribed_drugs') }}
),

-- The visit's own drugs stay out even if dated before it, and so does all of its own day.
prescribed_early as (
    select distinct visits.visit_id
    from visits
    inner join drugs on visits.visit_id = drugs.encounter_id
    where drugs.known_date < visits.start_date
),

placed as (
    select
        visits.visit_id,
        visits.patient_id,
        visits.start_date,
        prescribed_early.visit_id as left_out
    from visits
    left join prescribed_early on visits.visit_id = prescribed_early.visit_id
),

-- A day's other visits share one history. Counted for each, it would cost visits times drugs.
days as (
    select distinct patient_id, start_date, left_out from placed
),

histories as (
    select
        days.patient_id,
        days.start_date,
        days.left_out,
        drugs.level,
        drugs.drug,
        count(*) as times,
        {{ days_between('max(drugs.known_date)', 'days.start_date') }} as days_since
    from days
    inner join drugs
        on
            days.patient_id = drugs.patient_id
            and days.start_date > drugs.known_date
            and {{ add_days('days.start_date', -365) }} <= drugs.known_date
    where coalesce(drugs.encounter_id <> days.left_out, true)
    group by days.patient_id, days.start_date, days.left_out, drugs.level, drugs.drug
)

select
    placed.visit_id,
    histories.level,
    histories.drug,
    histories.times,
    histories.days_since
from placed
inner join histories
    on
        placed.patient_id = histories.patient_id
        and placed.start_date = histories.start_date
        and placed.left_out is not distinct from histories.left_out
