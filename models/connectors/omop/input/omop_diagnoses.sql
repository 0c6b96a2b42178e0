{{ connector('omop') }}

with conditions as (
    {{ omop_coded(raw_table('omop', 'condition_occurrence'), 'condition') }}
),

ends as (
    select
        visit_occurrence_id,
        max(coalesce(visit_end_date, visit_start_date)) as last_day
    from {{ raw_table('omop', 'visit_occurrence') }}
    where defect is null
    group by visit_occurrence_id
)

select
    conditions.visit_occurrence_id as visit_id,
    conditions.person_id as patient_id,
    {{ diagnosis_date('conditions.condition_start_date', 'ends.last_day') }} as date,
    conditions.code,
    conditions.system,
    coalesce(
        {{ look_up('omop_condition_rank', 'conditions.condition_status_concept_id') }},
        {{ look_up('omop_condition_rank', 'conditions.condition_type_concept_id') }}
    ) as rank,
    conditions.source_file,
    conditions.source_line,
    conditions.defect
from conditions
left join ends on conditions.visit_occurrence_id = ends.visit_occurrence_id
