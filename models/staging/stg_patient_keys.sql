with patients as (
    {{ kept(ref('stg_patients')) }}
),

pairs as (
    select listed.*
    from {{ ref('input_merges') }} as listed
    inner join patients on listed.patient_id = patients.patient_id
),

-- The record that is kept decides; those merged into it fill only what it leaves empty.
merged_in as (
    select
        pairs.patient_id,
        case when min(patients.sex) = max(patients.sex) then min(patients.sex) end as sex,
        max(patients.death_date) as death_date
    from pairs
    inner join patients on pairs.duplicate_id = patients.patient_id
    group by pairs.patient_id
),

ids as (
    select
        patients.patient_id as source_patient_id,
        patients.patient_id
    from patients
    left join pairs on patients.patient_id = pairs.duplicate_id
    where pairs.duplicate_id is null
    union all
    select duplicate_id, patient_id from pairs
)

select
    ids.source_patient_id,
    ids.patient_id,
    patients.birth_date,
    coalesce(patients.sex, merged_in.sex) as sex,
    coalesce(patients.death_date, merged_in.death_date) as death_date
from ids
inner join patients on ids.patient_id = patients.patient_id
left join merged_in on ids.patient_id = merged_in.patient_id
