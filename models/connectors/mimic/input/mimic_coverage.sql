{{ connector('mimic') }}

with people as (
    select * from {{ ref('mimic_people') }}
),

patients as (
    select
        *,
        {{ as_count('anchor_year') }} as first_year,
        case
            when {{ matches('anchor_year_group', '20[0-9]{2} ?- ?20[0-9]{2}') }}
                then cast(right(anchor_year_group, 4) as integer)
        end as latest_real_year
    from people
    where is_anchored
),

-- Releases before 3.0 run to 2019, though a sample may hold nobody from their last years.
collection as (
    select greatest(max(latest_real_year), 2019) as last_real_year from patients
)

-- The years in which the hospital's records were surely still being collected. Ending at the
-- last visit instead would keep only those who came back.
select
    patients.subject_id as patient_id,
    make_date(patients.first_year, 1, 1) as start_date,
    make_date(patients.first_year + collection.last_real_year - patients.latest_real_year, 12, 31)
        as end_date,
    patients.source_file,
    patients.source_line,
    coalesce(
        patients.defect,
        case when patients.latest_real_year is null then 'anchor_year_group is unreadable' end
    ) as defect
from patients
cross join collection

-- MIMIC-III does not say where in its twelve years a patient falls. Most can be followed through
-- the year after their first stay.
union all
select
    subject_id, make_date(year(first_stay), 1, 1), make_date(year(first_stay) + 1, 12, 31),
    source_file, source_line, defect
from people
where not is_anchored and first_stay is not null
