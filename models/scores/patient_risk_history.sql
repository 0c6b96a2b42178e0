with latest as (
    select * from {{ ref('patient_risk') }}
),

earlier as (
    select * from {{ ref('input_earlier_scores') }}
),

rescored as (
    select distinct
        outcome,
        as_of
    from latest
)

select * from latest
union all
select
    outcome, patient_id, as_of, horizon_months, probability, is_high_risk, risk_rank, percentile,
    tier, reasons, model
from earlier
anti join rescored using (outcome, as_of)  -- noqa: ST07
