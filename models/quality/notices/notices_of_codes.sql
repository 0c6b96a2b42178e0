{{ config(materialized='ephemeral') }}

with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

lists as (
    select * from {{ ref('comorbidity_codes') }}
),

placed_stems as (
    select * from {{ ref('comorbidity_stems') }}
),

-- Only some children of 278 are obesity, so Quan's lists cannot place it.
stems as (
    select distinct system, substr(code_prefix, 1, 3) as code from lists
    except
    select system, code_prefix as code from lists
    except
    select system, stem as code from placed_stems
)

select 'codes_too_short', 'diagnoses', '', count(*)
from diagnoses
inner join stems on diagnoses.system = stems.system and diagnoses.code = stems.code

union all
select 'codes_not_icd', 'diagnoses', '', count(*)
from diagnoses
where not {{ is_icd('system') }}

union all
select 'ndc_not_named', 'prescriptions', '', count(*)
from prescriptions
where ndc is not null and substance is null
