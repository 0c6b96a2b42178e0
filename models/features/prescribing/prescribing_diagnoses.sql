with encounters as (
    select * from {{ ref('int_encounters') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

period as (
    select * from {{ ref('int_period') }}
),

visits as (
    select * from {{ ref('prescribing_visits') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

-- A diagnosis dated after the visit's end cannot have led to its prescriptions.
known as (
    select
        visits.visit_id,
        diagnoses.system,
        diagnoses.code,
        coalesce(min(diagnoses.rank) = 1, false) as is_main
    from visits
    inner join encounters on visits.visit_id = encounters.visit_id
    inner join diagnoses on visits.visit_id = diagnoses.encounter_id
    cross join period
    where diagnoses.known_date <= least(encounters.known_date, period.as_of)
    group by visits.visit_id, diagnoses.system, diagnoses.code
)

select
    known.visit_id,
    known.system,
    known.code,
    codes.category,
    codes.category_description,
    codes.chapter,
    codes.chapter_description,
    known.is_main
from known
inner join codes on known.system = codes.system and known.code = codes.code
