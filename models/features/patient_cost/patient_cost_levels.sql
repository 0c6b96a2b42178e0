with examples as (
    select * from {{ ref('patient_cost_examples') }}
),

period as (
    select * from {{ ref('int_period') }}
),

members as (
    select
        examples.year_end,
        examples.prior_cost,
        examples.covered_share,
        coalesce(examples.sex, 'unknown') as sex,
        coalesce(floor(examples.age / 10), -1) as decade
    from examples
    cross join period
    -- Without a coverage table nobody ever leaves, and those long gone would pass for
    -- falling prices.
    where examples.is_known and (period.has_coverage or examples.prior_cost > 0)
),

rates as (
    select
        sex,
        decade,
        {{ share('sum(prior_cost)', 'sum(covered_share)') }} as yearly_cost
    from members
    group by sex, decade
),

-- Standardised, so that an ageing membership is not taken for rising prices.
compared as (
    select
        members.year_end,
        members.prior_cost as observed,
        members.covered_share * rates.yearly_cost as expected
    from members
    inner join rates on members.sex = rates.sex and members.decade = rates.decade
),

totals as (
    select
        year_end,
        sum(observed) as observed,
        sum(expected) as expected
    from compared
    group by year_end
    having sum(observed) > 0 and sum(expected) > 0
)

select
    totals.year_end,
    totals.observed / totals.expected as cost_level,
    sqrt(sum(power(compared.observed / totals.observed - compared.expected / totals.expected, 2)))
        as relative_error
from totals
inner join compared on totals.year_end = compared.year_end
group by totals.year_end, totals.observed, totals.expected
