with scores as (
    select * from {{ ref('readmission_risk') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

risks as (
    select * from {{ ref('patient_risk') }}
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
    from scores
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

flagged as (
    select
        outcome,
        patient_id,
        as_of as scored_on,
        probability,
        tier,
        reasons,
        risk_rank
    from risks
    where is_high_risk
    union all
    select 'readmission', patient_id, discharge_date, probability, tier, reasons, 0
    from open_discharges
    where is_high_risk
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
    flagged.outcome,
    row_number() over (
        partition by flagged.outcome
        order by flagged.risk_rank asc, flagged.probability desc, flagged.patient_id asc
    ) as priority,
    flagged.patient_id,
    flagged.scored_on,
    flagged.probability,
    flagged.tier,
    flagged.reasons,
    {{ age_on('patients.birth_date', 'period.as_of') }} as age,
    patients.sex,
    providers.provider_id as usual_provider_id,
    last_seen.last_visit_date,
    features.stays_under_way > 0 as is_in_hospital,
    features.admissions_12m,
    features.emergency_visits_12m,
    features.charlson_index
from flagged
cross join period
inner join patients on flagged.patient_id = patients.patient_id
left join features
    on flagged.patient_id = features.patient_id and period.as_of = features.as_of
left join last_seen on flagged.patient_id = last_seen.patient_id
left join providers on flagged.patient_id = providers.patient_id and providers.place = 1
where patients.death_date is null or patients.death_date > period.as_of
order by flagged.outcome, priority
