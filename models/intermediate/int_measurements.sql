{% set key = ['patient_id', 'name', 'unit', 'booked_date', 'known_date'] %}

with results as (
    select
        {{ key | join(', ') }},
        value
    from ({{ kept(ref('stg_measurements')) }}) as measurements
    where booked_date <= (select period.as_of from {{ ref('int_period') }} as period)
),

repeated as (
    {{ shared_hashes('results', key) }}
)

select * from results
where
    not exists (
        select 1 from repeated
        where repeated.shared_hash = {{ hash_of(key) }}
    )

union all
-- Times of day are not kept, so one day's results give their median.
select
    {{ key | join(', ') }},
    avg(value) as value
from (
    select
        *,
        count(*) over (partition by {{ key | join(', ') }}) as result_count,
        row_number() over (partition by {{ key | join(', ') }} order by value) as place
    from results
    where exists (
        select 1 from repeated
        where repeated.shared_hash = {{ hash_of(key) }}
    )
) as ranked
-- The middle one or two. `median` itself keeps every value in memory.
where 2 * place - result_count between 0 and 2
group by {{ key | join(', ') }}
