with programme as (
    select * from {{ ref('score_programme') }}
),

patients as (
    select * from {{ ref('score_programme_patients') }}
),

settings as (
    select * from {{ ref('input_settings') }}
)

select
    patients.patient_id,
    patients.outcome,
    patients.as_of,
    patients.probability,
    patients.calibrated_probability,
    patients.event_cost,
    patients.risk_rank,
    patients.priority,
    case
        when patients.priority > programme.enrolled then 'usual care'
        when {{ is_held_out('patients.patient_id', 'settings') }} then 'hold out'
        else 'enrol'
    end as action,  -- noqa: RF04
    case
        when patients.priority <= programme.enrolled then 'expected to pay'
        when patients.expected_net_benefit > 0 then 'over budget'
        else 'not expected to pay'
    end as reason,
    patients.expected_net_benefit,
    programme.effect as assumed_effect
from patients
cross join settings
inner join programme on patients.outcome = programme.outcome
