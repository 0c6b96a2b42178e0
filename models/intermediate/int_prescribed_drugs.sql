with prescriptions as (
    select * from {{ ref('int_prescriptions') }}
    where (select settings.predicts_drugs from {{ ref('input_settings') }} as settings)
),

listed as (
    select
        {{ as_name('product') }} as product,
        {{ as_name('substance') }} as substance,
        {{ as_name('drug_group') }} as drug_group
    from {{ ref('input_drug_list') }}
),

products as (
    select
        product,
        min(substance) as substance,
        min(drug_group) as drug_group
    from listed
    group by product
),

-- A substance that is listed under several groups says nothing of a prescription's group.
substances as (
    select
        substance,
        min(drug_group) as drug_group
    from listed
    group by substance
    having min(drug_group) = max(drug_group)
),

filled_in as (
    select
        prescriptions.patient_id,
        prescriptions.encounter_id,
        prescriptions.known_date,
        prescriptions.price,
        prescriptions.product,
        coalesce(prescriptions.substance, products.substance) as substance,
        coalesce(prescriptions.drug_group, products.drug_group, substances.drug_group) as drug_group
    from prescriptions
    left join products on prescriptions.product = products.product
    left join substances
        on coalesce(prescriptions.substance, products.substance) = substances.substance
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
    from filled_in
    where {{ level }} is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}
