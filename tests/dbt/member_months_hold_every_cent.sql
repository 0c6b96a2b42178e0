-- Against staging, by month. Only a bill after as_of, for care that began by then, changes month.
with period as (
    select * from {{ ref('int_period') }}
),

links as (
    select * from {{ ref('int_visit_encounters') }}
),

staged as (
    select
        visit_id, visit_start, booked_date, amount as charge, 0 as price
    from ({{ kept(ref('stg_charges')) }}) as charges
    union all
    select
        visit_id, visit_start, booked_date, 0 as charge, price
    from ({{ kept(ref('stg_prescriptions')) }}) as prescriptions
),

dated as (
    select
        staged.charge,
        staged.price,
        case
            when staged.booked_date <= period.as_of then staged.booked_date
            else coalesce(links.encounter_start, staged.visit_start)
        end as booked_date
    from staged
    cross join period
    left join links on staged.visit_id = links.visit_id
),

both_sides as (
    select
        {{ month_of('dated.booked_date') }} as month_start,
        dated.charge,
        dated.price
    from dated
    inner join period on dated.booked_date between period.data_start and period.as_of
    union all
    select
        month_start,
        -total_cost as charge,
        -prescription_cost as price
    from {{ ref('member_months') }}
)

select month_start
from both_sides
group by month_start
having sum(charge) <> 0 or sum(price) <> 0
