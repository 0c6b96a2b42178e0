with latest as (
    select * from {{ ref('patient_risk') }}
),

earlier as (
    select * from {{ ref('load_history') }}
),

rescored as (
    select distinct
        outcome,
        as_of
    from latest
),

kept as (
    select earlier.*
    from earlier
    anti join rescored on earlier.outcome = rescored.outcome and earlier.as_of = rescored.as_of
)

{% for scores in ['latest', 'kept'] %}
    select
        outcome, patient_id, as_of, horizon_months, probability, is_high_risk, risk_rank,
        percentile, tier, reasons, model
    from {{ scores }}
    {{ 'union all' if not loop.last }}
{% endfor %}
