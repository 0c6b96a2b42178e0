{{ connector('omop') }}
{{ config(materialized='view') }}

with concepts as (
    select * from {{ ref('omop_concepts') }}
)

{% for table in ['measurement', 'observation'] %}
    select
        results.visit_occurrence_id as visit_id,
        results.person_id as patient_id,
        results.{{ table }}_date as date,
        coalesce(
            concepts.concept_name,
            results.{{ table }}_source_value,
            'concept ' || nullif(results.{{ table }}_concept_id, '0')
        ) as name,
        results.value_as_number as value,
        coalesce(
            units.concept_code,
            results.unit_source_value,
            'concept ' || nullif(results.unit_concept_id, '0')
        ) as unit,
        results.source_file,
        results.source_line,
        results.defect
    from {{ raw_table('omop', table) }} as results
    left join concepts on results.{{ table }}_concept_id = concepts.concept_id
    left join concepts as units on results.unit_concept_id = units.concept_id
    where results.value_as_number is not null or results.defect is not null
    {% if not loop.last %}union all{% endif %}
{% endfor %}
