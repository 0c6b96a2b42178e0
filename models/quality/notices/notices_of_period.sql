{{ config(materialized='ephemeral') }}

with period as (
    select * from {{ ref('int_period') }}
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
select 'open_stays', 'visits', '', count(*)
from {{ ref('int_encounters') }}
where end_date is null

union all
select 'after_as_of', 'visits', '', count(*)
from ({{ kept(ref('stg_visits')) }}) as visits
inner join period on visits.start_date > period.as_of
left join {{ ref('int_visit_encounters') }} as links on visits.visit_id = links.visit_id
where coalesce(links.encounter_start, visits.start_date) > period.as_of

union all
select
    'after_as_of', 'charges', '',
    (select count(*) from ({{ kept(ref('stg_charges')) }}) as charges)
    - (select count(*) from {{ ref('int_charges') }})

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
