{{ connector('synthea') }}

select
    id as patient_id,
    birthdate as birth_date,
    gender as sex,
    deathdate as death_date,
    source_file,
    source_line,
    defect
from {{ raw_table('synthea', 'patients') }}
