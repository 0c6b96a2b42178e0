{# A table of models/input/code_tables.yml. The ref only orders the DAG, so no unit test needs it. #}
{% macro code_table(name) -%}
    {%- if not execute -%}{%- do ref('input_code_tables') -%}{%- endif -%}
    {{- return(source('codes', name)) -}}
{%- endmacro %}
