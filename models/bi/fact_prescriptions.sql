with events as (
    select * from {{ ref('int_prescriptions') }}
),

period as (
    select * from {{ ref('int_period') }}
),

prescriptions as (
    select
        events.patient_id,
        events.booked_date as date,
        events.filled,
        events.price,
        events.copay,
        {{ published_visit_id('events') }} as visit_id,
        {{ drug_key('events') }} as drug_key
    from events
    cross join period
)

select
    patient_id,
    date,
    visit_id,
    drug_key,
    count(*) filter (where {{ is_fill('price') }}) as prescription_count,
    count(*) filter (where filled) as filled_count,
    count(*) filter (where not filled) as unfilled_count,
    {{ money('sum(price)') }} as prescription_cost,
    {{ money('sum(copay)') }} as prescription_copay
from prescriptions
group by patient_id, date, visit_id, drug_key
