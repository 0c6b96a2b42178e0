{% set fits = [ref('fit_risk')] %}
{% if target.type == 'duckdb' %}
    {% set fits = fits + [ref('fit_prescribing'), ref('fit_costs'), ref('fit_patient_cost')] %}
    {% set fits = fits + [ref('fit_programme_effects')] %}
{% endif %}

{% for fit in fits %}
    select
        task, status, message, warnings, metrics, checks, model, first_as_of, last_as_of,
        training_rows, training_events, threshold, is_miss_limit_promised, features, settings,
        versions, artifact
    from {{ fit }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
