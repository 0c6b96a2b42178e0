{{ connector('tuva') }}

select
    {{ source_key('person_id') }} as patient_id,
    enrollment_start_date as start_date,
    enrollment_end_date as end_date,
    payer,
    plan,
    source_file,
    source_line,
    defect
from {{ raw_table('tuva', 'eligibility') }}
