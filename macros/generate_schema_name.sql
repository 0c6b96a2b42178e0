{#
    Schemas are public names, so they take no prefix from the target. Spark has no file to hold a
    working copy, so there dbt builds in `build_marts` and so on, and publishing fills `marts`.
#}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ 'build_' if target.type == 'spark' }}{{ (custom_schema_name or target.schema) | trim }}
{%- endmacro %}
