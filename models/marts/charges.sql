with charges as (
    {{ events_in_marts(
        ref('stg_charges'), ref('int_visit_encounters'), ref('int_period'),
        [
            'charge_id', 'paid_date', 'category', 'code', 'amount', 'patient_amount',
            'source_file', 'source_line'
        ],
        with_later=true
    ) }}
),

period as (
    select * from {{ ref('int_period') }}
)

select
    charges.charge_id,
    charges.patient_id,
    charges.encounter_id as visit_id,
    charges.date,
    charges.paid_date,
    charges.category,
    charges.code,
    charges.amount,
    charges.patient_amount,
    case
        when charges.booked_date >= period.data_start then {{ month_of('charges.booked_date') }}
    end as booked_month,
    charges.source_file,
    charges.source_line
from charges
cross join period
