{% set quarter_ends = {-4: -9, -3: -6, -2: -3, -1: 0, 1: 3, 2: 6, 3: 9} %}

with cohort as (
    select * from {{ ref('int_programme_cohort') }}
),

starts as (
    select
        given_name as programme,
        patient_id,
        min(as_of) as as_of
    from {{ ref('int_programme_starts') }}
    where is_enrolled
    group by given_name, patient_id
),

patients as (
    select * from {{ ref('int_patients') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

period as (
    select * from {{ ref('int_period') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

years as (
    select
        *,
        {{ shift_period_end('as_of', -12) }} as year_ago,
        {{ shift_period_end('as_of', 12) }} as ends
    from cohort
),

-- Leaving cover ends the follow-up. Death does not: what follows it is known, and is nothing.
members as (
    select
        years.*,
        starts.as_of as enrolled_after,
        greatest(
            years.year_ago, {{ add_days('greatest(cover.start_date, period.data_start)', -1) }}
        ) as seen_after,
        case
            when patients.death_date <= cover.end_date then years.ends
            else least(years.ends, cover.end_date)
        end as seen_until,
        coalesce(patients.death_date <= least(years.ends, cover.end_date), false) as has_died
    from years
    inner join patients on years.patient_id = patients.patient_id
    inner join cover
        on
            years.patient_id = cover.patient_id
            and years.as_of between cover.start_date and cover.end_date
    cross join period
    left join starts
        on
            years.programme = starts.programme
            and years.patient_id = starts.patient_id
            and not years.is_enrolled
),

events as (
    select patient_id, booked_date as day, 'cost' as outcome, amount from charges
    union all
    select patient_id, booked_date, 'cost', price from prescriptions
    union all
    select
        patient_id,
        start_date,
        case when setting = 'inpatient' then 'admission' else 'emergency' end,
        1
    from encounters
    where setting in ('inpatient', 'emergency')
),

-- Quarter 1 opens the day after as_of, and quarter -1 ends on it.
placed as (
    select
        members.programme,
        members.patient_id,
        members.as_of,
        events.outcome,
        events.amount,
        case
            {% for quarter, months in quarter_ends.items() %}
                when events.day <= {{ shift_period_end('members.as_of', months) }}
                    then {{ quarter }}
            {% endfor %}
            else 4
        end as quarter,
        coalesce(events.day > members.enrolled_after, false) as is_once_enrolled
    from members
    inner join events
        on
            members.patient_id = events.patient_id
            and members.seen_after < events.day
            and members.seen_until >= events.day
),

totals as (
    select
        programme,
        patient_id,
        as_of,
        outcome,
        quarter,
        cast(sum(amount) as double) as amount,
        cast(sum(case when is_once_enrolled then amount else 0 end) as double) as once_enrolled
    from placed
    group by programme, patient_id, as_of, outcome, quarter
)

select
    members.programme,
    members.patient_id,
    members.as_of,
    members.has_died,
    {{ days_between('members.seen_after', 'members.as_of') }}
    / {{ days_between('members.year_ago', 'members.as_of') }} as history,
    {{ days_between('members.as_of', 'members.seen_until') }}
    / {{ days_between('members.as_of', 'members.ends') }} as follow_up,
    totals.outcome,
    totals.quarter,
    totals.amount,
    totals.once_enrolled
from members
left join totals
    on
        members.programme = totals.programme
        and members.patient_id = totals.patient_id
        and members.as_of = totals.as_of
