with procedures as (
    select * from {{ ref('int_procedures') }}
)

select
    patient_id,
    encounter_id as visit_id,
    date,
    system,
    code,
    bool_or(is_operation) as is_operation
from procedures
group by patient_id, encounter_id, date, system, code
