with visits as (
    {{ kept(ref('stg_visits')) }}
),

charges as (
    {{ kept(ref('stg_charges')) }}
),

cover as (
    select * from {{ ref('int_stated_cover') }}
),

visit_months as (
    select * from {{ ref('int_visit_months') }}
    where is_active
),

settings as (
    select * from {{ ref('input_settings') }}
),

-- Seven years show the seasons, and are recent enough to be like today.
months as (
    select visit_months.month_start
    from visit_months
    cross join settings
    where
        not settings.has_shifted_dates
        and visit_months.month_start >= coalesce(settings.data_start, visit_months.month_start)
        and {{ add_months('visit_months.month_start', 84) }}
        > (select max(latest.month_start) from visit_months as latest)
),

days as (
    select {{ add_days('months.month_start', 'steps.n') }} as date
    from months
    inner join range(0, 31) as steps (n) on steps.n < day(last_day(months.month_start))
),

changes as (
    select start_date as date, count(*) as joined from cover
    group by start_date
    union all
    select {{ add_days('end_date', 1) }}, -count(*) from cover
    where end_date < (select max(days.date) from days)
    group by end_date
    union all
    select date, 0 from days
),

members as (
    select
        date,
        sum(sum(joined)) over (order by date) as members
    from changes
    group by date
),

-- Where nine members in ten vanish, the enrolment file has ended and the people have not.
roster as (
    select
        date,
        members,
        peak,
        members * 10 >= peak or peak < 100 as is_enrolled
    from (
        select
            days.date,
            members.members,
            max(members.members) over (
                order by days.date rows between 365 preceding and current row
            ) as peak
        from days
        inner join members on days.date = members.date
    ) as daily
),

-- Stays and bills often come later than other visits, so each is watched by itself.
counted as (
    select 'visits' as measure, start_date as date, count(*) as events
    from visits
    group by start_date
    union all
    select 'stays', start_date, count(*) from visits
    where setting = 'inpatient'
    group by start_date
    union all
    -- Without a visit, a line may be a whole year's total.
    select 'bill lines', visit_start, count(*) from charges
    where visit_start is not null
    group by visit_start
),

measures as (
    select distinct measure from counted
)

select
    measures.measure,
    roster.date,
    roster.is_enrolled,
    coalesce(counted.events, 0) as events,
    case
        when not exists (select 1 from cover) then 1
        when roster.is_enrolled then roster.members
        else roster.peak
    end as members
from roster
cross join measures
left join counted on measures.measure = counted.measure and roster.date = counted.date
