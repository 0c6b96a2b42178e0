with period as (
    select * from {{ ref('int_period') }}
),

months as (
    select * from {{ ref('int_visit_months') }}
),

completion as (
    select * from {{ ref('int_completion') }}
),

development as (
    select * from {{ ref('int_development') }}
),

-- With an extract in mid-month, the rest of that month's care has yet to be given.
incurred as (
    select
        paid_through,
        age,
        ultimate * (1 - not_given) as ultimate,
        case
            when not_given = 0 or unpaid is null then unpaid
            else greatest(unpaid - ultimate * not_given, 0)
        end as unpaid
    from (
        select
            *,
            case when age = 0 then 1 - day(paid_through) / day(last_day(paid_through)) else 0 end
                as not_given
        from completion
    ) as shares
),

-- The months that have yet to pass a lag share its link ratio, so their errors add up.
passing as (
    select
        development.process_variance * sum(abs(incurred.ultimate))
        + development.estimation_variance * power(sum(incurred.ultimate), 2) as variance
    from development
    inner join incurred on development.lag_months >= incurred.age
    group by development.lag_months, development.process_variance, development.estimation_variance
),

total as (
    select
        max(incurred.paid_through) as paid_through,
        -- What use shows to be missing is not in the triangle.
        case
            when
                count(incurred.unpaid) = count(*)
                and coalesce(max(period.lag_method), '') <> 'use'
                then sum(incurred.unpaid)
        end as unpaid,
        (select sqrt(sum(passing.variance)) from passing) as standard_error
    from incurred
    cross join period
)

select
    period.as_of,
    period.complete_to,
    period.data_end,
    cast((
        select count(*) from months
        where months.month_start > period.complete_to and months.month_start <= period.data_end
    ) as integer) as incomplete_months,
    period.lag_method as method,
    total.paid_through,
    {{ nearest_cent('total.unpaid') }} as unpaid_cost,
    {{ nearest_cent(unpaid_bound('total.unpaid', 'total.standard_error', -1)) }} as unpaid_low,
    {{ nearest_cent(unpaid_bound('total.unpaid', 'total.standard_error', 1)) }} as unpaid_high
from period
cross join total
