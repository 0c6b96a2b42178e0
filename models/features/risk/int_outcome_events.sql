with outcomes as (
    select * from {{ ref('input_outcomes') }}
),

lists as (
    select * from {{ ref('input_code_lists') }}
),

records as (
    select * from {{ ref('int_listed_records') }}
    where role like '%diagnoses' or role like '%procedures'
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

avoidable as (
    select * from {{ ref('avoidable_admissions') }}
    where is_avoidable
),

births as (
    select * from {{ ref('int_hospital_visits') }}
    where is_birth
),

patients as (
    select * from {{ ref('int_patients') }}
),

needs as (
    select
        outcome,
        count(distinct role) as roles
    from lists
    where role in ('diagnoses', 'main_diagnoses', 'procedures')
    group by outcome
),

-- Records with no encounter go with the patient's others of that day.
placed as (
    select
        *,
        coalesce(encounter_id, cast(known_date as string)) as occasion,
        role like 'without%' as is_excluding
    from records
),

occasions as (
    select
        outcome,
        patient_id,
        occasion,
        count(distinct case when not is_excluding then role end) as roles,
        bool_or(is_excluding) as is_excluded
    from placed
    group by outcome, patient_id, occasion
)

select
    outcomes.outcome,
    encounters.patient_id,
    encounters.visit_id,
    encounters.start_date as event_date,
    outcomes.has_births_apart and births.visit_id is not null as is_birth
from encounters
inner join outcomes on encounters.setting = outcomes.setting
left join births on encounters.visit_id = births.visit_id
left join avoidable on encounters.visit_id = avoidable.visit_id
left join needs on outcomes.outcome = needs.outcome
left join occasions
    on outcomes.outcome = occasions.outcome and encounters.visit_id = occasions.occasion
where
    (outcomes.admission_type is null or encounters.admission_type = outcomes.admission_type)
    and (avoidable.visit_id is not null or not outcomes.is_avoidable)
    and coalesce(occasions.roles, 0) = coalesce(needs.roles, 0)
    and not coalesce(occasions.is_excluded, false)
union all
select
    placed.outcome,
    placed.patient_id,
    placed.encounter_id as visit_id,
    placed.known_date as event_date,
    false as is_birth
from placed
inner join outcomes on placed.outcome = outcomes.outcome
inner join needs on placed.outcome = needs.outcome
inner join occasions
    on
        placed.outcome = occasions.outcome
        and placed.patient_id = occasions.patient_id
        and placed.occasion = occasions.occasion
where outcomes.setting is null and occasions.roles = needs.roles and not occasions.is_excluded
union all
select
    outcomes.outcome,
    patients.patient_id,
    null as visit_id,
    patients.death_date as event_date,
    false as is_birth
from patients
inner join outcomes on outcomes.is_death
where patients.death_date is not null
