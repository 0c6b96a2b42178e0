{#
    Schemas are public names, so they take no prefix from the target. Spark has no file to hold a
    working copy, so there dbt builds under a prefix, and publishing fills `marts` and so on.
#}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ var('spark_schema_prefix') if target.type == 'spark' }}{{ (custom_schema_name or target.schema) | trim }}
{%- endmacro %}
