with moments as (
    select
        patient_id,
        as_of
    from {{ ref('int_anniversaries') }}
    union distinct
    select
        patient_id,
        as_of
    from {{ ref('int_discharges') }}
    union distinct
    select
        patient_id,
        as_of
    from {{ ref('int_programme_cohort') }}
)

select
    patient_id,
    as_of,
    {{ shift_period_end('as_of', -1) }} as month_ago,
    {{ shift_period_end('as_of', -3) }} as quarter_ago,
    {{ shift_period_end('as_of', -6) }} as half_year_ago,
    {{ shift_period_end('as_of', -12) }} as year_ago,
    {{ shift_period_end('as_of', -36) }} as three_years_ago
from moments
