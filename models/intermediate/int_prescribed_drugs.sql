with prescriptions as (
    select * from {{ ref('int_prescriptions') }}
    where (select settings.predicts_drugs from {{ ref('input_settings') }} as settings)
)

{% for level in ['drug_group', 'substance', 'product'] %}
    select
        patient_id,
        encounter_id,
        known_date,
        price,
        substance,
        drug_group,
        '{{ level }}' as level,
        {{ level }} as drug
    from prescriptions
    where {{ level }} is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}
