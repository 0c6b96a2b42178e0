{{ connector('mimic') }}

select
    subject_id as patient_id,
    -- Only the age in one year is given. 1 January makes it the age all through that year.
    coalesce(
        cast({{ as_count('anchor_year') }} - {{ as_count('anchor_age') }} as varchar) || '-01-01',
        '?' || anchor_year || anchor_age
    ) as birth_date,
    gender as sex,
    dod as death_date,
    source_file,
    source_line,
    defect
from {{ raw_table('mimic', 'patients') }}
