with stays as (
    select * from {{ ref('int_encounters') }}
    where setting = 'inpatient'
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

sequenced as (
    select
        *,
        lead(start_date) over in_turn as next_start,
        -- An earlier stay of the other kind may outlast this one.
        max(end_date) over (
            partition by patient_id order by start_date, known_date, visit_id
            rows between unbounded preceding and 1 preceding
        ) as in_hospital_until
    from stays
    window in_turn as (partition by patient_id order by start_date, known_date, visit_id)
)

select
    sequenced.visit_id,
    sequenced.patient_id,
    sequenced.end_date,
    sequenced.next_start
from sequenced
inner join patients on sequenced.patient_id = patients.patient_id
inner join period on sequenced.end_date <= period.as_of
where
    (patients.death_date is null or patients.death_date > sequenced.end_date)
    and coalesce(sequenced.discharge_status, 'home') not in ('transfer', 'left')
    and not coalesce(sequenced.in_hospital_until > sequenced.end_date, false)
    -- A move between an acute and a psychiatric ward is no discharge.
    and (
        sequenced.next_start is null
        or sequenced.next_start > sequenced.end_date
        or (sequenced.next_start = sequenced.end_date and sequenced.discharge_status = 'home')
    )
