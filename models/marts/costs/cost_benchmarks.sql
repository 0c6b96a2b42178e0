with stays as (
    select * from {{ ref('stays') }}
    where total_cost > 0
),

populations as (
    select *, 'all' as population from stays
    union all
    select *, 'uncomplicated' as population from stays
    where not has_complication
),

measured as (
    select
        population,
        disease_group,
        year,
        facility_id,
        grouping(facility_id) = 1 as is_every_facility,
        min(disease_group_name) as disease_group_name,
        count(*) as stays,
        count(*) filter (where has_surgery) as stays_with_surgery,
        count(*) filter (where has_complication) as stays_with_complication,
        {{ share('sum(total_cost)', 'count(*)') }} as mean_cost,
        {% for percent in [10, 25, 50, 75, 90] %}
            percentile_cont({{ percent / 100 }}) within group (order by cast(total_cost as double))
                as cost_p{{ percent }},
        {% endfor %}
        {% for category in cost_categories() %}
            {{ share(
                exact_sum(category ~ '_share * cast(total_cost as double)'),
                'sum(case when other_share is not null then total_cost end)'
            ) }} as {{ category }}_share,
        {% endfor %}
        {{ share('sum(length_of_stay)', 'count(length_of_stay)') }} as mean_length_of_stay,
        percentile_cont(0.5) within group (order by cast(length_of_stay as double))
            as median_length_of_stay
    from populations
    group by population, cube (disease_group, year, facility_id)
)

select
    coalesce(disease_group, '(all)') as disease_group,
    case when disease_group is null then 'All diseases' else disease_group_name end
        as disease_group_name,
    coalesce(cast(year as string), '(all)') as period,
    case when is_every_facility then '(all)' else facility_id end as facility_id,
    population,
    stays,
    stays_with_surgery,
    stays_with_complication,
    {% for column in ['mean_cost', 'cost_p10', 'cost_p25', 'cost_p50', 'cost_p75', 'cost_p90'] %}
        {{ nearest_cent(column) }} as {{ column }},
    {% endfor %}
    {% for category in cost_categories() %}
        {{ category }}_share,
    {% endfor %}
    mean_length_of_stay,
    median_length_of_stay
from measured
where is_every_facility or facility_id is not null
