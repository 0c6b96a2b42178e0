with members as (
    select * from {{ ref('int_hcc_members') }}
),

periods as (
    select * from {{ ref('int_hcc_periods') }}
),

factors as (
    select
        *,
        cast(coefficient as decimal(7, 3)) as part
    from {{ ref('patient_hcc_factors') }}
),

totals as (
    select
        patient_id,
        year,
        cast(sum(part) as double) as risk_score,
        cast(sum(case when kind = 'demographic' then part end) as double) as demographic_score,
        count(hcc) as hcc_count
    from factors
    group by patient_id, year
)

select
    totals.patient_id,
    totals.year,
    'v28' as model,
    totals.risk_score,
    totals.demographic_score,
    totals.hcc_count,
    members.segment,
    members.is_segment_assumed,
    members.age,
    members.covered_months,
    periods.period_start,
    periods.period_end
from totals
inner join members on totals.patient_id = members.patient_id and totals.year = members.year
inner join periods on totals.year = periods.year
