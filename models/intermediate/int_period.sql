with settings as (
    select * from {{ ref('input_settings') }}
),

found as (
    select * from {{ ref('int_data_end') }}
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
            least(found.first_month, shifted_cover.first_day),
            {{ add_months('found.last_active_month', '1 - 12 * history.years') }}
        )
    ) as data_start,
    coalesce(settings.as_of, greatest(found.complete_to, shifted_cover.last_day)) as as_of,
    greatest(found.complete_to, shifted_cover.last_day) as complete_to,
    greatest(settings.as_of, found.data_end, shifted_cover.last_day) as data_end,
    found.lag_method,
    settings.has_shifted_dates,
    exists({{ kept(ref('stg_coverage')) }}) as has_coverage,
    billed.charges > 0 as has_charges,
    billed.patient_amounts > 0 as has_patient_amounts,
    prescribed.prices > 0 as has_prices,
    prescribed.copays > 0 as has_copays
from settings
cross join found
cross join history
cross join shifted_cover
cross join billed
cross join prescribed
