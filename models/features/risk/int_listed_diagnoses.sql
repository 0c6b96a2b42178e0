with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

lists as (
    select * from {{ ref('input_code_lists') }}
),

listed_codes as (
    select distinct
        lists.outcome,
        lists.role,
        codes.system,
        codes.code
    from codes
    inner join lists on {{ is_listed('codes', 'lists') }}
)

select
    listed_codes.outcome,
    listed_codes.role,
    diagnoses.patient_id,
    diagnoses.known_date
from diagnoses
inner join listed_codes
    on diagnoses.system = listed_codes.system and diagnoses.code = listed_codes.code
