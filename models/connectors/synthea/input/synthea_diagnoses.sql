{{ connector('synthea') }}

with encounters as (
    select * from {{ raw_table('synthea', 'encounters') }}
),

ends as (
    select
        id,
        patient,
        max(coalesce(stop, start)) as last_day
    from encounters
    where defect is null
    group by id, patient
)

select
    conditions.encounter as visit_id,
    conditions.patient as patient_id,
    {{ diagnosis_date('conditions.start', 'ends.last_day') }} as date,
    conditions.code,
    {{ synthea_system('conditions.system') }} as system,
    null as rank,
    conditions.source_file,
    conditions.source_line,
    conditions.defect
from {{ raw_table('synthea', 'conditions') }} as conditions
left join ends on conditions.encounter = ends.id and conditions.patient = ends.patient

-- A condition is listed only once. Later visits for it name it as their reason.
union all
select id, patient, null, reasoncode, 'snomed', 1, source_file, source_line, defect
from encounters
where reasoncode is not null
