{{ connector('omop') }}

{% for table in ['measurement', 'observation'] %}
    {{ left_out(table, 'rows with no number', raw_table('omop', table)) }}
    where value_as_number is null and defect is null
    union all
{% endfor %}
{{ left_out('cost', 'rows with no amount paid', ref('omop_costs')) }}
where amount is null and defect is null
union all
select 'unknown_visit_kind', 'visit_occurrence', visits.visit_concept_id, count(*)
from {{ raw_table('omop', 'visit_occurrence') }} as visits
where visits.defect is null and {{ look_up('omop_visit', 'visits.visit_concept_id') }} is null
group by visits.visit_concept_id
union all
{{ damaged_look_ups(
    'omop', ['concept', 'drug_strength', 'provider', 'visit_detail', 'device_exposure']
) }}
