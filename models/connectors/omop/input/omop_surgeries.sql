{{ connector('omop') }}
{{ config(materialized='view') }}

with procedures as (
    select * from {{ ref('omop_procedures') }}
),

concepts as (
    select * from {{ ref('omop_concepts') }}
)

select * from procedures
where not is_diagnosis or defect is not null

-- The vocabulary files a billed test or service under one of these, with or without a result.
{% for table in ['measurement', 'observation'] %}
    union all by name
    select
        visit_occurrence_id as visit_id,
        person_id as patient_id,
        {{ table }}_date as date,
        code,
        system,
        false as is_operation,
        source_file,
        source_line
    from ({{ omop_coded(raw_table('omop', table), table, 'concepts') }}) as coded
    where system = 'hcpcs' and defect is null
{% endfor %}
