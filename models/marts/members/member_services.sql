with encounters as (
    select * from {{ ref('int_encounters') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

period as (
    select * from {{ ref('int_period') }}
),

-- `date` picks the month. Cover on `care_date` makes it a member's, however late it is billed.
events as (
    select
        patient_id,
        start_date as date,
        start_date as care_date,
        service_category,
        setting,
        1 as units,
        {{ money('null') }} as amount
    from encounters
    union all
    select
        charges.patient_id,
        charges.booked_date as date,
        coalesce(charges.encounter_start, charges.booked_date) as care_date,
        coalesce(encounters.service_category, 'no visit') as service_category,
        coalesce(charges.setting, 'other') as setting,
        -- With no visit to count, the unit is the bill line, which a reversal takes back.
        case when encounters.visit_id is null then cast(sign(charges.amount) as integer) else 0 end
            as units,
        charges.amount
    from charges
    left join encounters on charges.encounter_id = encounters.visit_id
    union all
    select
        patient_id,
        booked_date as date,
        coalesce(encounter_start, booked_date) as care_date,
        'prescriptions' as service_category,
        'pharmacy' as setting,
        case when {{ is_fill('price') }} then 1 else 0 end as units,
        price as amount
    from prescriptions
),

placed as (
    select
        events.patient_id,
        {{ month_of('events.date') }} as month_start,
        events.service_category,
        events.setting,
        cover.patient_id is not null as is_covered,
        events.units,
        {{ money_if(
            "if(events.setting = 'pharmacy', period.has_prices, period.has_charges)",
            'events.amount'
        ) }} as amount
    from events
    inner join period on events.date >= period.data_start
    left join cover
        on
            events.patient_id = cover.patient_id
            and events.care_date between cover.start_date and cover.end_date
)

select
    patient_id,
    month_start,
    service_category,
    setting,
    is_covered,
    cast(sum(units) as integer) as units,
    {{ money('sum(amount)') }} as cost
from placed
group by patient_id, month_start, service_category, setting, is_covered
