{{ config(materialized='view') }}

-- `name` is the feature that a record lies behind, or empty for a count or an index. `item` is what
-- the reason calls the record, or null where the feature's own name says it. Items are named in
-- falling order of `weight`, then of their summed `times`, then of date.
with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

labels as (
    select * from {{ ref('int_feature_labels') }}
),

births as (
    select * from {{ ref('int_birth_diagnoses') }}
),

conditions as (
    select * from {{ ref('int_conditions') }}
),

comorbidities as (
    select * from {{ ref('comorbidities') }}
),

hospital_visits as (
    select * from {{ ref('int_hospital_visits') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

surgeries as (
    select * from {{ ref('int_surgeries') }}
),

measurements as (
    select * from {{ ref('int_measurements') }}
),

diagnosed as (
    select
        diagnoses.patient_id,
        diagnoses.known_date,
        diagnoses.setting,
        labels.name as category,
        labels.label,
        codes.system || ':' || codes.chapter as chapter,
        births.code is not null as is_pregnancy,
        -- What brought someone to hospital comes before what was noted there.
        case diagnoses.setting when 'inpatient' then 2 when 'emergency' then 1 else 0 end
        * case when diagnoses.rank > 1 then 1 else 3 end as gravity
    from diagnoses
    inner join codes on diagnoses.system = codes.system and diagnoses.code = codes.code
    inner join labels on codes.system || ':' || codes.category = labels.name
    left join births on diagnoses.system = births.system and diagnoses.code = births.code
)

select
    patient_id,
    known_date,
    'diagnoses' as evidence,
    '' as name,
    label as item,
    gravity as weight,
    1 as times
from diagnosed

union all
select patient_id, known_date, 'visits', '', label, 0, 1
from diagnosed
where setting = 'outpatient'

union all
select patient_id, known_date, 'diagnosis', category, null, 0, 0
from diagnosed

union all
select patient_id, known_date, 'diagnosis_chapter', chapter, label, gravity, 1
from diagnosed

union all
select patient_id, known_date, 'birth', 'birth', label, 0, 0
from diagnosed
where is_pregnancy

union all
select
    conditions.patient_id, conditions.known_date, conditions.scale, '', comorbidities.description,
    comorbidities.weight, 1
from conditions
inner join comorbidities
    on conditions.scale = comorbidities.scale and conditions.condition = comorbidities.condition

union all
select patient_id, known_date, 'comorbidity', scale || ':' || condition, null, 0, 0
from conditions

union all
select patient_id, start_date, 'stays', '', coalesce(main_diagnosis, 'a stay'), 0, 0
from hospital_visits
where setting = 'inpatient'

union all
select patient_id, start_date, 'emergencies', '', coalesce(main_diagnosis, 'a visit'), 0, 0
from hospital_visits
where setting = 'emergency'

union all
select patient_id, known_date, 'drugs', '', drug, 0, 1
from prescriptions
where drug is not null

union all
select patient_id, known_date, 'drug', drug, null, 0, 0
from prescriptions

union all
select patient_id, known_date, 'drug_group', drug_group, drug, 0, 1
from prescriptions

union all
select
    surgeries.patient_id, surgeries.known_date, 'surgeries', '',
    coalesce(labels.label, surgeries.system || ':' || surgeries.code), 0, 0
from surgeries
left join labels on 'procedure:' || surgeries.system || ':' || surgeries.code = labels.name

union all
select patient_id, known_date, 'surgery', system || ':' || code, null, 0, 0
from surgeries

union all
select patient_id, known_date, 'measurement', {{ measurement_name('measurements') }}, null, 0, 0
from measurements
