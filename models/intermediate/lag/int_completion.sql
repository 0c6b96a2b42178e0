{# A month is complete with this share of its cost in. After half a year, waiting gains little. #}
{% set complete_share, old_complete_share, old_age = 0.97, 0.9, 6 %}

with latest as (
    select * from {{ ref('int_paid_triangle') }}
    where lag_months = age
),

development as (
    select * from {{ ref('int_development') }}
),

remaining as (
    select
        lag_months,
        to_ultimate,
        sum(process_variance) over (order by lag_months desc) as process_variance,
        sum(estimation_variance) over (order by lag_months desc) as estimation_variance
    from development
),

-- A line with no paid date awaits payment, or never gets one. Old months show how many never do.
never_dated as (
    select coalesce({{ share('sum(undated)', 'sum(paid)') }}, 0) as ratio
    from latest
    where age >= {{ old_age }}
),

projected as (
    select
        latest.month_start,
        latest.paid_through,
        latest.first_paid_month,
        latest.age,
        remaining.to_ultimate,
        remaining.process_variance,
        remaining.estimation_variance,
        latest.paid + latest.undated as billed,
        latest.paid * remaining.to_ultimate * (1 + never_dated.ratio) as ultimate,
        case
            when latest.paid > 0 or remaining.to_ultimate * {{ complete_share }} <= 1
                then latest.paid * (remaining.to_ultimate - 1) * (1 + never_dated.ratio)
        end as to_be_paid,
        greatest(latest.undated - never_dated.ratio * latest.paid, 0) as awaiting
    from latest
    inner join remaining on latest.age = remaining.lag_months
    cross join never_dated
),

unbilled as (
    select
        *,
        to_be_paid - least(awaiting, greatest(to_be_paid, 0)) as unpaid
    from projected
),

completed as (
    select
        *,
        case
            when awaiting > 0 then {{ share('billed', 'billed + unpaid') }}
            else 1 / to_ultimate
        end as completion_factor
    from unbilled
)

select
    month_start,
    paid_through,
    first_paid_month,
    age,
    billed,
    ultimate,
    unpaid,
    sqrt(abs(ultimate) * process_variance + power(ultimate, 2) * estimation_variance)
        as standard_error,
    completion_factor,
    case
        when age >= 12 then false
        when completion_factor is null then age < 3 and awaiting = 0
        when age >= {{ old_age }} then completion_factor < {{ old_complete_share }}
        else completion_factor < {{ complete_share }}
    end as is_incomplete
from completed
