{{ connector('omop') }}

with concepts as (
    select * from {{ ref('omop_concepts') }}
),

kinds as (
    select * from {{ ref('omop_visit_kinds') }}
),

costs as (
    select * from {{ ref('omop_costs') }}
),

visits as (
    select * from {{ raw_table('omop', 'visit_occurrence') }}
),

deaths as (
    select * from {{ raw_table('omop', 'death') }}
)

{% for table in ['measurement', 'observation'] %}
    {{ left_out(
        table, 'rows with no number', '(' ~ omop_coded(raw_table('omop', table), table, 'concepts') ~ ')'
    ) }}
    where
        value_as_number is null and icd_diagnosis is null and system is distinct from 'hcpcs'
        and defect is null
    union all
{% endfor %}
{{ left_out('cost', 'rows with no amount paid', 'costs') }}
where amount is null and defect is null
union all
select
    'left_out', 'death', 'further dates of one death',
    count(distinct person_id || ' ' || death_date) - count(distinct person_id)
from deaths
where defect is null and person_id is not null and {{ as_date('death_date') }} is not null
union all
select 'unknown_visit_kind', 'visit_occurrence', visits.visit_concept_id, count(*)
from visits
left join kinds on visits.visit_concept_id = kinds.concept_id
where visits.defect is null and kinds.concept_id is null
group by visits.visit_concept_id
union all
{{ damaged_look_ups('omop', [
    'concept', 'concept_ancestor', 'drug_strength', 'provider', 'visit_detail', 'device_exposure'
]) }}
