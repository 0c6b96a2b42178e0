{{ config(materialized='view') }}

select
    outcome,
    patient_id,
    as_of,
    ends,
    year_end,
    person_key,
    cast(age as integer) as age,
    sex,
    is_scored,
    label,
    cast(days_observed as integer) as days_observed,
    is_censored,
    label_non_birth,
    label_first_year,
    history_months
from {{ ref('int_risk_examples') }}
