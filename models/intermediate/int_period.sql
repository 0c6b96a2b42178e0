with settings as (
    select * from {{ ref('input_settings') }}
),

active_months as (
    select
        min(month_start) as first_month,
        max(month_start) as last_month
    from {{ ref('int_visit_months') }}
    -- Shifted dates scatter visits over a century, so no month is a stray.
    where is_active or (select settings.has_shifted_dates from settings)
),

-- An export may hold only its last years whole, though visits and cover reach further back.
history as (
    {% if is_layout('synthea') %}
        select years from {{ ref('synthea_history') }}
    {% else %}
        select cast(null as integer) as years
    {% endif %}
),

-- With shifted dates the data lasts as long as anyone's cover, so that nobody's is cut short.
shifted_cover as (
    select
        min(coverage.start_date) as first_day,
        max(coverage.end_date) as last_day
    from ({{ kept(ref('stg_coverage')) }}) as coverage
    inner join settings on settings.has_shifted_dates
),

billed as (
    select
        count(*) as charges,
        count(patient_amount) as patient_amounts
    from {{ ref('stg_charges') }}
    -- A cancelled claim shows that the data records money, though none was spent.
    where status = 'kept' or reason like 'not final: %'
),

prescribed as (
    select
        count(price) as prices,
        count(copay) as copays
    from {{ ref('stg_prescriptions') }}
    where status = 'kept' or reason like 'not final: %'
)

select
    coalesce(
        settings.data_start,
        greatest(
            least(active_months.first_month, shifted_cover.first_day),
            {{ add_months('active_months.last_month', '1 - 12 * history.years') }}
        )
    ) as data_start,
    coalesce(settings.as_of, greatest(last_day(active_months.last_month), shifted_cover.last_day))
        as as_of,
    greatest(settings.as_of, last_day(active_months.last_month), shifted_cover.last_day)
        as data_end,
    settings.has_shifted_dates,
    exists({{ kept(ref('stg_coverage')) }}) as has_coverage,
    billed.charges > 0 as has_charges,
    billed.patient_amounts > 0 as has_patient_amounts,
    prescribed.prices > 0 as has_prices,
    prescribed.copays > 0 as has_copays
from settings
cross join active_months
cross join history
cross join shifted_cover
cross join billed
cross join prescribed
