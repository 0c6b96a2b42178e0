with kept_visits as (
    select * from {{ ref('stg_visits') }}
    where status = 'kept' and (setting in ('inpatient', 'emergency') or stay_kind is not null)
),

discharges as (
    select count(end_date) > 0 as are_recorded from kept_visits
    where setting = 'inpatient'
),

-- A doctor's row seldom says what kind of ward it was.
rounds as (
    select
        calls.visit_id,
        min(wards.stay_kind) as stay_kind
    from kept_visits as calls
    inner join kept_visits as wards
        on
            calls.patient_id = wards.patient_id
            and calls.start_date between wards.start_date and wards.known_date
    where
        calls.setting = 'inpatient' and calls.stay_kind is null and {{ is_ward_round('calls') }}
        and wards.stay_kind in ('psychiatric', 'rehabilitation')
    group by calls.visit_id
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
        kept_visits.is_closed_late,
        rounds.visit_id is not null as is_guest,
        coalesce(kept_visits.stay_kind, rounds.stay_kind, 'acute') as stay_kind,
        case
            when discharges.are_recorded then kept_visits.known_date
            else coalesce(kept_visits.end_date, kept_visits.start_date)
        end as end_date
    from kept_visits
    cross join discharges
    left join rounds on kept_visits.visit_id = rounds.visit_id
),

-- Stays of different kinds never merge.
stays as (
    select
        *,
        max(start_date) over earlier as latest_start,
        max(end_date) over earlier as latest_end,
        max(case when discharge_status = 'home' then end_date end) over earlier as went_home,
        max(
            case
                when discharge_status in ('transfer', 'still_in') and is_closed_late is not true
                    then end_date
            end
        ) over earlier as handed_on
    from visits
    where setting <> 'emergency'
    window earlier as (
        partition by patient_id, stay_kind
        order by start_date, end_date, visit_id
        rows between unbounded preceding and 1 preceding
    )
),

numbered_stays as (
    select
        stays.*,
        sum(
            case
                when stays.latest_end is null then 1
                when stays.start_date < stays.latest_end or stays.start_date = stays.handed_on
                    then 0
                -- A transfer or an interim bill also continues on the next day.
                when
                    stays.start_date = {{ add_days('stays.handed_on', 1) }}
                    and not coalesce(stays.went_home >= stays.handed_on, false)
                    then 0
                when stays.start_date > stays.latest_end then 1
                when stays.start_date = stays.latest_start and stays.end_date = stays.latest_end
                    then 0
                when {{ is_ward_round('stays') }} then 0
                when stays.start_date = stays.went_home then 1
                else 0
            end
        ) over (
            partition by stays.patient_id, stays.stay_kind
            order by stays.start_date, stays.end_date, stays.visit_id
        ) as stay_number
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
    first_value(setting) over stay as setting,
    first_value(visit_id) over stay as encounter_id,
    first_value(start_date) over stay as encounter_start
from numbered_stays
window
    stay as (
        partition by patient_id, stay_kind, stay_number order by is_guest, start_date, visit_id
    )
union all
select
    visit_id,
    setting,
    min(visit_id) over (partition by patient_id, start_date, site) as encounter_id,
    start_date as encounter_start
from emergencies
