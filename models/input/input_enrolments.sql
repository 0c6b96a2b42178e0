{{ config(materialized='view') }}

with enrolments as (
    select * from {{ raw_table('common', 'enrolments') }}
),

patients as (
    select * from {{ ref('input_patients') }}
),

-- Claims with a data source know a patient as `source:id`, and a programme's list has only the id.
bare_ids as (
    select
        substr(patient_id, instr(patient_id, ':') + 1) as bare_id,
        min(patient_id) as full_id
    from patients
    where {{ is_layout('claims', 'tuva') }} and exists (select 1 from enrolments)
    group by bare_id
    having min(patient_id) = max(patient_id)
)

select
    coalesce(bare_ids.full_id, enrolments.patient_id) as patient_id,
    enrolments.start_date,
    enrolments.programme,
    enrolments.arm,
    enrolments.source_file,
    enrolments.defect,
    enrolments.source_line
from enrolments
left join bare_ids on enrolments.patient_id = bare_ids.bare_id
