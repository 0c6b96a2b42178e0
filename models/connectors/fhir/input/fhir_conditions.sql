{{ connector('fhir') }}

with resources as (
    {{ fhir_resources(
        raw_table('fhir', 'Condition'), 'Condition', ref('fhir_references'), ref('fhir_codes'),
        has_encounter=true, statuses='verificationStatus'
    ) }}
),

conditions as (
    {{ fhir_in_visits('resources', ref('fhir_encounters')) }}
),

dated as (
    select
        *,
        -- The onset may be years before anyone knew.
        {{ fhir_event_day('coalesce(recordedDate, onsetDateTime, onsetPeriod.start)') }} as day,
        {{ fhir_codings('code', ['icd10', 'icd9', 'snomed']) }}[1] as coding
    from conditions
)

select
    id,
    visit_id,
    patient_id,
    has_visit,
    case
        when has_visit then {{ diagnosis_date('day', 'visit_end') }}
        when day is not null then day
        -- A problem list may give no date, but was known by its last change.
        when updated is not null
            then cast(least(cast(timezone('UTC', updated) as date), died) as varchar)
    end as date,
    coding.code,
    coding.system,
    source_file,
    source_line,
    defect
from dated
