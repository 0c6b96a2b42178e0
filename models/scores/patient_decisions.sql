with programme as (
    select * from {{ ref('score_programme') }}
),

patients as (
    select * from {{ ref('score_programme_patients') }}
),

held_out as (
    select * from {{ ref('holdout') }}
    where arm = 'held_out'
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
        when held_out.patient_id is not null then 'hold out'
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
left join held_out on patients.patient_id = held_out.patient_id
inner join programme on patients.outcome = programme.outcome
