{{ connector('omop') }}

select
    person_id as patient_id,
    observation_period_start_date as start_date,
    observation_period_end_date as end_date,
    source_file,
    source_line,
    defect
from {{ raw_table('omop', 'observation_period') }}
