{# Tuva's ids are unique only within a data source. #}
{% macro tuva_key(id) -%}
    (coalesce(data_source || ':', '') || {{ id }})
{%- endmacro %}
