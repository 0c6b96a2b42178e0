{{ connector('mimic') }}

select
    hadm_id as visit_id,
    subject_id as patient_id,
    icd_code as code,
    icd_version as system,
    seq_num as rank,
    source_file,
    source_line,
    defect
from {{ raw_table('mimic', 'diagnoses_icd') }}
