with discharges as (
    select * from {{ ref('readmission_risk') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

risks as (
    select * from {{ ref('int_risk_scores') }}
    where is_listed
),

patients as (
    select * from {{ ref('int_patients') }}
),

features as (
    select * from {{ ref('patient_features') }}
),

period as (
    select * from {{ ref('int_period') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

costs as (
    select * from {{ ref('patient_cost') }}
),

stays as (
    select * from {{ ref('int_hospital_visits') }}
    where setting = 'inpatient'
),

snapshot_conditions as (
    select * from {{ ref('int_snapshot_conditions') }}
),

comorbidities as (
    select * from {{ ref('comorbidities') }}
),

last_stays as (
    select * from stays
    qualify row_number() over (partition by patient_id order by start_date desc, visit_id asc) = 1
),

-- Elixhauser's conditions, and the three of Charlson's that it has nothing for.
held as (
    select
        snapshot_conditions.patient_id,
        comorbidities.*
    from snapshot_conditions
    inner join period on snapshot_conditions.as_of = period.as_of
    inner join comorbidities
        on
            snapshot_conditions.scale = comorbidities.scale
            and snapshot_conditions.condition = comorbidities.condition
    where
        comorbidities.scale = 'elixhauser'
        or comorbidities.condition
        in ('myocardial_infarction', 'cerebrovascular_disease', 'dementia')
),

conditions as (
    select
        held.patient_id,
        string_agg(held.description, '; ' order by held.weight desc, held.description) as conditions
    from held
    anti join held as graver
        on held.patient_id = graver.patient_id and held.superseded_by = graver.condition
    group by held.patient_id
),

last_seen as (
    select
        patient_id,
        max(start_date) as last_visit_date
    from encounters
    group by patient_id
),

-- A discharge needs a call while its 30 days are running, unless the patient is back or gone.
open_discharges as (
    select scores.*
    from discharges as scores
    inner join period on {{ add_days('scores.discharge_date', 30) }} > period.as_of
    inner join cover
        on scores.patient_id = cover.patient_id and period.as_of = cover.end_date
    inner join encounters as stay on scores.visit_id = stay.visit_id
    where not exists (
        select 1 from encounters as later
        where
            later.patient_id = scores.patient_id
            and later.setting = 'inpatient'
            and (
                later.start_date > stay.start_date
                or later.start_date = stay.start_date and later.end_date > stay.end_date
            )
    )
),

listed as (
    select
        outcome,
        patient_id,
        as_of as scored_on,
        probability,
        probability_non_birth,
        list_tier as tier,
        reasons,
        list_rank
    from risks
    where not is_at_discharge
    union all
    select
        risks.outcome, risks.patient_id, risks.as_of, risks.probability,
        risks.probability_non_birth, risks.list_tier, open_discharges.reasons, risks.list_rank
    from risks
    inner join open_discharges
        on
            risks.patient_id = open_discharges.patient_id
            and risks.as_of = open_discharges.discharge_date
    where risks.is_at_discharge
),

providers as (
    select
        encounters.patient_id,
        encounters.provider_id,
        row_number() over (
            partition by encounters.patient_id
            order by count(*) desc, max(encounters.start_date) desc, encounters.provider_id asc
        ) as place
    from encounters
    inner join period on encounters.start_date > {{ shift_period_end('period.as_of', -12) }}
    where encounters.setting = 'outpatient' and encounters.provider_id is not null
    group by encounters.patient_id, encounters.provider_id
)

select
    listed.outcome,
    row_number() over (partition by listed.outcome order by listed.list_rank) as priority,
    listed.patient_id,
    listed.scored_on,
    listed.probability,
    listed.tier,
    listed.reasons,
    {{ age_on('patients.birth_date', 'period.as_of') }} as age,
    patients.sex,
    providers.provider_id as usual_provider_id,
    last_seen.last_visit_date,
    features.stays_under_way > 0 as is_in_hospital,
    features.admissions_12m,
    features.emergency_visits_12m,
    features.charlson_index,
    listed.probability_non_birth,
    conditions.conditions,
    last_stays.start_date as last_stay_date,
    last_stays.main_diagnosis as last_stay_for,
    costs.expected_cost
from listed
cross join period
inner join patients on listed.patient_id = patients.patient_id
left join features
    on listed.patient_id = features.patient_id and period.as_of = features.as_of
left join last_seen on listed.patient_id = last_seen.patient_id
left join last_stays on listed.patient_id = last_stays.patient_id
left join conditions on listed.patient_id = conditions.patient_id
left join costs on listed.patient_id = costs.patient_id
left join providers on listed.patient_id = providers.patient_id and providers.place = 1
where patients.death_date is null or patients.death_date > period.as_of
order by listed.outcome, priority
