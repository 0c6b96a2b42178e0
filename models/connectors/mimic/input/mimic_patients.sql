{{ connector('mimic') }}

with people as (
    select * from {{ ref('mimic_people') }}
)

select
    subject_id as patient_id,
    case
        -- Only the age in one year is given. 1 January makes it the age all through that year.
        when is_anchored
            then coalesce(
                cast({{ as_count('anchor_year') }} - {{ as_count('anchor_age') }} as varchar)
                || '-01-01',
                '?' || anchor_year || anchor_age
            )
        -- MIMIC-III makes anyone ever over 89 about 300 years old. Their median age was 91.
        when year(first_stay) - year({{ as_date('dob') }}) > 200
            then cast(year(first_stay) - 91 as varchar) || '-01-01'
        else dob
    end as birth_date,
    gender as sex,
    dod as death_date,
    source_file,
    source_line,
    defect
from people
