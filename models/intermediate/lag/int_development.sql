-- The volume-weighted chain ladder, with the variances of Mack (1993), ASTIN Bulletin 23(2).
with triangle as (
    select * from {{ ref('int_paid_triangle') }}
),

steps as (
    select
        lag_months,
        paid,
        lead(paid) over (partition by month_start order by lag_months) as next_paid
    from triangle
),

ratios as (
    select
        lag_months,
        sum(case when next_paid is not null then paid end) as base,
        case
            when coalesce(sum(next_paid - paid), 0) = 0 then 1
            else {{ share('sum(next_paid)', 'sum(case when next_paid is not null then paid end)') }}
        end as link_ratio
    from steps
    group by lag_months
),

links as (
    select
        ratios.lag_months,
        ratios.base,
        ratios.link_ratio,
        sum(
            case
                when steps.paid > 0
                    then power(steps.next_paid - ratios.link_ratio * steps.paid, 2) / steps.paid
            end
        ) / nullif(count(case when steps.paid > 0 then steps.next_paid end) - 1, 0) as variance
    from ratios
    inner join steps on ratios.lag_months = steps.lag_months
    group by ratios.lag_months, ratios.base, ratios.link_ratio
),

developed as (
    select
        *,
        lag(variance, 1) over (order by lag_months) as previous,
        lag(variance, 2) over (order by lag_months) as before_previous,
        -- Where nothing is ever paid so soon, the month cannot be scaled up.
        case
            when bool_and(coalesce(link_ratio > 0, false)) over (order by lag_months desc)
                then exp(
                    sum(case when link_ratio > 0 then ln(link_ratio) end)
                        over (order by lag_months desc)
                )
        end as to_ultimate
    from links
),

-- The last link rests on one month, and takes its variance from those before it.
varied as (
    select
        *,
        coalesce(
            variance,
            least(power(previous, 2) / nullif(before_previous, 0), before_previous, previous),
            0
        ) / nullif(power(link_ratio, 2), 0) as relative_variance
    from developed
)

select
    lag_months,
    to_ultimate,
    case when base > 0 then relative_variance * to_ultimate else 0 end as process_variance,
    case when base > 0 then relative_variance / base else 0 end as estimation_variance
from varied
