{# Stops a project that uses wardhouse as a package where it would otherwise go wrong unseen. #}
{% macro check_host_project() %}
    {% if execute and project_name != 'wardhouse' %}
        {% if target.type != 'duckdb' or not run_query(
            "select 1 from duckdb_functions() where function_name = 'wardhouse_finish'"
        ).rows %}
            {% do exceptions.raise_compiler_error(
                'wardhouse needs a duckdb target with its plugin. In profiles.yml, add '
                ~ '`plugins: [{module: wardhouse.pipeline.plugin}]` to the target.'
            ) %}
        {% endif %}
        {% set tables = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed', 'snapshot']) | list %}
        {% set ours = tables | selectattr('package_name', 'eq', 'wardhouse') | map(attribute='name') | list %}
        {% for node in tables if node.package_name != 'wardhouse' %}
            {% if node.package_name == project_name and node.name in ours %}
                {% do exceptions.raise_compiler_error(
                    node.original_file_path ~ ': wardhouse has a model `' ~ node.name ~ '` too, and dbt '
                    ~ 'would read yours in its place. Rename the file; `alias` keeps its table\'s name.'
                ) %}
            {% elif node.schema in ['raw', 'meta', 'codes'] and node.database == target.database %}
                {% do exceptions.raise_compiler_error(
                    node.original_file_path ~ ': wardhouse fills the schema `' ~ node.schema
                    ~ '` itself. Give this model another.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
