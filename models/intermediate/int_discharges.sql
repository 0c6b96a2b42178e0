with stays as (
    select * from {{ ref('int_index_stays') }}
),

outcomes as (
    select * from {{ ref('input_outcomes') }}
)

select
    visit_id,
    patient_id,
    end_date as as_of,
    coalesce(next_start = end_date, false) as is_back_that_day
from stays
where exists (
    select 1 from outcomes
    where outcomes.is_at_discharge
)
