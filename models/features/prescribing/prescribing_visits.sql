with drugs as (
    select * from {{ ref('int_prescribed_drugs') }}
),

encounters as (
    select * from {{ ref('encounters') }}
),

timing as (
    select * from {{ ref('int_encounters') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

period as (
    select * from {{ ref('int_period') }}
),

-- A stored model can score data that records no prescriptions; nothing can be learnt from it.
scope as (
    select
        settings.max_training_visits,
        settings.predicts_drugs,
        settings.has_stored_drug_model,
        exists(
            select 1 from drugs
            where drugs.encounter_id is not null
        ) as has_prescriptions
    from settings
),

recent as (
    select
        encounters.*,
        patients.sex,
        scope.max_training_visits,
        md5(encounters.patient_id || '|' || cast(patients.birth_date as string)) as person_key,
        encounters.start_date > {{ shift_period_end('period.as_of', -12) }} as is_scored,
        scope.has_prescriptions
        and encounters.start_date >= period.data_start
        and timing.known_date <= period.as_of as is_labelled
    from encounters
    inner join timing on encounters.visit_id = timing.visit_id
    inner join patients on encounters.patient_id = patients.patient_id
    cross join period
    cross join scope
    where
        scope.predicts_drugs
        and patients.birth_date is not null
        and (scope.has_prescriptions or scope.has_stored_drug_model)
        and (
            period.has_shifted_dates
            or encounters.start_date > {{ shift_period_end('period.as_of', -36) }}
        )
),

-- One patient with very many visits must not fill the sample.
capped as (
    select
        *,
        is_labelled
        and row_number() over (partition by is_labelled, patient_id order by md5(visit_id)) <= 500
            as may_be_learnt_from
    from recent
),

-- Whole patients are sampled, so that every season and year keeps its share.
sampled as (
    select
        *,
        may_be_learnt_from
        and row_number() over (
            partition by may_be_learnt_from order by person_key, start_date, visit_id
        ) <= max_training_visits as is_learnt_from
    from capped
)

select
    visit_id,
    patient_id,
    person_key,
    provider_id,
    start_date,
    age,
    sex,
    specialty,
    setting,
    season,
    visit_type,
    visit_number,
    is_scored,
    is_labelled,
    is_learnt_from
from sampled
where is_scored or is_learnt_from
