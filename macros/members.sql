{# By age on 31 December of the day's year, so that a member keeps one band all year. #}
{% macro age_band(birth_date, day) -%}
    {%- set age = 'year(' ~ day ~ ') - year(' ~ birth_date ~ ')' -%}
    case
        when {{ birth_date }} is null then 'unknown'
        when {{ age }} < 18 then '0-17'
        when {{ age }} < 45 then '18-44'
        when {{ age }} < 65 then '45-64'
        when {{ age }} < 80 then '65-79'
        else '80+'
    end
{%- endmacro %}


{# Each of `rows`, which have patient_id and month_start, once for each dimension and for '(all)'. #}
{% macro by_dimension(rows, dimensions) %}
select {{ rows }}.*, '(all)' as dimension, '(all)' as value
from {{ rows }}
union all
select named.*, coalesce(spans.value, 'unknown') as value
from (
    select {{ rows }}.*, names.dimension
    from {{ rows }}
    cross join (select distinct dimension from {{ dimensions }}) as names
) as named
left join {{ dimensions }} as spans
    on named.patient_id = spans.patient_id
    and named.dimension = spans.dimension
    and named.month_start between spans.start_date and spans.end_date
{% endmacro %}


{#
    A 95% limit of observed over expected, by Byar's approximation to a Poisson count's limits.
    `dispersion` is the variance over the mean: the total is taken as a count of lumps of that size.
#}
{% macro ratio_limit(side, observed, expected, dispersion) -%}
    {%- set count = '(greatest(' ~ share(observed, dispersion) ~ ', 0)' ~ (' + 1)' if side == 'high' else ')') -%}
    {%- set sign = '+' if side == 'high' else '-' -%}
    case
        when {{ expected }} > 0 and {{ dispersion }} > 0 then
            case
                when {{ count }} > 0 then {{ count }} * power(
                    greatest(1 - 1 / (9 * {{ count }}) {{ sign }} 1.959964 / (3 * sqrt({{ count }})), 0), 3
                )
                else 0
            end * {{ dispersion }} / {{ expected }}
    end
{%- endmacro %}


{# One spelling for each `column` of `rows`, by its lower case, so that North and NORTH are one. #}
{% macro one_spelling(rows, column, within=none) %}
select
    {{ within ~ ',' if within }}
    lower({{ column }}) as folded,
    max({{ column }}) as spelling
from {{ rows }}
group by {{ within ~ ', ' if within }}lower({{ column }})
{% endmacro %}
