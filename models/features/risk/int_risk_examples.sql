{# A newborn's own stay, or a miscoded one, is an admission like any other. #}
{% set is_mother = "candidates.sex is distinct from 'male' and candidates.age between 10 and 55" %}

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
    candidates.history_months,
    labels.label,
    labels.label and not (labels.is_only_birth and {{ is_mother }}) as label_non_birth,
    first_year.label and not (first_year.is_only_birth and {{ is_mother }}) as label_first_year,
    labels.days_observed,
    coalesce(labels.is_censored, false) as is_censored
from candidates
left join labels
    on
        candidates.is_learnt_from
        and candidates.is_past_washout
        and candidates.outcome = labels.outcome
        and candidates.patient_id = labels.patient_id
        and candidates.as_of = labels.as_of
        and candidates.ends = labels.ends
left join labels as first_year
    on
        candidates.is_person_year
        and candidates.is_past_washout
        and candidates.outcome = first_year.outcome
        and candidates.patient_id = first_year.patient_id
        and candidates.as_of = first_year.as_of
        and {{ shift_period_end('candidates.as_of', 12) }} = first_year.ends
where
    candidates.left_out_by is null
    and (
        candidates.is_scored
        or labels.is_censored
        or coalesce(labels.label, first_year.label) is not null
    )
