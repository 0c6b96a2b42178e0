with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

diagnosis_codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

procedures as (
    select * from {{ ref('int_procedures') }}
),

charges as (
    select * from {{ ref('charges') }}
),

lists as (
    select * from {{ ref('input_code_lists') }}
),

procedure_codes as (
    select distinct system, code from procedures
),

{% for kind, test in {'diagnosis': 'not like', 'procedure': 'like'}.items() %}
    listed_{{ kind }}_codes as (
        select distinct
            lists.outcome,
            lists.role,
            codes.system,
            codes.code
        from {{ kind }}_codes as codes
        inner join lists on {{ is_listed('codes', 'lists') }}
        where lists.role {{ test }} '%procedures'
    ),
{% endfor %}

billed as (
    select
        lists.outcome,
        lists.role,
        charges.patient_id,
        charges.visit_id as encounter_id,
        charges.date as known_date
    from charges
    inner join lists on {{ is_billed('charges', 'lists') }}
    where lists.role like '%procedures'
)

select
    listed.outcome,
    listed.role,
    diagnoses.patient_id,
    diagnoses.encounter_id,
    diagnoses.known_date
from diagnoses
inner join listed_diagnosis_codes as listed
    on diagnoses.system = listed.system and diagnoses.code = listed.code
where listed.role <> 'main_diagnoses' or diagnoses.rank = 1
union all
select
    listed.outcome,
    listed.role,
    procedures.patient_id,
    procedures.encounter_id,
    procedures.known_date
from procedures
inner join listed_procedure_codes as listed
    on procedures.system = listed.system and procedures.code = listed.code
union all
select * from billed
