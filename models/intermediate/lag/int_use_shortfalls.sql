{# How far a month must fall short, as a share and in standard errors. See docs/claims-lag.md. #}
{% set clear_share, clear_share_without_seasons, clear_errors = 0.08, 0.2, 3.5 %}
{% set chained_share, chained_errors = 0.04, 2 %}
{% set fewest_expected = 30 %}

with days as (
    select * from {{ ref('int_daily_use') }}
    where members > 0
),

-- A month with five weekends has less care.
weekdays as (
    select
        measure,
        dayofweek(date) as weekday,
        {{ share('sum(events)', 'sum(members)') }} as rate
    from days
    group by measure, dayofweek(date)
),

totals as (
    select
        days.measure,
        {{ month_of('days.date') }} as month_start,
        sum(days.events) as events,
        sum(days.members * weekdays.rate) as exposure
    from days
    inner join weekdays
        on days.measure = weekdays.measure and dayofweek(days.date) = weekdays.weekday
    group by days.measure, {{ month_of('days.date') }}
    having sum(days.members * weekdays.rate) > 0
),

months as (
    select
        measure,
        month_start,
        events,
        ln((events + 0.5) / exposure) as log_rate,
        row_number() over (partition by measure order by month_start) as place,
        row_number() over (partition by measure order by month_start desc) as recency,
        count(*) over (partition by measure) as month_count
    from totals
),

-- Against the twelve months before. The first year has none, and is set against itself.
levelled as (
    select
        months.measure,
        months.month_start,
        months.events,
        months.recency,
        months.month_count,
        months.log_rate - median(others.log_rate) as change,
        months.events < median(others.events) as is_fewer
    from months
    inner join months as others
        on
            months.measure = others.measure
            and months.place <> others.place
            and others.place >= months.place - 12
            and (others.place < months.place or (others.place <= 13 and others.recency > 3))
    group by
        months.measure, months.month_start, months.events, months.recency, months.month_count,
        months.log_rate
    having count(*) >= 3
),

-- Then against the same month's change in other years, which holds both its season and the trend.
seasoned as (
    select
        levelled.measure,
        levelled.month_start,
        levelled.events,
        levelled.recency,
        levelled.is_fewer,
        count(others.change) as other_years,
        levelled.change - coalesce(median(others.change), 0) as error
    from levelled
    left join levelled as others
        on
            levelled.measure = others.measure
            and month(levelled.month_start) = month(others.month_start)
            and levelled.month_start <> others.month_start
            and others.recency > 3
            and others.month_count >= 21
    group by
        levelled.measure, levelled.month_start, levelled.events, levelled.recency, levelled.change,
        levelled.is_fewer
),

expected as (
    select
        *,
        (events + 0.5) * exp(-error) as expected_events
    from seasoned
),

past_errors as (
    select
        measure,
        abs(error) as error,
        median(abs(error)) over (partition by measure) as usual_error
    from expected
    where recency > 3 and expected_events >= {{ fewest_expected }}
),

-- The errors of the same rule on earlier months, capped so that one lockdown does not blind it.
-- Few of them may be small by luck, which the last factor allows for.
noise as (
    select
        measure,
        sqrt(avg(power(least(error, 4 * usual_error), 2))) * (1 + 3.0 / count(*)) as spread
    from past_errors
    group by measure
),

measured as (
    select
        expected.*,
        -expected.error / greatest(noise.spread, sqrt(1.2 / expected.expected_events))
            as errors_short,
        1 - exp(expected.error) as share_short,
        lag(1 - exp(expected.error)) over (partition by expected.measure order by expected.recency)
            as next_share_short
    from expected
    left join noise on expected.measure = noise.measure
    where expected.recency <= 12
),

judged as (
    select
        *,
        expected_events >= {{ fewest_expected }}
        -- A long decline widens the errors, but cannot explain half a month away.
        and errors_short > case
            when share_short > 0.5 then {{ chained_errors }}
            else {{ clear_errors }}
        end
        and share_short > case
            when other_years > 0 then {{ clear_share }}
            else {{ clear_share_without_seasons }}
        end as is_clearly_short,
        -- Once a month is known to be short, less evidence will do for the one before.
        recency > 1
        and expected_events >= {{ fewest_expected }}
        and share_short > {{ chained_share }}
        and errors_short > case when next_share_short > 0.2 then 1 else {{ chained_errors }} end
            as is_short
    from measured
)

select
    measure,
    month_start,
    events,
    expected_events,
    errors_short,
    is_clearly_short,
    bool_and(is_fewer) over (partition by measure order by recency) as is_fewer,
    bool_and(is_clearly_short or is_short) over (partition by measure order by recency)
        as is_incomplete
from judged
