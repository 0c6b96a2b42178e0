{% set content = [
    'product', 'substance', 'drug_group', 'ndc', 'days_supply', 'quantity', 'price', 'copay'
] %}
{% set identity = ['patient_id', 'given_visit_id', 'event_date'] + content %}
{% set columns = event_columns() + content + ['drug', 'filled'] %}

with spellings as (
    select * from {{ ref('spellings') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

several as (
    select min(source_file) <> max(source_file) as has_files from {{ ref('input_prescriptions') }}
),

linked as (
    {{ link_events(
        'prescriptions', ref('input_prescriptions'), ref('stg_visits'), ref('stg_patient_keys')
    ) }}
),

typed as (
    select
        linked.*,
        {{ as_money('linked.price') }} as whole,
        {{ as_money('linked.copay') }} as patient_part,
        {{ as_ndc('linked.ndc') }} as package,
        filled_spelling.value = 'true' as was_filled
    from linked
    {{ join_spelling('spellings', 'filled', 'linked.filled') }}
),

checked as (
    select
        {{ event_columns() | join(', ') }},
        given_visit_id,
        source_file,
        source_line,
        defect,
        whole as price,
        patient_part as copay,
        was_filled as filled,
        package as ndc,
        {{ as_number('days_supply') }} as days_supply,
        {{ as_number('quantity') }} as quantity,
        {{ as_name('coalesce(product, package)') }} as product,
        {{ as_name('substance') }} as substance,
        {{ as_name('drug_group') }} as drug_group,
        {{ as_name('coalesce(substance, product, package, drug_group)') }} as drug,
        case
            when link_fault is not null then link_fault
            when coalesce(product, substance, drug_group, package) is null
                then 'product, substance, drug_group and ndc are all missing'
            {{ when_unreadable('price', 'price', 'whole') }}
            {{ when_unreadable('copay', 'copay', 'patient_part') }}
        end as fault
    from typed
),

unnumbered as (
    select * from checked
    where fault is null and (select several.has_files from several)
),

overlapping as (
    {{ overlapping_lines('unnumbered', identity, 'settings') }}
),

delivered as (
    select
        {% for column in columns + ['given_visit_id', 'source_file', 'source_line'] %}
            checked.{{ column }},
        {% endfor %}
        coalesce(checked.defect, overlapping.defect) as defect,
        coalesce(checked.fault, overlapping.defect) as fault
    from checked
    {{ join_verdicts('checked', 'overlapping', identity) }}
),

reversals as (
    {{ reversed_fills('delivered', identity) }}
),

final as (
    select
        {% for column in columns + ['source_file', 'source_line', 'fault'] %}
            delivered.{{ column }},
        {% endfor %}
        coalesce(delivered.defect, reversals.defect) as defect
    from delivered
    {{ join_verdicts('delivered', 'reversals', identity) }}
)

{{ settle_rows('final', columns) }}
