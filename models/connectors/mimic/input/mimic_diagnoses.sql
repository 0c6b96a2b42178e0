{{ connector('mimic') }}

select
    hadm_id as visit_id,
    subject_id as patient_id,
    coalesce(icd_code, icd9_code) as code,
    case when icd9_code is not null then 'icd9' else icd_version end as system,
    seq_num as rank,
    source_file,
    source_line,
    defect
from {{ raw_table('mimic', 'diagnoses_icd') }}
