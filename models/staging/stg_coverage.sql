with coverage as (
    select * from {{ ref('input_coverage') }}
),

patients as (
    select * from {{ ref('stg_patient_keys') }}
),

typed as (
    select
        *,
        {{ as_date('start_date') }} as first_day,
        {{ as_date('end_date') }} as last_day
    from coverage
),

checked as (
    select
        patients.patient_id,
        typed.first_day as start_date,
        {{ unless_open('typed.last_day') }} as end_date,
        typed.payer,
        typed.plan,
        typed.dual_status,
        typed.original_entitlement,
        typed.source_file,
        typed.source_line,
        typed.defect,
        case
            when typed.defect is not null then typed.defect
            {{ when_missing('patient_id', 'typed.patient_id') }}
            {{ when_missing('start_date', 'typed.start_date') }}
            {{ when_unreadable('start_date', 'typed.start_date', 'typed.first_day') }}
            {{ when_unreadable('end_date', 'typed.end_date', 'typed.last_day') }}
            when patients.patient_id is null then 'unknown patient'
            when typed.last_day < typed.first_day then 'ends before it starts'
        end as fault
    from typed
    left join patients on typed.patient_id = patients.source_patient_id
)

{% set columns = [
    'patient_id', 'start_date', 'end_date', 'payer', 'plan', 'dual_status', 'original_entitlement'
] %}
{{ settle_rows('checked', columns, identity=columns) }}
