with scores as (
    select * from {{ ref('score_risk') }}
),

outcomes as (
    select * from {{ ref('input_outcomes') }}
),

reasons as (
    select
        outcome,
        patient_id,
        as_of,
        {{ joined_in_order('reason', '; ', 'rank') }} as reasons
    from {{ ref('int_risk_reasons') }}
    group by outcome, patient_id, as_of
)

select
    scores.outcome,
    scores.patient_id,
    scores.as_of,
    scores.probability,
    scores.is_high_risk,
    scores.risk_rank,
    scores.percentile,
    scores.tier,
    scores.model,
    outcomes.horizon_months,
    outcomes.is_at_discharge,
    coalesce(reasons.reasons, 'nothing recorded raises the risk') as reasons
from scores
inner join outcomes on scores.outcome = outcomes.outcome
left join reasons
    on
        scores.outcome = reasons.outcome
        and scores.patient_id = reasons.patient_id
        and scores.as_of = reasons.as_of
