{{ connector('fhir') }}

{{ left_out('Observation', 'results that are not an exact number', ref('fhir_results')) }}
where value is null and defect is null
union all
{{ left_out('Condition', 'conditions with no code', ref('fhir_conditions')) }}
where code is null and defect is null
union all
{{ left_out('Procedure', 'those with no code or no date', ref('fhir_procedures')) }}
where is_left_out and defect is null
{% for topic, table, model, test in [
    ('no_patient_resources', 'Patient', ref('fhir_patients'), 'is_implied'),
    ('undated_deaths', 'Patient', ref('fhir_patients'), 'lacks_death_date'),
    ('undated_cover', 'Coverage', ref('fhir_coverage'), 'lacks_start'),
    ('also_in_claims', 'Encounter', ref('fhir_visits'), "defect = 'repeated by an Encounter'"),
] %}
    union all
    select '{{ topic }}', '{{ table }}', '', count(*) from {{ model }}
    where {{ test }}{{ ' and defect is null' if topic != 'also_in_claims' }}
{% endfor %}
union all
{{ damaged_look_ups('fhir', ['Organization', 'Practitioner']) }}
