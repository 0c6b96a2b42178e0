{{ connector('mimic') }}

with patients as (
    select * from {{ raw_table('mimic', 'patients') }}
),

admissions as (
    select * from {{ raw_table('mimic', 'admissions') }}
),

first_stays as (
    select
        subject_id,
        min({{ as_date('admittime') }}) as day
    from admissions
    where defect is null
    group by subject_id
)

-- MIMIC-III has a date of birth and no anchor year. The first stay stands in for that.
select
    patients.*,
    coalesce(patients.anchor_year, patients.anchor_age, patients.anchor_year_group) is not null
        as is_anchored,
    first_stays.day as first_stay
from patients
left join first_stays on patients.subject_id = first_stays.subject_id
