with drivers as (
    select unnest(drivers, recursive := true) from {{ ref('fit_costs') }}
),

labels as (
    select * from {{ ref('int_feature_labels') }}
),

disease_groups as (
    {{ disease_groups(ref('diseases')) }}
)

select
    drivers.disease_group,
    disease_groups.disease_group_name,
    drivers.kind,
    drivers.name,
    drivers.factor_group,
    drivers.contribution_weight,
    drivers.membership_association,
    drivers.membership_weight,
    {{ money('drivers.mean_effect') }} as mean_effect,
    drivers.direction,
    drivers.dearest_level,
    coalesce(dearest.label, drivers.dearest_level) as dearest_level_name,
    {{ money('drivers.dearest_effect') }} as dearest_effect,
    drivers.cheapest_level,
    coalesce(cheapest.label, drivers.cheapest_level) as cheapest_level_name,
    {{ money('drivers.cheapest_effect') }} as cheapest_effect
from drivers
inner join disease_groups on drivers.disease_group = disease_groups.disease_group
{% for end in ['dearest', 'cheapest'] %}
    left join labels as {{ end }}
        on
            {{ end }}.name
            = if(drivers.name = 'surgery', 'procedure:', '') || drivers.{{ end }}_level
{% endfor %}
