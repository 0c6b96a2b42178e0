{{ config(materialized='ephemeral') }}

with period as (
    select * from {{ ref('int_period') }}
),

-- Rows that wait for their month to fill need nothing done.
dated_later as (
    select
        case
            when as_of = complete_to and lag_method is not null then 'held_back'
            else 'after_as_of'
        end as topic
    from period
)

select 'short_follow_up', 'coverage', cast(year + 1 as string), count(*)
from {{ ref('patient_years') }}
where not admitted_next_year and follow_up_days < 365
group by year

union all
select 'cover_inferred', 'coverage', '', null
from period
where not has_coverage

union all
select 'short_history', 'visits', '', null
from period
where data_start > {{ add_days(shift_period_end('as_of', -12), 1) }}

union all
select
    case when as_of > complete_to then 'incomplete_months_used' else 'claims_lag' end,
    'visits',
    concat_ws(
        ' to ', strftime(complete_to + 1, '%Y-%m'),
        case when incomplete_months > 1 then strftime(data_end, '%Y-%m') end
    ),
    null
from {{ ref('claims_lag') }}
where incomplete_months > 0

union all
select 'open_stays', 'visits', '', count(*)
from {{ ref('int_encounters') }}
where end_date is null

union all
select dated_later.topic, 'visits', '', count(*)
from ({{ kept(ref('stg_visits')) }}) as visits
inner join period on visits.start_date > period.as_of
left join {{ ref('int_visit_encounters') }} as links on visits.visit_id = links.visit_id
cross join dated_later
where coalesce(links.encounter_start, visits.start_date) > period.as_of
group by dated_later.topic

union all
select
    dated_later.topic, 'charges', '',
    (select count(*) from ({{ kept(ref('stg_charges')) }}) as charges)
    - (select count(*) from {{ ref('int_charges') }})
from dated_later

union all
select
    'volume_' || verdict,
    source_table,
    case
        when count(*) <= 4 then string_agg(strftime(month, '%Y-%m'), ', ' order by month)
        else
            count(*) || ' months from ' || strftime(min(month), '%Y-%m')
            || ' to ' || strftime(max(month), '%Y-%m')
    end,
    null
from {{ ref('monthly_volumes') }}
where verdict in ('low', 'high')
group by source_table, verdict

union all
select 'demo_models', 'patients', '', null
from {{ ref('input_settings') }}
where has_demo_models
