with spellings as (
    select * from {{ ref('spellings') }}
),

patients as (
    select * from {{ ref('input_patients') }}
),

typed as (
    select
        patients.*,
        {{ as_date('patients.birth_date') }} as born,
        {{ as_date('patients.death_date') }} as died,
        sex_spelling.value as known_sex
    from patients
    {{ join_spelling('spellings', 'sex', 'patients.sex') }}
),

-- A layout may insist on a date of death, and then gets 1900-01-01 or 9999-12-31 for the living.
dated as (
    select
        *,
        case when died > date '1901-01-01' then {{ unless_open('died') }} end as death
    from typed
),

checked as (
    select
        patient_id,
        born as birth_date,
        known_sex as sex,
        death as death_date,
        source_file,
        source_line,
        defect,
        case
            when defect is not null then defect
            {{ when_missing('patient_id', 'patient_id') }}
            {#- FHIR claims may come with no Patient at all. That connector judges the others. #}
            {{ when_missing('birth_date', 'birth_date') if not is_layout('fhir') }}
            {{ when_unreadable('birth_date', 'birth_date', 'born') }}
            {{ when_unreadable('death_date', 'death_date', 'died') }}
            when death < born then 'death before birth'
        end as fault
    from dated
)

{{ settle_rows(
    'checked',
    columns=['patient_id', 'birth_date', 'sex', 'death_date'],
    identity=['death_date', 'birth_date', 'sex'],
    key='patient_id'
) }}
