{# One row a task, from each Python model that fits some. #}
{% macro fitted_tasks() %}
    {%- for fit in fitting_models() %}
    select task, status, message, warnings, metrics, model, first_as_of, last_as_of, training_rows,
        training_events, threshold, is_miss_limit_promised, features, settings, versions, artifact
    from {{ ref(fit) }}
    {% if not loop.last %}union all by name{% endif %}
    {%- endfor %}
{% endmacro %}
