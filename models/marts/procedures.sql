with procedures as (
    select * from {{ ref('int_procedures') }}
),

codes as (
    select * from {{ code_table('procedure_codes') }}
),

once as (
    select
        patient_id,
        encounter_id as visit_id,
        date,
        system,
        code,
        bool_or(is_operation) as is_operation
    from procedures
    group by patient_id, encounter_id, date, system, code
)

select
    once.patient_id,
    once.visit_id,
    once.date,
    once.system,
    once.code,
    once.is_operation,
    codes.description,
    codes.ccs,
    codes.ccs_name
from once
left join codes on once.system = codes.system and once.code = codes.code
