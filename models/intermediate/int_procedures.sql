{{ config(materialized='view') }}

with procedures as (
    {{ events_in_marts(
        ref('stg_surgeries'), ref('int_visit_encounters'), ref('int_period'),
        ['system', 'code', 'is_operation'], with_later=true
    ) }}
)

select
    patient_id,
    encounter_id,
    encounter_start,
    visit_start,
    setting,
    date,
    known_date,
    booked_date,
    code,
    is_operation,
    -- Stored models know their features by this name.
    system as given_system,
    case
        when {{ matches('system', 'icd.?10.?pcs|pcs') }} then 'icd10'
        when {{ matches('system', '(cpt|hcpcs).*') }} then 'hcpcs'
        -- Seven digits that do not start with 0 may be SNOMED.
        when
            system = 'unknown' and {{ matches('code', '[0-9B-DF-HX][0-9A-HJ-NP-Z]{6}') }}
            and not {{ matches('code', '[1-9][0-9]*') }}
            then 'icd10'
        else system
    end as system
from procedures
