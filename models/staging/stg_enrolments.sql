with enrolments as (
    select * from {{ ref('input_enrolments') }}
),

patients as (
    select * from {{ ref('stg_patient_keys') }}
),

spellings as (
    select * from {{ ref('spellings') }}
),

typed as (
    select
        *,
        {{ as_date('start_date') }} as first_day
    from enrolments
),

checked as (
    select
        patients.patient_id,
        typed.first_day as start_date,
        coalesce({{ as_name('typed.programme') }}, 'programme') as programme,
        arm_spelling.value as arm,
        typed.source_file,
        typed.source_line,
        typed.defect,
        case
            when typed.defect is not null then typed.defect
            {{ when_missing('patient_id', 'typed.patient_id') }}
            {{ when_missing('start_date', 'typed.start_date') }}
            {{ when_unreadable('start_date', 'typed.start_date', 'typed.first_day') }}
            when typed.arm is not null and arm_spelling.value is null
                then 'arm is not a known spelling'
            when patients.patient_id is null then 'unknown patient'
            when typed.first_day < patients.birth_date then 'before birth'
        end as fault
    from typed
    left join patients on typed.patient_id = patients.source_patient_id
    {{ join_spelling('spellings', 'arm', 'typed.arm') }}
)

{% set columns = ['patient_id', 'start_date', 'programme', 'arm'] %}
{{ settle_rows('checked', columns, identity=columns) }}
