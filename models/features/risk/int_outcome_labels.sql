with earlier as (
    select * from {{ ref('int_earlier_scores') }}
),

period as (
    select * from {{ ref('int_period') }}
),

events as (
    select * from {{ ref('int_outcome_events') }}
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

candidates as (
    select * from {{ ref('int_risk_candidates') }}
    where left_out_by is null and is_past_washout
),

uncoded_years as (
    select year(start_date) as year from {{ ref('avoidable_admissions') }}
    group by year(start_date)
    having count(is_avoidable) = 0
),

-- The rows to learn from, and the published scores whose horizon has passed.
windows as (
    select
        outcome,
        patient_id,
        as_of,
        ends
    from candidates
    where is_learnt_from
    union distinct
    select
        outcome,
        patient_id,
        as_of,
        {{ shift_period_end('as_of', 12) }} as ends
    from candidates
    where is_person_year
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

-- Where a year's codes cannot show an avoidable stay, a window that touches it has no label.
unjudged as (
    select distinct
        windows.outcome,
        windows.patient_id,
        windows.as_of,
        windows.ends
    from windows
    inner join outcomes on windows.outcome = outcomes.outcome and outcomes.is_avoidable
    inner join uncoded_years
        on
            year({{ add_days('windows.as_of', 1) }}) <= uncoded_years.year
            and year(windows.ends) >= uncoded_years.year
),

followed as (
    {{ follow_up('windows', 'events', 'cover', 'period') }}
),

only_births as (
    select
        windows.outcome,
        windows.patient_id,
        windows.as_of,
        windows.ends
    from windows
    inner join events
        on
            windows.outcome = events.outcome
            and windows.patient_id = events.patient_id
            and windows.as_of < events.event_date
            and windows.ends >= events.event_date
    group by windows.outcome, windows.patient_id, windows.as_of, windows.ends
    having bool_and(events.is_birth)
),

-- Past a year, or after a discharge, those who leave are censored. Death is not leaving: it settles
-- the outcome.
watched as (
    select
        followed.*,
        outcomes.cost_percentile,
        patients.death_date,
        case
            when
                (outcomes.horizon_months > 12 or outcomes.is_at_discharge)
                and followed.ends <= period.as_of
                and cover.end_date < followed.ends
                and (patients.death_date is null or patients.death_date > cover.end_date)
                and not coalesce(followed.event_date <= cover.end_date, false)
                then cover.end_date
        end as censored_on
    from followed
    inner join outcomes on followed.outcome = outcomes.outcome
    inner join patients on followed.patient_id = patients.patient_id
    cross join period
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
    only_births.patient_id is not null as is_only_birth,
    case
        when watched.censored_on is null and unjudged.outcome is null
            then coalesce(spent.is_high, watched.label)
    end as label,
    {{ days_between(
        'watched.as_of',
        'least(watched.censored_on, watched.event_date, watched.death_date, watched.ends)'
    ) }} as days_observed
from watched
{% for found in ['spent', 'only_births', 'unjudged'] %}
    left join {{ found }}
        on
            watched.outcome = {{ found }}.outcome
            and watched.patient_id = {{ found }}.patient_id
            and watched.as_of = {{ found }}.as_of
            and watched.ends = {{ found }}.ends
{% endfor %}
