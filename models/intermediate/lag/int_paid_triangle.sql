{% set months_kept = 48 %}

with charges as (
    {{ kept(ref('stg_charges')) }}
),

visit_months as (
    select * from {{ ref('int_visit_months') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

payments as (
    select
        {{ month_of('booked_date') }} as month_start,
        paid_date,
        count(*) as line_count,
        sum(amount) as amount
    from charges
    where not (select settings.has_shifted_dates from settings)
    group by {{ month_of('booked_date') }}, paid_date
),

paid_months as (
    select
        {{ month_of('paid_date') }} as paid_month,
        max(paid_date) as last_payment,
        sum(line_count) as line_count
    from payments
    where paid_date is not null
    group by {{ month_of('paid_date') }}
),

busy as (
    select
        min(paid_month) as first_month,
        max(paid_month) as last_month
    from paid_months
    where line_count * 100 >= (select median(others.line_count) from paid_months as others)
    having
        count(*) >= 4
        and sum(line_count) >= greatest(50, (select sum(payments.line_count) / 2 from payments))
),

-- Payments may trail off, but a mistyped date must not pass for the day of the extract.
trailing_off as (
    select
        paid_months.paid_month,
        paid_months.last_payment,
        busy.first_month,
        paid_months.paid_month = busy.last_month or (
            lag(paid_months.paid_month) over (order by paid_months.paid_month)
            = {{ add_months('paid_months.paid_month', -1) }}
            and lag(paid_months.line_count) over (order by paid_months.paid_month)
            <= 20 * paid_months.line_count
        ) as follows_on
    from paid_months
    inner join busy on paid_months.paid_month >= busy.last_month
),

paid_period as (
    select
        first_month,
        max(last_payment) as last_payment
    from (
        select
            *,
            bool_and(follows_on) over (order by paid_month) as is_unbroken
        from trailing_off
    ) as chained
    where is_unbroken
    group by first_month
),

-- A month may end in a weekend and a holiday, on which nothing is paid.
valuation as (
    select
        first_month,
        case
            when {{ days_between('last_payment', 'last_day(last_payment)') }} <= 3
                then last_day(last_payment)
            else last_payment
        end as paid_through
    from paid_period
),

-- An extract by paid date has only the late payments of the months before it.
months as (
    select
        visit_months.month_start,
        valuation.paid_through,
        valuation.first_month as first_paid_month,
        {{ months_apart('visit_months.month_start', 'valuation.paid_through') }} as age
    from visit_months
    inner join valuation
        on visit_months.month_start between valuation.first_month and valuation.paid_through
    where
        {{ add_months('visit_months.month_start', months_kept) }}
        > (
            select max(latest.month_start) from visit_months as latest
            where latest.is_active
        )
),

-- With an extract on the 15th, every month of payments ends on the 15th, so that all are alike.
lagged as (
    select
        months.month_start,
        payments.amount,
        case
            when payments.paid_date is not null then least(months.age, greatest(
                {{ months_apart('months.month_start', 'payments.paid_date') }} + case
                    when months.paid_through = last_day(months.paid_through) then 0
                    when day(payments.paid_date) > day(months.paid_through) then 1
                    else 0
                end,
                0
            ))
        end as lag_months
    from months
    inner join payments on months.month_start = payments.month_start
),

cells as (
    select
        month_start,
        lag_months,
        sum(amount) as amount
    from lagged
    group by month_start, lag_months
)

select
    months.month_start,
    months.paid_through,
    months.first_paid_month,
    cast(months.age as integer) as age,
    cast(steps.n as integer) as lag_months,
    cast(
        sum(coalesce(cells.amount, 0)) over (partition by months.month_start order by steps.n)
        as double
    ) as paid,
    cast(coalesce(undated.amount, 0) as double) as undated
from months
inner join range(0, {{ 2 * months_kept }}) as steps (n) on months.age >= steps.n
left join cells on months.month_start = cells.month_start and steps.n = cells.lag_months
left join cells as undated
    on months.month_start = undated.month_start and undated.lag_months is null
where months.age < {{ 2 * months_kept }}
