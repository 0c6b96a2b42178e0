{# Text as lower-case words between spaces, so that `contains` finds only whole words. #}
{% macro as_words(text) -%}
    {{ replace_matches("' ' || lower(" ~ text ~ ") || ' '", '[ -/:-@_]+', ' ') }}
{%- endmacro %}


{#
    Whether nine in ten of a year's cases can be judged, as a window over `rows` of every year. A
    year of under 20 cases could pass by chance, so it also needs that of the whole data.
#}
{% macro is_mostly_judged(is_case, is_judged, year) -%}
    {%- set cases = 'count(case when ' ~ is_case ~ ' then 1 end)' -%}
    {%- set judged = 'count(case when ' ~ is_case ~ ' and ' ~ is_judged ~ ' then 1 end)' -%}
    {%- set in_year = 'over (partition by ' ~ year ~ ')' -%}
    (
        10 * {{ judged }} {{ in_year }} >= 9 * {{ cases }} {{ in_year }}
        and ({{ cases }} {{ in_year }} >= 20 or 10 * {{ judged }} over () >= 9 * {{ cases }} over ())
    )
{%- endmacro %}


{# Categories of care in which a patient lives, other than a general hospital. #}
{% macro is_other_institution(service_category) -%}
    {{ service_category }} in ('psychiatric', 'rehabilitation', 'skilled nursing', 'long-term care')
{%- endmacro %}


{# Whether a row of int_coded_stays has a code of a value set: anywhere, or as its main diagnosis. #}
{% macro has_code(value_set) -%}
    coalesce(array_contains(stays.all_sets, '{{ value_set }}'), false)
{%- endmacro %}

{% macro has_main(value_set) -%}
    coalesce(array_contains(stays.main_sets, '{{ value_set }}'), false)
{%- endmacro %}
