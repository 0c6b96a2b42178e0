{{ connector('mimic') }}

select
    hadm_id as visit_id,
    subject_id as patient_id,
    starttime as date,
    drug as product,
    source_file,
    source_line,
    defect
from {{ raw_table('mimic', 'prescriptions') }}
-- A base is the fluid that a drug is given in.
where drug_type is distinct from 'BASE' or defect is not null
