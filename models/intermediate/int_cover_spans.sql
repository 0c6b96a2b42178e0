with coverage as (
    {{ kept(ref('stg_coverage')) }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

stated_or_inferred as (
    select
        patient_id,
        start_date,
        end_date
    from coverage
    union all
    -- With no coverage table, everyone is covered for as long as the data runs.
    select
        patients.patient_id,
        period.data_start as start_date,
        period.as_of as end_date
    from patients
    cross join period
    where not period.has_coverage and period.data_start is not null
),

clipped as (
    select
        spans.patient_id,
        greatest(spans.start_date, patients.birth_date) as start_date,
        least(spans.end_date, patients.death_date, period.as_of) as end_date
    from stated_or_inferred as spans
    inner join patients on spans.patient_id = patients.patient_id
    cross join period
)

{{ merged_spans('clipped', ['patient_id']) }}
