with period as (
    select * from {{ ref('int_period') }}
),

months as (
    select {{ add_months(month_of('period.data_start'), 'steps.n') }} as month_start
    from period
    cross join range(0, 12000) as steps (n)
    where
        steps.n <= 12 * (year(period.as_of) - year(period.data_start))
        + month(period.as_of) - month(period.data_start)
)

select
    months.month_start,
    greatest(months.month_start, period.data_start) as first_day,
    least(last_day(months.month_start), period.as_of) as last_day
from months
cross join period
