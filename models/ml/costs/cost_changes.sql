-- The mean cost is a product: what the case mix would cost at constant prices, the ratio that the
-- lengths of stay and complications add, and the ratio that is left. A logarithmic mean (Ang's
-- LMDI) shares its change out among the three, with no remainder and no choice of order.
with period as (
    select * from {{ ref('int_period') }}
),

scores as (
    select * from {{ ref('score_costs') }}
),

stays as (
    select * from {{ ref('stays') }}
),

disease_groups as (
    {{ disease_groups(ref('diseases')) }}
),

years as (
    select
        coalesce(stays.disease_group, '(all)') as disease_group,
        stays.year,
        count(*) as stays,
        {{ share('sum(stays.total_cost)', 'count(*)') }} as cost,
        {{ exact_sum('power(stays.total_cost, 2)') }} / count(*) as squared_cost,
        {{ exact_sum('scores.case_mix_index') }} / count(*) as case_mix,
        {{ exact_sum('scores.with_stay_index') }} / count(*) as with_stay
    from scores
    inner join stays on scores.visit_id = stays.visit_id
    -- Stays from before the data are only those long enough to reach into it.
    inner join period on stays.year >= year(period.data_start)
    group by stays.year, rollup (stays.disease_group)
    having count(*) > 1
),

paired as (
    select
        {% for column in ['year', 'stays', 'cost', 'squared_cost', 'case_mix', 'with_stay'] %}
            lag({{ column }}) over (partition by disease_group order by year)
                as earlier_{{ column }},
        {% endfor %}
        *
    from years
),

weighted as (
    select
        *,
        coalesce((cost - earlier_cost) / nullif(ln(cost / earlier_cost), 0), cost) as weight,
        ln(case_mix / earlier_case_mix) as case_mix_growth,
        ln(with_stay / earlier_with_stay) as with_stay_growth,
        (squared_cost - cost * cost) / (stays - 1)
        + (earlier_squared_cost - earlier_cost * earlier_cost) / (earlier_stays - 1) as variance
    from paired
    where earlier_year is not null
),

rounded as (
    select
        disease_group,
        year,
        earlier_year,
        stays,
        earlier_stays,
        {{ money('cost') }} as mean_cost,
        {{ money('earlier_cost') }} as earlier_mean_cost,
        {{ money('cost') }} - {{ money('earlier_cost') }} as change,
        {{ money('sqrt(greatest(variance, 0))') }} as change_standard_error,
        {{ money('weight * case_mix_growth') }} as case_mix_effect,
        {{ money('weight * (with_stay_growth - case_mix_growth)') }} as stay_effect
    from weighted
)

select
    rounded.disease_group,
    disease_groups.disease_group_name,
    rounded.year,
    rounded.earlier_year,
    rounded.stays,
    rounded.earlier_stays,
    rounded.mean_cost,
    rounded.earlier_mean_cost,
    {{ money('rounded.change') }} as change,
    rounded.change_standard_error,
    rounded.case_mix_effect,
    rounded.stay_effect,
    {{ money('rounded.change - rounded.case_mix_effect - rounded.stay_effect') }} as price_effect
from rounded
inner join disease_groups on rounded.disease_group = disease_groups.disease_group
