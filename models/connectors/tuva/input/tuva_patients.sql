{{ connector('tuva') }}

with enrolments as (
    select
        {{ source_key('person_id') }} as patient_id,
        birth_date,
        case when lower(sex) <> 'unknown' then lower(sex) end as sex,
        death_date,
        source_file,
        source_line,
        defect
    from {{ raw_table('tuva', 'eligibility') }}
)

{{ one_row_per_person('enrolments') }}
