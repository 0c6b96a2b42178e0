{% macro cost_categories() %}
    {{ return(['drugs', 'materials', 'tests', 'surgery', 'bed', 'other']) }}
{% endmacro %}


{# A sum of doubles depends on the order of its terms, and a sum of decimals does not. #}
{% macro exact_sum(term) -%}
    cast(sum(cast({{ term }} as decimal(38, 10))) as double)
{%- endmacro %}


{# Each disease group with its name, and the total that stands for all of them. #}
{% macro disease_groups(diseases) -%}
    select distinct disease_group, disease_group_name from {{ diseases }}
    union all
    select '(all)', 'All diseases'
{%- endmacro %}


{# DerSimonian and Laird's estimate of how much `estimate` really varies within each disease group. #}
{% macro between_variance(rows, estimate) -%}
    {%- set weight = exact_sum('1 / variance') -%}
    select
        disease_group,
        greatest(
            {{ exact_sum(estimate ~ ' * ' ~ estimate ~ ' / variance') }}
            - power({{ exact_sum(estimate ~ ' / variance') }}, 2) / {{ weight }} - (count(*) - 1),
            0
        ) / ({{ weight }} - {{ exact_sum('1 / variance / variance') }} / {{ weight }})
            as between_variance
    from {{ rows }}
    group by disease_group
{%- endmacro %}
