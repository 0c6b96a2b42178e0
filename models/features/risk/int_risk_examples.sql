with candidates as (
    select * from {{ ref('int_risk_candidates') }}
),

labels as (
    select * from {{ ref('int_outcome_labels') }}
)

select
    candidates.outcome,
    candidates.patient_id,
    candidates.as_of,
    candidates.ends,
    candidates.year_end,
    candidates.person_key,
    candidates.age,
    candidates.sex,
    candidates.is_scored,
    labels.label,
    labels.days_observed,
    coalesce(labels.is_censored, false) as is_censored
from candidates
left join labels
    on
        candidates.is_learnt_from
        and candidates.outcome = labels.outcome
        and candidates.patient_id = labels.patient_id
        and candidates.as_of = labels.as_of
        and candidates.ends = labels.ends
where
    candidates.left_out_by is null
    and (candidates.is_scored or labels.label is not null or labels.is_censored)
