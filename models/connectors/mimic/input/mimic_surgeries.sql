{{ connector('mimic') }}

select
    hadm_id as visit_id,
    subject_id as patient_id,
    chartdate as date,
    icd_code as code,
    icd_version as system,
    source_file,
    source_line,
    defect
from {{ raw_table('mimic', 'procedures_icd') }}
