{#
    Charlson and Elixhauser scores for each `keys` of `found`, which has one row per keys, scale
    and condition. `weights` is the seed comorbidities. A condition does not count beside the
    heavier one that supersedes it.
#}
{% macro comorbidity_scores(found, keys, weights) %}
select
    {%- for key in keys %}
    found.{{ key }},
    {%- endfor %}
    {%- for scale in ['charlson', 'elixhauser'] %}
    cast(sum(case when found.scale = '{{ scale }}' then weights.weight else 0 end) as integer)
        as {{ scale }}_index,
    {%- endfor %}
    count(*) filter (where found.scale = 'elixhauser') as elixhauser_count
from {{ found }} as found
inner join {{ weights }} as weights
    on found.scale = weights.scale and found.condition = weights.condition
left join {{ found }} as heavier
    on found.scale = heavier.scale
    and weights.superseded_by = heavier.condition
    {%- for key in keys %}
    and found.{{ key }} = heavier.{{ key }}
    {%- endfor %}
where heavier.condition is null
group by found.{{ keys | join(', found.') }}
{% endmacro %}


{# Whether the lists can read a diagnosis of this system. #}
{% macro is_icd(system) -%}
    {{ system }} in ('icd9', 'icd10')
{%- endmacro %}
