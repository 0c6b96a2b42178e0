{{ connector('synpuf') }}

with years as (
    select
        patient_id,
        bene_birth_dt as birth_date,
        case bene_sex_ident_cd
            when '1' then 'male'
            when '2' then 'female'
            else bene_sex_ident_cd
        end as sex,
        bene_death_dt as death_date,
        source_file,
        source_line,
        defect
    from {{ ref('synpuf_years') }}
)

{{ one_row_per_person('years') }}
