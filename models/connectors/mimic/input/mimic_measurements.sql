{{ connector('mimic') }}
{{ config(materialized='view') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

tests as (
    select
        itemid,
        -- Glucose in blood and in urine share a label.
        min(label || coalesce(' (' || fluid || ')', '')) as name
    from {{ raw_table('mimic', 'd_labitems') }}
    where defect is null
    group by itemid
),

vitals as (
    select
        *,
        {{ matches('result_value', '[0-9]+/[0-9]+') }} as is_pressure
    from {{ raw_table('mimic', 'omr') }}
)

select
    results.hadm_id as visit_id,
    results.subject_id as patient_id,
    results.charttime as date,
    coalesce(tests.name, 'item ' || results.itemid) as name,
    results.valuenum as value,
    results.valueuom as unit,
    results.source_file,
    results.source_line,
    results.defect
from {{ raw_table('mimic', 'labevents') }} as results
left join tests on results.itemid = tests.itemid
where results.valuenum is not null or results.defect is not null

union all
select
    null, subject_id, chartdate,
    coalesce({{ look_up('mimic_result', 'lower(vitals.result_name)', 'codes') }}, result_name),
    result_value, null, source_file, source_line, defect
from vitals
where is_pressure is not true
{% for part in ['systolic', 'diastolic'] %}
    union all
    select
        null, subject_id, chartdate, '{{ part }} ' || result_name,
        split_part(result_value, '/', {{ loop.index }}), 'mmHg', source_file, source_line, defect
    from vitals
    where is_pressure
{% endfor %}
