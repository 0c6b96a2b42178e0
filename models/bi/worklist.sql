with discharges as (
    select * from {{ ref('readmission_risk') }}
),

members as (
    select * from {{ ref('int_worklist_news') }}
    where not is_gone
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

encounters as (
    select * from {{ ref('int_encounters') }}
),

providers as (
    select * from {{ ref('attribution') }}
),

held_out as (
    select * from {{ ref('holdout') }}
    where arm = 'held_out'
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
    inner join members
        on
            scores.patient_id = members.patient_id
            and {{ add_days('scores.discharge_date', 30) }} > members.as_of
            and members.later_stays = 0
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

-- Elixhauser's conditions, and the three of Charlson's that it has nothing for.
held as (
    select
        snapshot_conditions.patient_id,
        snapshot_conditions.as_of,
        comorbidities.*
    from snapshot_conditions
    semi join listed
        on
            snapshot_conditions.patient_id = listed.patient_id
            and snapshot_conditions.as_of = listed.scored_on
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
        held.as_of,
        string_agg(held.description, '; ' order by held.weight desc, held.description asc)
            as conditions
    from held
    anti join held as graver
        on
            held.patient_id = graver.patient_id
            and held.as_of = graver.as_of
            and held.superseded_by = graver.condition
    group by held.patient_id, held.as_of
)

select
    listed.outcome,
    row_number() over (partition by listed.outcome order by listed.list_rank) as priority,
    listed.patient_id,
    listed.scored_on,
    listed.probability,
    listed.tier,
    listed.reasons,
    {{ age_on('patients.birth_date', 'listed.scored_on') }} as age,
    patients.sex,
    providers.provider_id as usual_provider_id,
    coalesce(members.last_visit_date, last_seen.last_visit_date) as last_visit_date,
    coalesce(members.is_in_hospital, features.stays_under_way > 0) as is_in_hospital,
    features.admissions_12m,
    features.emergency_visits_12m,
    features.charlson_index,
    listed.probability_non_birth,
    conditions.conditions,
    coalesce(members.last_stay_date, last_stays.start_date) as last_stay_date,
    if(members.later_stays > 0, members.last_stay_for, last_stays.main_diagnosis) as last_stay_for,
    costs.expected_cost,
    cast(members.later_stays as integer) as later_stays,
    members.care_gaps,
    members.poor_adherence
from listed
inner join members on listed.patient_id = members.patient_id
inner join patients on listed.patient_id = patients.patient_id
left join features
    on listed.patient_id = features.patient_id and listed.scored_on = features.as_of
left join last_seen on listed.patient_id = last_seen.patient_id
left join last_stays on listed.patient_id = last_stays.patient_id
left join conditions
    on listed.patient_id = conditions.patient_id and listed.scored_on = conditions.as_of
left join costs on listed.patient_id = costs.patient_id
left join providers
    on listed.patient_id = providers.patient_id and year(members.as_of) = providers.year
anti join held_out on listed.patient_id = held_out.patient_id
order by listed.outcome, priority
