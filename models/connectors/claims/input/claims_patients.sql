{{ connector('claims') }}

with members as (
    select * from {{ raw_table('claims', 'members') }}
),

medical_claims as (
    select * from {{ raw_table('claims', 'medical_claims') }}
),

listed as (
    select
        {{ source_key('member_id') }} as patient_id,
        birth_date, sex, death_date, source_file, source_line, defect
    from members
),

-- Claims tell of a member only where no other file does.
claimed as (
    select
        {{ source_key('member_id') }} as patient_id,
        birth_date,
        sex,
        min((source_file, source_line))[1] as source_file,
        min((source_file, source_line))[2] as source_line
    from medical_claims
    where defect is null and birth_date is not null
    group by all
),

people as (
    select * replace (case when lower(sex) not in ('u', 'unknown') then lower(sex) end as sex)
    from (
        select * from listed
        union all by name
        select * from claimed
        where not exists (
            select 1 from listed
            where listed.patient_id = claimed.patient_id and listed.birth_date is not null
        )
    ) as both_kinds
)

{{ one_row_per_person('people') }}
