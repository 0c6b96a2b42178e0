with earlier as (
    select * from {{ ref('int_earlier_scores') }}
),

labels as (
    select * from {{ ref('int_outcome_labels') }}
),

patients as (
    select * from {{ ref('int_patients') }}
)

select
    earlier.outcome,
    earlier.as_of,
    earlier.model,
    earlier.probability,
    earlier.is_high_risk,
    labels.label,
    labels.is_censored,
    labels.days_observed,
    {{ age_on('patients.birth_date', 'earlier.as_of') }} as age,
    md5(earlier.patient_id) as person_key
from earlier
inner join patients on earlier.patient_id = patients.patient_id
inner join labels
    on
        earlier.outcome = labels.outcome
        and earlier.patient_id = labels.patient_id
        and earlier.as_of = labels.as_of
        and {{ shift_period_end('earlier.as_of', 'earlier.horizon_months') }} = labels.ends
where labels.label is not null or labels.is_censored
