{# Where dbt-spark's own macros fall short on the session method. #}

{# Its bindings are pasted in unescaped, and an empty cell becomes the word None. #}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set types = model.config.column_types %}
    {% call statement('_') %}
        insert into {{ this }}
        select /*+ coalesce(1) */
        {%- for name in agate_table.column_names %}
            cast(col{{ loop.index }} as {{ types.get(name) or adapter.convert_type(agate_table, loop.index0) }})
            {{- ',' if not loop.last }}
        {%- endfor %}
        from values
        {%- for row in agate_table.rows %}
            ({% for cell in row -%}
                {{ 'null' if cell is none else "'" ~ cell | string | replace('\\', '\\\\') | replace("'", "\\'") ~ "'" }}
                {{- ', ' if not loop.last }}
            {%- endfor %}){{ ',' if not loop.last }}
        {%- endfor %}
    {% endcall %}
    {{ return('') }}
{% endmacro %}


{# Checked first, since dbt-spark drops a table before it tries to build it. #}
{% macro require_buildable_on_spark() %}
    {% if model.language == 'python' or not adapter.check_schema_exists(none, 'raw') %}
        {% do exceptions.raise_compiler_error(
            'On Spark, dbt can neither read the input nor run Python models. Run `wardhouse spark '
            ~ 'INPUT`, which does both. After it, dbt can build the SQL models; see docs/spark.md.'
        ) %}
    {% endif %}
{% endmacro %}

{% materialization table, adapter='spark', supported_languages=['sql', 'python'] %}
    {% do require_buildable_on_spark() %}
    {{ return(dbt.materialization_table_spark()) }}
{% endmaterialization %}

{% materialization view, adapter='spark' %}
    {% do require_buildable_on_spark() %}
    {{ return(dbt.materialization_view_spark()) }}
{% endmaterialization %}
