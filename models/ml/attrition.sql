with candidates as (
    select * from {{ ref('int_risk_candidates') }}
),

labels as (
    select * from {{ ref('int_outcome_labels') }}
),

steps (step, rule, description) as (
    values
    (1, 'none', 'Alive and covered at the cut-off, or discharged alive'),
    (2, 'age', 'Within the age range'),
    (3, 'cover', 'With enough months of cover'),
    (4, 'diagnoses', 'With a required diagnosis'),
    (5, 'without_diagnoses', 'Without an excluded diagnosis'),
    (6, 'washout', 'Covered for long enough to tell a new diagnosis from an old one'),
    (7, 'label', 'With a known outcome')
),

exits as (
    select
        candidates.outcome,
        candidates.is_scored,
        candidates.is_learnt_from,
        case
            when steps.step is not null then steps.step
            when not candidates.is_past_washout then 6
            when labels.label is null then 7
            else 8
        end as first_failed
    from candidates
    left join steps on candidates.left_out_by = steps.rule
    left join labels
        on
            candidates.outcome = labels.outcome
            and candidates.patient_id = labels.patient_id
            and candidates.as_of = labels.as_of
            and candidates.ends = labels.ends
)

select
    exits.outcome as task,
    steps.step,
    steps.description,
    count(*) filter (where exits.is_learnt_from and exits.first_failed > steps.step)
        as training_rows,
    case
        when steps.rule not in ('washout', 'label')
            then count(*) filter (where exits.is_scored and exits.first_failed > steps.step)
    end as scored_rows
from exits
cross join steps
group by exits.outcome, steps.step, steps.rule, steps.description
