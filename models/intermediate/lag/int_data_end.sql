{{ config(materialized='ephemeral') }}

with months as (
    select * from {{ ref('int_visit_months') }}
),

completion as (
    select * from {{ ref('int_completion') }}
),

shortfalls as (
    select * from {{ ref('int_use_shortfalls') }}
),

days as (
    select * from {{ ref('int_daily_use') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

active as (
    select
        min(months.month_start) as first_month,
        max(months.month_start) as last_month
    from months
    cross join settings
    -- Shifted dates scatter visits over a century, so no month is a stray.
    where months.is_active or settings.has_shifted_dates
),

-- Thin months that follow without a break have only begun to fill. Any after a break are strays.
filling as (
    select min(months.month_start) as last_month
    from months
    inner join active on months.month_start >= active.last_month
    left join months as next_months
        on {{ add_months('months.month_start', 1) }} = next_months.month_start
    where next_months.month_start is null
),

unpaid as (
    select min(completion.month_start) as first_month
    from completion
    cross join active
    cross join settings
    where
        completion.is_incomplete
        and completion.month_start > greatest(active.first_month, settings.data_start)
),

-- Paid dates measure a lag better than use does, so only a clear shortfall overrules them.
-- Nor is a fall for each member enough then, as when a healthy group joins.
short as (
    select min(shortfalls.month_start) as first_month
    from shortfalls
    cross join unpaid
    where
        shortfalls.is_incomplete
        and (shortfalls.is_clearly_short or unpaid.first_month is null)
        and (shortfalls.is_fewer or not exists (select 1 from completion))
),

enrolled as (
    select last_day(max(case when is_enrolled then date end)) as last_day from days
),

-- An extract by paid date opens with months that have only their late claims.
opening as (
    select {{ add_months('max(months.month_start)', 1) }} as first_month
    from months
    cross join active
    inner join (select max(first_paid_month) as first_month from completion) as paid
        on months.month_start < paid.first_month
    where
        {{ months_apart('active.first_month', 'paid.first_month') }} <= 6
        and months.visit_count < 0.8 * (
            select median(later.visit_count)
            from months as later
            inner join completion on later.month_start = completion.month_start
            where {{ months_apart('completion.first_paid_month', 'later.month_start') }} < 12
        )
)

select
    greatest(active.first_month, opening.first_month) as first_month,
    active.last_month as last_active_month,
    last_day(filling.last_month) as data_end,
    least(
        last_day(active.last_month),
        enrolled.last_day,
        {{ add_days('least(unpaid.first_month, short.first_month)', -1) }}
    ) as complete_to,
    case
        when
            unpaid.first_month <= coalesce(short.first_month, unpaid.first_month)
            and unpaid.first_month <= filling.last_month then 'paid dates'
        when short.first_month is not null then 'use'
        when enrolled.last_day < active.last_month then 'enrolment'
        when filling.last_month > active.last_month then 'few visits'
    end as lag_method
from active
cross join filling
cross join unpaid
cross join short
cross join enrolled
cross join opening
