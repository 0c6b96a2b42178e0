with staged as (
    select start_date, status, reason from {{ ref('stg_visits') }}
),

-- If every claim was cancelled, their dates still say what period the data is of.
visits as (
    select start_date from staged
    where status = 'kept' or (
        reason like 'not final: %' and start_date is not null
        and not exists (
            select 1 from staged as others
            where others.status = 'kept'
        )
    )
),

months as (
    select
        {{ month_of('start_date') }} as month_start,
        count(*) as visit_count
    from visits
    group by {{ month_of('start_date') }}
),

typical as (
    select median(visit_count) as visit_count from months
)

select
    months.month_start,
    months.visit_count,
    months.visit_count * 10 >= typical.visit_count as is_active
from months
cross join typical
