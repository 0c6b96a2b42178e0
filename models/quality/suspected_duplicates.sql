with patients as (
    {{ kept(ref('stg_patients')) }}
),

people as (
    select
        patients.patient_id,
        patients.source_file,
        patients.source_line,
        patient_keys.patient_id as person_id
    from patients
    inner join {{ ref('stg_patient_keys') }} as patient_keys
        on patients.patient_id = patient_keys.source_patient_id
)

select
    'patients' as source_table,
    pairs.patient_id as record_id,
    pairs.duplicate_id,
    pairs.score,
    pairs.evidence,
    one.source_file as file,
    one.source_line as line,
    other.source_file as duplicate_file,
    other.source_line as duplicate_line
from {{ ref('match_patients') }} as pairs
inner join people as one on pairs.patient_id = one.patient_id
inner join people as other on pairs.duplicate_id = other.patient_id
-- A pair that the user has merged is settled.
where one.person_id <> other.person_id
union all
select 'visits', * from {{ ref('matched_visits') }}
