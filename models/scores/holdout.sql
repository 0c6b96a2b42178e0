with decisions as (
    select * from {{ ref('patient_decisions') }}
    where action <> 'usual care'
),

risks as (
    select * from {{ ref('int_risk_scores') }}
),

period as (
    select * from {{ ref('int_period') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

chosen as (
    select patient_id from decisions
    union distinct
    select patient_id from risks
    where is_listed and not is_at_discharge and not exists (select 1 from decisions)
)

select
    chosen.patient_id,
    {{ add_days('period.data_end', 1) }} as start_date,
    coalesce(settings.programme_name, 'worklist') as programme,
    case when {{ is_held_out('chosen.patient_id', 'settings') }} then 'held_out' else 'offered' end
        as arm
from chosen
cross join period
inner join settings on settings.holdout_share > 0
