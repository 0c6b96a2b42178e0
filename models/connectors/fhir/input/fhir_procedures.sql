{{ connector('fhir') }}

{% set category = look_up('hcpcs_category', 'upper(coded.codings[1].code)', ref('claim_codes')) %}

with resources as (
    {{ fhir_resources(
        raw_table('fhir', 'Procedure'), 'Procedure', ref('fhir_references'), ref('fhir_codes'),
        has_encounter=true
    ) }}
),

procedures as (
    {{ fhir_in_visits('resources', ref('fhir_encounters')) }}
),

coded as (
    select
        *,
        {{ fhir_codings('code', ['icd10', 'icd9', 'hcpcs', 'snomed']) }} as codings
    from procedures
)

select
    id,
    visit_id,
    patient_id,
    has_visit,
    {{ fhir_event_day(
        'coalesce(performedDateTime, performedPeriod.start, performedPeriod."end")'
    ) }} as date,
    codings[1].code as code,
    codings[1].system as system,
    list_transform(codings, lambda it: upper(replace(it.code, '.', ''))) as all_codes,
    -- HCPCS also has codes for visits, tests and injections.
    case
        when codings[1].system = 'hcpcs'
            then coalesce({{ category }} = 'surgery', false)
        else true
    end as is_operation,
    -- A history may give no date at all.
    codings[1] is null or (date is null and visit_id is null) as is_left_out,
    source_file,
    source_line,
    defect
from coded
