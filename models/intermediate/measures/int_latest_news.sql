{{ config(materialized='ephemeral') }}

with period as (
    select * from {{ ref('int_period') }}
),

members as (
    select * from {{ ref('int_anniversaries') }}
    where years_back = 0
),

patients as (
    select * from {{ ref('int_patients') }}
),

coverage as (
    {{ kept(ref('stg_coverage')) }}
),

visits as (
    {{ kept(ref('stg_visits')) }}
),

links as (
    select * from {{ ref('int_visit_encounters') }}
    where setting = 'inpatient'
),

diagnoses as (
    {{ kept(ref('stg_diagnoses')) }}
),

covered_until as (
    select
        members.patient_id,
        max(least(coverage.end_date, period.data_end)) as last_day
    from members
    cross join period
    inner join coverage
        on members.patient_id = coverage.patient_id and period.data_end >= coverage.start_date
    where not period.has_shifted_dates
    group by members.patient_id
),

roster as (
    {{ roster_end('covered_until') }}
),

later_visits as (
    select
        visits.patient_id,
        max(visits.start_date) as last_visit_date,
        max(links.encounter_start) as last_stay_date,
        max_by(links.encounter_id, links.encounter_start) as last_stay_id,
        count(distinct case when links.encounter_start > period.as_of then links.encounter_id end)
            as later_stays,
        bool_or(
            links.visit_id is not null
            and visits.known_date > period.data_end
        ) as is_in_hospital
    from visits
    inner join period on visits.known_date > period.as_of and visits.start_date <= period.data_end
    left join links on visits.visit_id = links.visit_id
    where visits.start_date > period.as_of or links.visit_id is not null
    group by visits.patient_id
),

main_diagnoses as (
    select
        later_visits.patient_id,
        diagnoses.system,
        diagnoses.code
    from later_visits
    inner join links on later_visits.last_stay_id = links.encounter_id
    inner join diagnoses on links.visit_id = diagnoses.visit_id
    where later_visits.later_stays > 0
    qualify row_number() over (
        partition by later_visits.patient_id
        order by diagnoses.rank asc nulls last, diagnoses.visit_start asc, diagnoses.code asc
    ) = 1
)

select
    members.patient_id,
    members.as_of,
    patients.death_date is not null
    or coalesce(covered_until.last_day < roster.last_day, false) as is_gone,
    later_visits.last_visit_date,
    coalesce(later_visits.later_stays, 0) as later_stays,
    case when later_visits.later_stays > 0 then later_visits.last_stay_date end as last_stay_date,
    main_diagnoses.system as last_stay_system,
    main_diagnoses.code as last_stay_code,
    case
        when period.data_end > period.as_of then coalesce(later_visits.is_in_hospital, false)
    end as is_in_hospital
from members
cross join period
cross join roster
inner join patients on members.patient_id = patients.patient_id
left join covered_until on members.patient_id = covered_until.patient_id
left join later_visits on members.patient_id = later_visits.patient_id
left join main_diagnoses on members.patient_id = main_diagnoses.patient_id
