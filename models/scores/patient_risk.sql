select
    outcome,
    patient_id,
    as_of,
    horizon_months,
    probability,
    probability_non_birth,
    is_high_risk,
    risk_rank,
    percentile,
    tier,
    reasons,
    model
from {{ ref('int_risk_scores') }}
where not is_at_discharge
