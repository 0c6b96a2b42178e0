with patients as (
    select * from {{ ref('stg_patient_keys') }}
    where source_patient_id = patient_id
),

visits as (
    {{ kept(ref('stg_visits')) }}
),

seen as (
    select
        patient_id,
        min(start_date) as first_visit_date,
        max(start_date) as last_visit_date,
        max(case when discharge_status = 'died' then coalesce(end_date, start_date) end)
            as died_in_care
    from visits
    group by patient_id
)

select
    patients.patient_id,
    patients.birth_date,
    patients.sex,
    seen.first_visit_date,
    seen.last_visit_date,
    -- A discharge as dead is a death, unless a later visit shows it to be a slip.
    coalesce(
        patients.death_date,
        case when seen.died_in_care >= seen.last_visit_date then seen.died_in_care end
    ) as death_date
from patients
left join seen on patients.patient_id = seen.patient_id
