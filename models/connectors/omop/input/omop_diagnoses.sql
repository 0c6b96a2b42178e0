{{ connector('omop') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

concepts as (
    select * from {{ ref('omop_concepts') }}
),

visits as (
    select * from {{ raw_table('omop', 'visit_occurrence') }}
),

found as (
    select
        visit_occurrence_id,
        person_id,
        condition_start_date as day,
        code,
        system,
        coalesce(
            {{ look_up('omop_condition_rank', 'coded.condition_status_concept_id', 'codes') }},
            {{ look_up('omop_condition_rank', 'coded.condition_type_concept_id', 'codes') }}
        ) as rank,
        source_file,
        source_line,
        defect
    from (
        {{ omop_coded(raw_table('omop', 'condition_occurrence'), 'condition', 'concepts') }}
    ) as coded
    {% for table, domain in [
        ('observation', 'observation'), ('measurement', 'measurement'),
        ('procedure_occurrence', 'procedure'),
    ] %}
        union all
        select
            visit_occurrence_id, person_id, {{ domain }}_date, icd_diagnosis, source_system, null,
            source_file, source_line, defect
        from ({{ omop_coded(raw_table('omop', table), domain, 'concepts') }}) as coded
        where icd_diagnosis is not null and defect is null
    {% endfor %}
),

ends as (
    select
        visit_occurrence_id,
        person_id,
        max(coalesce(visit_end_date, visit_start_date)) as last_day
    from visits
    where defect is null
    group by visit_occurrence_id, person_id
)

select
    found.visit_occurrence_id as visit_id,
    found.person_id as patient_id,
    {{ diagnosis_date('found.day', 'ends.last_day') }} as date,
    found.code,
    found.system,
    found.rank,
    found.source_file,
    found.source_line,
    found.defect
from found
left join ends
    on found.visit_occurrence_id = ends.visit_occurrence_id and found.person_id = ends.person_id
