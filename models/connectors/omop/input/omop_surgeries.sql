{{ connector('omop') }}

with procedures as (
    {{ omop_coded(raw_table('omop', 'procedure_occurrence'), 'procedure') }}
)

select
    visit_occurrence_id as visit_id,
    person_id as patient_id,
    procedure_date as date,
    code,
    system,
    source_file,
    source_line,
    defect
from procedures
