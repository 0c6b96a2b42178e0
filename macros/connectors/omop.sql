{#
    The code and system of a row of `events`, whose columns start with `domain`. The source's own
    ICD or CPT code comes first, since the comorbidity lists are ICD; then the standard concept.

    The vocabulary files many ICD diagnoses in other domains than conditions, as it does Z85.3.
    `icd_diagnosis` is such a row's code, known by its source concept. Its shape will do only for a
    finding with no value: OPCS writes its operations as ICD-10 writes diseases.
#}
{% macro omop_coded(events, domain, concepts) %}
select
    events.*,
    case
        when original.is_billing_code then original.concept_code
        else coalesce(
            standard.concept_code,
            events.{{ domain }}_source_value,
            nullif(events.{{ domain }}_concept_id, '0')
        )
    end as code,
    case
        when original.is_billing_code then original.system
        when standard.concept_code is not null then standard.system
        when events.{{ domain }}_source_value is null then 'omop'
    end as system,
    case
        when original.is_icd_diagnosis then original.concept_code
        {%- if domain in ['observation', 'measurement'] %}
        when
            original.concept_id is null and events.value_as_number is null
            and {{ matches('events.' ~ domain ~ '_source_value', '[A-Z][0-9][0-9A-Z][.][0-9A-Z]{1,4}|E?[0-9]{3}[.][0-9]{1,2}') }}
            then events.{{ domain }}_source_value
        {%- endif %}
    end as icd_diagnosis,
    original.system as source_system
from {{ events }} as events
left join {{ concepts }} as standard on events.{{ domain }}_concept_id = standard.concept_id
left join {{ concepts }} as original
    on events.{{ domain }}_source_concept_id = original.concept_id
{% endmacro %}
