with visits as (
    select * from {{ ref('prescribing_visits') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

drugs as (
    select * from {{ ref('int_prescribed_drugs') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

doctors as (
    select
        provider_id,
        min(start_date) as first_day,
        max(start_date) as last_day
    from visits
    group by provider_id
),

-- Never dated before its visit's start, so no visit can find its own drugs among earlier days'.
prescribed as (
    select distinct
        encounters.provider_id,
        encounters.visit_id,
        greatest(encounters.start_date, encounters.known_date, drugs.known_date) as known_date,
        drugs.level,
        drugs.drug
    from encounters
    inner join drugs on encounters.visit_id = drugs.encounter_id
),

needed as (
    select prescribed.*
    from prescribed
    inner join doctors on prescribed.provider_id = doctors.provider_id
    where
        prescribed.known_date >= {{ add_days('doctors.first_day', -365) }}
        and prescribed.known_date < doctors.last_day
),

ordered as (
    select
        encounters.visit_id,
        codes.system,
        codes.category,
        codes.chapter,
        row_number() over (
            partition by encounters.visit_id
            order by coalesce(diagnoses.rank = 1, false) desc, codes.system asc, codes.code asc
        ) as place
    from encounters
    inner join diagnoses on encounters.visit_id = diagnoses.encounter_id
    inner join codes on diagnoses.system = codes.system and diagnoses.code = codes.code
    where
        diagnoses.known_date <= encounters.known_date
        and encounters.visit_id in (select needed.visit_id from needed)
)

select
    needed.provider_id,
    needed.visit_id,
    needed.known_date,
    ordered.system,
    ordered.category,
    ordered.chapter,
    needed.level,
    needed.drug
from needed
left join ordered on needed.visit_id = ordered.visit_id and ordered.place = 1
