with gaps as (
    select * from {{ ref('int_care_gaps') }}
)

select
    measure,
    description,
    patient_id,
    as_of,
    last_done_date,
    due_date,
    is_open
from gaps
where fault is null
