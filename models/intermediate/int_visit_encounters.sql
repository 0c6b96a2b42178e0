with kept_visits as (
    {{ kept('visits') }}
),

discharges as (
    select count(end_date) > 0 as are_recorded from kept_visits
    where setting = 'inpatient'
),

-- Where other stays have discharge dates, one without is still under way and takes in its claims.
visits as (
    select
        kept_visits.visit_id,
        kept_visits.patient_id,
        kept_visits.setting,
        kept_visits.start_date,
        kept_visits.facility_id,
        kept_visits.discharge_status,
        case
            when discharges.are_recorded then kept_visits.known_date
            else coalesce(kept_visits.end_date, kept_visits.start_date)
        end as end_date
    from kept_visits
    cross join discharges
),

-- A stay continues an earlier one that it overlaps, or that ends on the day it starts (a transfer)
-- unless the patient went home that day.
stays as (
    select
        *,
        max(start_date) over earlier as latest_start,
        max(end_date) over earlier as latest_end,
        max(case when discharge_status = 'home' then end_date end) over earlier as went_home,
        max(case when discharge_status = 'transfer' then end_date end) over earlier as transferred
    from visits
    where setting = 'inpatient'
    window earlier as (
        partition by patient_id
        order by start_date, end_date, visit_id
        rows between unbounded preceding and 1 preceding
    )
),

numbered_stays as (
    select
        *,
        sum(
            case
                when latest_end is null or start_date > latest_end then 1
                when start_date < latest_end or start_date = transferred then 0
                when start_date = latest_start and end_date = latest_end then 0
                -- A doctor's claim for the day of discharge.
                when start_date = end_date and discharge_status is null then 0
                when start_date = went_home then 1
                else 0
            end
        ) over (partition by patient_id order by start_date, end_date, visit_id) as stay_number
    from stays
),

-- One day's emergency rows are claims for one visit, unless they name different facilities.
emergencies as (
    select
        *,
        case
            when min(facility_id) over same_day <> max(facility_id) over same_day
                then coalesce(facility_id, min(facility_id) over same_day)
        end as site
    from visits
    where setting = 'emergency'
    window same_day as (partition by patient_id, start_date)
)

select
    visit_id,
    setting,
    first_value(visit_id) over stay as encounter_id,
    first_value(start_date) over stay as encounter_start
from numbered_stays
window stay as (partition by patient_id, stay_number order by start_date, visit_id)
union all
select
    visit_id,
    setting,
    min(visit_id) over (partition by patient_id, start_date, site) as encounter_id,
    start_date as encounter_start
from emergencies
