select
    reasons.outcome,
    reasons.patient_id,
    cast(reasons.rank as bigint) as rank,
    reasons.reason,
    reasons.family,
    reasons.name,
    reasons.value,
    reasons.contribution
from {{ ref('int_risk_reasons') }} as reasons
inner join {{ ref('input_outcomes') }} as outcomes on reasons.outcome = outcomes.outcome
where not outcomes.is_at_discharge
