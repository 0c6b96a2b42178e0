{{ config(materialized='ephemeral') }}

-- The history keeps the ids that it was published under. A person scored under several is judged
-- once, by the highest score, since a flag on any of their ids put them on the list.
with earlier as (
    select * from {{ ref('load_history') }}
),

patients as (
    select * from {{ ref('stg_patient_keys') }}
),

ranked as (
    select
        earlier.outcome,
        earlier.as_of,
        earlier.horizon_months,
        earlier.model,
        earlier.probability,
        earlier.is_high_risk,
        patients.patient_id,
        row_number() over (
            partition by earlier.outcome, earlier.as_of, patients.patient_id
            order by earlier.probability desc, earlier.is_high_risk desc
        ) as score_number
    from earlier
    inner join patients
        on earlier.patient_id = patients.source_patient_id
)

select * from ranked
where score_number = 1
