{{ connector('synthea') }}

with patients as (
    select * from {{ raw_table('synthea', 'patients') }}
),

observations as (
    select * from {{ raw_table('synthea', 'observations') }}
),

-- Synthea exports the last years of each life, ten by default. Of older encounters it keeps only
-- those that began something still going on, and of older results none, so results give the span.
results as (
    select
        count(distinct observations.patient) as patient_count,
        {{ days_between('min(' ~ as_date('date') ~ ')', 'max(' ~ as_date('date') ~ ')') }} as days
    from observations
    inner join patients on observations.patient = patients.id
    where
        patients.deathdate is null
        and observations.encounter is not null
        and observations.defect is null
)

-- A few patients may simply have had no results for years. The 31 days allow for the last step.
select
    cast(
        greatest(ceil((days - 31) / 365.25), case when patient_count < 20 then 10 else 1 end)
        as integer
    ) as years
from results
