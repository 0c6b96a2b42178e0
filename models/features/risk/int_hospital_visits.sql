with encounters as (
    select * from {{ ref('int_encounters') }}
    where setting in ('inpatient', 'emergency')
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

births as (
    select * from {{ ref('int_birth_diagnoses') }}
),

labels as (
    select * from {{ ref('int_feature_labels') }}
),

diagnosed as (
    select
        encounters.visit_id,
        labels.label,
        max(
            case
                when births.is_delivery then 1
                when births.code is not null and coalesce(diagnoses.rank, 1) = 1 then 1
                else 0
            end
        ) over (partition by encounters.visit_id) = 1 as is_birth,
        row_number() over (
            partition by encounters.visit_id
            order by
                diagnoses.rank asc nulls last, diagnoses.visit_start asc, births.code is null asc,
                labels.name asc
        ) as place
    from encounters
    inner join diagnoses on encounters.visit_id = diagnoses.encounter_id
    inner join codes on diagnoses.system = codes.system and diagnoses.code = codes.code
    inner join labels on codes.system || ':' || codes.category = labels.name
    left join births on diagnoses.system = births.system and diagnoses.code = births.code
)

select
    encounters.visit_id,
    encounters.patient_id,
    encounters.setting,
    encounters.start_date,
    encounters.end_date,
    diagnosed.label as main_diagnosis,
    coalesce(encounters.admission_type = 'birth' or diagnosed.is_birth, false) as is_birth
from encounters
left join diagnosed on encounters.visit_id = diagnosed.visit_id and diagnosed.place = 1
