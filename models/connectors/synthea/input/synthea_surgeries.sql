{{ connector('synthea') }}

select
    encounter as visit_id,
    patient as patient_id,
    start as date,
    code,
    {{ synthea_system('system') }} as system,
    source_file,
    source_line,
    defect
from {{ raw_table('synthea', 'procedures') }}
