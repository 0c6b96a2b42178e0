{#
    dbt looks a table's columns up twice before it comments on them, which takes seconds of a build.
    Under a contract they are known.
#}
{% macro duckdb__persist_docs(relation, model, for_relation, for_columns) %}
    {% if not (config.get('contract').enforced and for_columns and config.persist_column_docs()) %}
        {{ return(default__persist_docs(relation, model, for_relation, for_columns)) }}
    {% endif %}
    {% do default__persist_docs(relation, model, for_relation, false) %}
    {% call statement('comment_on_columns', auto_begin=false) %}
        {% for name, column in model.columns.items() %}
            comment on column {{ relation }}.{{ adapter.quote(name) }}
            is '{{ adapter.escape_sql_string(column.description) }}';
        {% endfor %}
    {% endcall %}
{% endmacro %}
