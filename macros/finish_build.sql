{# Hands the run's results to the plugin, which publishes them if the run was whole and clean. #}
{% macro finish_build(results) %}
    {% if execute and target.type == 'duckdb' and flags.WHICH in ['build', 'run', 'retry'] %}
        {% set nodes = [] %}
        {% for result in results if result.node.resource_type not in ['exposure', 'operation'] %}
            {% do nodes.append({
                'id': result.node.unique_id,
                'schema': result.node.schema,
                'status': result.status | string,
                'started': result.timing[0].started_at.replace(tzinfo=modules.pytz.utc).timestamp() if result.timing else 0,
                'seconds': result.execution_time,
            }) %}
        {% endfor %}
        {% set models = [] %}
        {% for node in graph.nodes.values() if node.resource_type in ['model', 'seed', 'snapshot'] and node.config.materialized != 'ephemeral' %}
            {% do models.append({
                'id': node.unique_id,
                'package': node.package_name,
                'schema': node.schema,
                'name': node.alias,
                'is_in_working_copy': node.database == target.database,
            }) %}
        {% endfor %}
        {% set run = {'nodes': nodes, 'models': models, 'narrowed_by': narrowing_options()} %}
        {% set answer = run_query(
            "select wardhouse_finish('" ~ adapter.escape_sql_string(tojson(run)) ~ "')"
        ) %}
        {% set outcome = fromjson(answer.rows[0][0]) %}
        {% if outcome.failed %}
            {# Hook SQL that fails is reported as one plain error. #}
            {{ return("select error('" ~ adapter.escape_sql_string(outcome.message) ~ "')") }}
        {% endif %}
        {% do log(outcome.message, info=true) %}
    {% endif %}
{% endmacro %}


{% macro narrowing_options() %}
    {% set given = [] %}
    {% for option in ['select', 'exclude', 'selector', 'empty', 'sample'] if invocation_args_dict.get(option) %}
        {% do given.append(option) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}
