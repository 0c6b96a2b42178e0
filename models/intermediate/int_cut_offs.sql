with period as (
    select * from {{ ref('int_period') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

outcomes as (
    select
        outcome,
        cast(ceil(horizon_months / 12.0) as integer) as horizon_years
    from {{ ref('input_outcomes') }}
    where not is_at_discharge
    union all
    -- For any other task that looks a year ahead.
    select
        null as outcome,
        1 as horizon_years
),

active_months as (
    select last_day(months.month_start) as month_end
    from {{ ref('int_visit_months') }} as months
    inner join period on last_day(months.month_start) >= period.data_start
    where months.is_active
),

-- The twelve months that end on each anniversary of as_of.
years as (
    select
        cast(steps.n as integer) as years_back,
        count(active_months.month_end) as month_count
    from range(0, 71) as steps (n)
    cross join period
    left join active_months
        on
            {{ shift_period_end('period.as_of', '-12 * (steps.n + 1)') }} < active_months.month_end
            and {{ shift_period_end('period.as_of', '-12 * steps.n') }} >= active_months.month_end
    group by steps.n
),

-- A year with much of its data missing would teach the model that its patients were well.
judged as (
    select
        years.years_back,
        period.has_shifted_dates
        or (years.month_count > 0 and years.month_count * 4 >= max(years.month_count) over () * 3)
            as is_filled
    from years
    cross join period
)

select
    outcome,
    0 as years_back
from outcomes
union all
select
    outcomes.outcome,
    history.years_back
from outcomes
cross join settings
inner join judged as history
    on history.years_back - outcomes.horizon_years between 0 and settings.training_years - 1
inner join judged as needed
    on history.years_back - needed.years_back between 0 and outcomes.horizon_years
group by outcomes.outcome, history.years_back
having bool_and(needed.is_filled)
