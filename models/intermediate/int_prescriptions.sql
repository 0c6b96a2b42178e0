{% set written = ['ndc', 'product', 'substance', 'drug_group'] %}
{% set amounts = ['days_supply', 'quantity', 'price', 'copay', 'filled'] %}

with prescriptions as (
    {{ events_in_marts(
        ref('stg_prescriptions'), ref('int_visit_encounters'), ref('int_period'), written + amounts
    ) }}
),

names as (
    select * from {{ ref('int_drug_names') }}
)

select
    {% for column in written + ['route', 'drug'] %}
        names.{{ column }},
    {% endfor %}
    {% for column in amounts %}
        prescriptions.{{ column }},
    {% endfor %}
    prescriptions.patient_id,
    prescriptions.known_date,
    prescriptions.encounter_id,
    prescriptions.encounter_start,
    prescriptions.visit_start,
    prescriptions.setting,
    prescriptions.booked_date
from prescriptions
inner join names
    on
        {% for column in written %}
            {{ 'and' if not loop.first }}
            prescriptions.{{ column }} is not distinct from names.written_{{ column }}
        {% endfor %}
