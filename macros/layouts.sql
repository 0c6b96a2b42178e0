{#
    dbt_project.yml sees only the command line's vars, so whatever belongs to some layouts says so
    itself: `{{ config(enabled=is_layout('tuva', 'synpuf')) }}`.
#}
{% macro is_layout() %}
    {{- return(var('format', 'native') in varargs) -}}
{% endmacro %}


{# The first line of each of a connector's models. #}
{% macro connector(layout) -%}
    {{- config(enabled=is_layout(layout), schema='input', persist_docs={'relation': false, 'columns': false}) -}}
{%- endmacro %}
