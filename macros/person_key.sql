{# Random splits are drawn from this, so a person is on one side whatever the row order. #}
{% macro person_key(patients) -%}
    md5({{ patients }}.patient_id || '|' || coalesce(cast({{ patients }}.birth_date as string), ''))
{%- endmacro %}
