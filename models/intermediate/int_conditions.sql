-- Quan et al., Coding algorithms for defining comorbidities, Medical Care 43(11), 2005.
with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

lists as (
    select * from {{ ref('comorbidity_codes') }}
),

stems as (
    select * from {{ ref('comorbidity_stems') }}
),

prefixes as (
    select distinct
        codes.system,
        codes.code,
        substr(codes.code, 1, cast(lengths.n as integer)) as code_prefix
    from codes
    cross join range(3, 6) as lengths (n)
),

listed_codes as (
    select
        prefixes.system,
        prefixes.code,
        lists.scale,
        lists.condition
    from prefixes
    inner join lists on prefixes.system = lists.system and prefixes.code_prefix = lists.code_prefix
    union all
    select system, stem as code, scale, condition from stems
)

select
    diagnoses.patient_id,
    diagnoses.booked_date,
    diagnoses.known_date,
    listed_codes.scale,
    listed_codes.condition
from diagnoses
inner join listed_codes
    on diagnoses.system = listed_codes.system and diagnoses.code = listed_codes.code
