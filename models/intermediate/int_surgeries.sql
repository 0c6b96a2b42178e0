with procedures as (
    select * from {{ ref('int_procedures') }}
)

select
    given_system as system,
    code,
    patient_id,
    known_date,
    encounter_id,
    encounter_start,
    visit_start,
    setting,
    booked_date
from procedures
where is_operation and booked_date is not null
