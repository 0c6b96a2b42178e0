{#
    A table made under its own name by one statement. dbt's `table` builds beside the old one and
    renames both, for the sake of readers. Nobody reads the working copy while it is built, and those
    steps take longer than most of our queries.
#}
{% materialization table_in_place, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and (existing.is_view or model.language == 'python') %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main', language=model.language) -%}
        {%- if model.language == 'python' -%}
            {{- py_write_table(false, relation, compiled_code, table_options='') }}
        {%- else -%}
            {{- create_in_place(relation, compiled_code) }}
        {%- endif -%}
    {%- endcall %}
    {% if config.get('indexes') %}
        {% do create_indexes(relation) %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {% if not config.get('contract').enforced %}
        {% do persist_docs(relation, model) %}
    {% endif %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% macro create_in_place(relation, query) %}
    {{ config.get('sql_header') or '' }}
    {% if config.get('contract').enforced %}
        {# It checks the SQL and not the data, so a build of the unchanged project is spared it. #}
        {% if var('check_contracts', true) %}
            {% do get_assert_columns_equivalent(query) %}
        {% endif %}
        create or replace table {{ relation }} {{ get_table_columns_and_constraints() }};
        {% if config.persist_relation_docs() %}
            comment on table {{ relation }} is '{{ model.description | replace("'", "''") }}';
        {% endif %}
        {% for name, column in model.columns.items() if config.persist_column_docs() %}
            comment on column {{ relation }}.{{ adapter.quote(name) }}
            is '{{ column.description | replace("'", "''") }}';
        {% endfor %}
        insert into {{ relation }} by name (
            {{ query }}
        );
    {% else %}
        create or replace table {{ relation }} as (
            {{ query }}
        );
    {% endif %}
{% endmacro %}
