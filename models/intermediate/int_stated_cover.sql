with coverage as (
    {{ kept(ref('stg_coverage')) }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

alive as (
    select
        coverage.patient_id,
        greatest(coverage.start_date, patients.birth_date) as start_date,
        least(coverage.end_date, patients.death_date, date '9999-12-31') as end_date
    from coverage
    inner join patients on coverage.patient_id = patients.patient_id
)

{{ merged_spans('alive', ['patient_id']) }}
