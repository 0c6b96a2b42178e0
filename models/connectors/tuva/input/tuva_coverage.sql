{{ connector('tuva') }}

select
    {{ source_key('person_id') }} as patient_id,
    enrollment_start_date as start_date,
    enrollment_end_date as end_date,
    payer,
    plan,
    dual_status_code as dual_status,
    original_reason_entitlement_code as original_entitlement,
    source_file,
    source_line,
    defect
from {{ raw_table('tuva', 'eligibility') }}
