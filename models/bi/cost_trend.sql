-- noqa: disable=ST07,RF02
-- Last year is first reweighted to this year's ages and sexes (direct standardisation), then given
-- this year's use at its own prices. What remains is price.
{% set cut = 'year, dimension, value' %}

with member_months as (
    select * from {{ ref('member_months') }}
),

member_services as (
    select * from {{ ref('member_services') }}
),

dimensions as (
    select * from {{ ref('member_dimensions') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

days as (
    select * from {{ ref('dim_date') }}
    where is_in_data
),

whole_months as (
    select month_start from days
    group by month_start
    having count(*) = day(last_day(month_start))
),

-- Only months that are whole in both years are compared, so a part-year meets the same season.
pairs as (
    select
        year(later.month_start) as year,
        later.month_start,
        earlier.month_start as prior_start
    from whole_months as later
    inner join whole_months as earlier
        on later.month_start = {{ add_months('earlier.month_start', 12) }}
),

compared as (
    select year, month_start, false as is_prior from pairs
    union all
    select year, prior_start, true from pairs
),

-- Cover has no service_category.
facts as not materialized (
    select
        patient_id, month_start, age_band, sex, member_months,
        null as service_category, 0 as units, 0 as cost
    from member_months
    union all
    select
        services.patient_id, services.month_start,
        {{ age_band('patients.birth_date', 'services.month_start') }},
        coalesce(patients.sex, 'unknown'), 0,
        services.service_category, services.units, services.cost
    from member_services as services
    inner join patients on services.patient_id = patients.patient_id
    where services.is_covered and services.cost is not null
),

monthly as (
    select
        month_start, dimension, value, age_band, sex, service_category,
        {{ exact_sum('member_months') }} as member_months,
        sum(units) as units,
        sum(cost) as cost
    from ({{ by_dimension('facts', 'dimensions') }}) as cut
    group by month_start, dimension, value, age_band, sex, service_category
),

cells as (
    select
        {{ cut }}, age_band, sex,
        {% for column in ['member_months', 'units', 'cost'] %}
            {{ exact_sum('if(is_prior, ' ~ column ~ ', 0)') }} as prior_{{ column }},
            {{ exact_sum('if(is_prior, 0, ' ~ column ~ ')') }} as {{ column }},
        {% endfor %}
        service_category
    from monthly
    inner join compared using (month_start)
    group by {{ cut }}, age_band, sex, service_category
),

cover as (
    select * from cells
    where service_category is null
),

sizes as (
    select
        {{ cut }},
        {{ exact_sum('prior_member_months') }} as prior_size,
        {{ exact_sum('member_months') }} as size
    from cover
    group by {{ cut }}
    having prior_size > 0 and size > 0
),

-- An age and sex that nobody had last year is all mix.
rates as (
    select
        {{ cut }},
        {% for column in ['units', 'cost'] %}
            {{ exact_sum('cells.' ~ column) }} / sizes.size as {{ column }},
            {{ exact_sum(
                'if(cover.prior_member_months > 0, cells.prior_' ~ column
                ~ ' * cover.member_months / cover.prior_member_months, cells.' ~ column ~ ')'
            ) }} / sizes.size as reweighted_{{ column }},
        {% endfor %}
        {{ exact_sum('cells.prior_cost') }} / sizes.prior_size as prior_cost,
        cells.service_category
    from cells
    inner join sizes using ({{ cut }})
    left join cover using ({{ cut }}, age_band, sex)
    where cells.service_category is not null
    group by {{ cut }}, cells.service_category, sizes.size, sizes.prior_size
),

-- A service that nobody used last year has no price to compare, and is all use.
effects as (
    select
        *,
        reweighted_cost - prior_cost as mix_effect,
        case
            when reweighted_units > 0
                then (units - reweighted_units) * reweighted_cost / reweighted_units
            else cost - reweighted_cost
        end as use_effect
    from rates
),

lengths as (
    select
        year,
        cast(count(*) as integer) as months
    from pairs
    group by year
),

totals as (
    select
        {{ cut }},
        {% for column in ['prior_cost', 'cost', 'mix_effect', 'use_effect'] %}
            {{ exact_sum(column) }} as {{ column }},
        {% endfor %}
        coalesce(service_category, '(all)') as service_category
    from effects
    group by {{ cut }}, rollup (service_category)
)

select
    cast(year as integer) as year,
    dimension,
    value,
    service_category,
    months,
    prior_cost as prior_cost_per_member_month,
    cost as cost_per_member_month,
    cost - prior_cost as change,
    mix_effect,
    use_effect,
    round(cost - prior_cost - mix_effect - use_effect, 10) as price_effect,
    {{ share('cost - prior_cost', 'prior_cost') }} as trend
from totals
inner join lengths using (year)
order by year, dimension, value, service_category
