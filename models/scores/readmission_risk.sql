with discharges as (
    select * from {{ ref('int_discharges') }}
),

stays as (
    select * from {{ ref('int_hospital_visits') }}
),

scores as (
    select * from {{ ref('int_risk_scores') }}
    where is_at_discharge
)

select
    discharges.visit_id,
    discharges.patient_id,
    discharges.as_of as discharge_date,
    scores.probability,
    scores.is_high_risk,
    scores.percentile,
    scores.tier,
    concat_ws('; ', 'stay for ' || stays.main_diagnosis, scores.reasons) as reasons,
    stays.main_diagnosis as admitted_for
from discharges
inner join stays on discharges.visit_id = stays.visit_id
inner join scores on discharges.patient_id = scores.patient_id and discharges.as_of = scores.as_of
