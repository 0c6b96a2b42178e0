with earlier as (
    select * from {{ ref('int_earlier_scores') }}
),

period as (
    select * from {{ ref('int_period') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

outcomes as (
    select * from {{ ref('input_outcomes') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

-- The rows to learn from, and the published scores whose horizon has passed.
windows as (
    select
        outcome,
        patient_id,
        as_of,
        ends
    from {{ ref('int_risk_candidates') }}
    where is_learnt_from and left_out_by is null
    union distinct
    select
        earlier.outcome,
        earlier.patient_id,
        earlier.as_of,
        {{ shift_period_end('earlier.as_of', 'earlier.horizon_months') }} as ends
    from earlier
    inner join outcomes on earlier.outcome = outcomes.outcome
    inner join period
        on
            {{ add_days('earlier.as_of', 1) }} >= period.data_start
            and {{ shift_period_end('earlier.as_of', 'earlier.horizon_months') }} <= period.as_of
),

events as (
    select
        outcomes.outcome,
        encounters.patient_id,
        encounters.start_date as event_date
    from encounters
    inner join outcomes on encounters.setting = outcomes.setting
    where outcomes.admission_type is null or encounters.admission_type = outcomes.admission_type
    union all
    select
        outcome,
        patient_id,
        known_date as event_date
    from {{ ref('int_listed_diagnoses') }}
    where role = 'event'
    union all
    select
        outcomes.outcome,
        patients.patient_id,
        patients.death_date as event_date
    from patients
    inner join outcomes on outcomes.is_death
    where patients.death_date is not null
),

followed as (
    {{ follow_up('windows', 'events', 'cover', 'period') }}
),

-- Past a year, those who leave are censored. Death is not leaving: it settles the outcome.
watched as (
    select
        followed.*,
        outcomes.cost_percentile,
        patients.death_date,
        case
            when
                outcomes.horizon_months > 12
                and cover.end_date < followed.ends
                and (patients.death_date is null or patients.death_date > cover.end_date)
                and not coalesce(followed.event_date <= cover.end_date, false)
                then cover.end_date
        end as censored_on
    from followed
    inner join outcomes on followed.outcome = outcomes.outcome
    inner join patients on followed.patient_id = patients.patient_id
    left join cover
        on
            followed.patient_id = cover.patient_id
            and followed.as_of between cover.start_date and cover.end_date
),

spent as (
    select
        watched.outcome,
        watched.patient_id,
        watched.as_of,
        watched.ends,
        percent_rank() over (
            partition by watched.outcome, watched.as_of, watched.ends
            order by coalesce(sum(charges.amount), 0)
        ) * 100 >= watched.cost_percentile as is_high
    from watched
    left join charges
        on
            watched.patient_id = charges.patient_id
            and watched.as_of < charges.known_date
            and watched.ends >= charges.known_date
    where
        watched.cost_percentile is not null
        and watched.label is not null
        and watched.censored_on is null
    group by
        watched.outcome, watched.patient_id, watched.as_of, watched.ends, watched.cost_percentile
)

select
    watched.outcome,
    watched.patient_id,
    watched.as_of,
    watched.ends,
    watched.follow_up_days,
    watched.censored_on is not null as is_censored,
    case when watched.censored_on is null then coalesce(spent.is_high, watched.label) end as label,
    {{ days_between(
        'watched.as_of',
        'least(watched.censored_on, watched.event_date, watched.death_date, watched.ends)'
    ) }} as days_observed
from watched
left join spent
    on
        watched.outcome = spent.outcome
        and watched.patient_id = spent.patient_id
        and watched.as_of = spent.as_of
        and watched.ends = spent.ends
