{#
    When nothing has changed since the last published build, every node keeps its result. These
    wrap dbt's own materializations, and pipeline/freshness.py decides.
#}
{% macro note_whether_up_to_date() %}
    {% if execute and target.type == 'duckdb' and flags.WHICH in ['build', 'run', 'retry', 'seed', 'snapshot'] %}
        {% set is_whole = flags.WHICH == 'build' and not narrowing_options()
            and not invocation_args_dict.get('resource_types')
            and invocation_args_dict.get('exclude_resource_types', []) | list in [[], ['unit_test']] %}
        {% set answer = run_query('select wardhouse_start(' ~ is_whole ~ ')') %}
        {# Every node sees the same `graph`, which saves a query for each. #}
        {% do graph.update(is_up_to_date=answer.rows[0][0]) %}
    {% endif %}
{% endmacro %}


{% macro keep_result() %}
    {% do store_raw_result('main', message='unchanged', code='unchanged', rows_affected=0) %}
    {% do store_result('agate_table', response='unchanged') %}
    {{ return({'relations': []}) }}
{% endmacro %}


{# `call_macro` stays off dbt's call stack, whose depth it checks before it runs a Python model. #}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(keep_result() if graph.get('is_up_to_date') else dbt.materialization_table_duckdb.call_macro()) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(keep_result() if graph.get('is_up_to_date') else dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{% materialization seed, adapter='duckdb' %}
    {{ return(keep_result() if graph.get('is_up_to_date') else dbt.materialization_seed_default()) }}
{% endmaterialization %}


{# A build leaves a stamp only if every test passed on these same tables. #}
{% materialization test, adapter='duckdb' %}
    {% if not graph.get('is_up_to_date') %}
        {{ return(dbt.materialization_test_default()) }}
    {% endif %}
    {% call statement('main', fetch_result=true, auto_begin=false) %}
        select 0 as failures, false as should_warn, false as should_error
    {% endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}
