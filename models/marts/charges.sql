with charges as (
    {{ events_in_marts(
        ref('stg_charges'), ref('int_visit_encounters'), ref('int_period'),
        ['charge_id', 'paid_date', 'category', 'code', 'amount', 'patient_amount'],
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
    cast(row_number() over (
        partition by charges.patient_id, charges.date
        order by
            charges.amount asc, charges.encounter_id asc nulls last, charges.category asc,
            charges.charge_id asc nulls last, charges.code asc nulls last,
            charges.paid_date asc nulls last, charges.patient_amount asc nulls last
    ) as integer) as line_number
from charges
cross join period
