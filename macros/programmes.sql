{#
    The `when` branches that say why someone cannot be followed from `as_of`. They hold for the
    enrolled and for those compared alike. `cover` is the span that holds as_of, if one does.
#}
{% macro when_not_followed(as_of, patients, cover, period) -%}
    {%- set history_from = add_days(shift_period_end(as_of, -3), 1) -%}
    when {{ patients }}.death_date <= {{ as_of }} then 'died before the follow-up began'
    when {{ shift_period_end(as_of, 12) }} > {{ period }}.as_of then 'the 12 months are not over'
    when {{ cover }}.end_date is null or {{ cover }}.end_date <= {{ as_of }}
        then 'not covered at the start'
    when
        greatest({{ cover }}.start_date, {{ period }}.data_start) > {{ history_from }}
        -- Without a coverage table, someone not yet seen is in the data only for a later visit.
        or not ({{ period }}.has_coverage or coalesce({{ patients }}.first_visit_date <= {{ as_of }}, false))
        then 'under 3 months of history'
{%- endmacro %}
