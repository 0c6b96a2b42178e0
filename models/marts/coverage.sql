with stated as (
    {{ kept(ref('stg_coverage')) }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

period as (
    select * from {{ ref('int_period') }}
),

payers as (
    {{ one_spelling('stated', 'payer') }}
),

plans as (
    {{ one_spelling('stated', 'plan') }}
),

-- Inferred cover meets no stated row, and stands as it is.
clipped as (
    select
        cover.patient_id,
        payers.spelling as payer,
        plans.spelling as plan,
        greatest(cover.start_date, stated.start_date) as start_date,
        least(cover.end_date, stated.end_date) as end_date
    from cover
    left join stated on cover.patient_id = stated.patient_id
    left join payers on lower(stated.payer) = payers.folded
    left join plans on lower(stated.plan) = plans.folded
),

merged as (
    {{ merged_spans('clipped', ['patient_id', 'payer', 'plan']) }}
)

select
    merged.patient_id,
    merged.start_date,
    merged.end_date,
    merged.payer,
    merged.plan,
    not period.has_coverage as is_inferred
from merged
cross join period
