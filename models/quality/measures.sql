with coded_years as (
    select * from {{ ref('int_coded_years') }}
),

hcc as (
    select * from {{ ref('int_hcc_verdicts') }}
),

verdicts as (
    select * from {{ ref('int_measure_verdicts') }}
)

select
    'chronic_conditions' as measure,
    year,
    code_fault is null as is_computed,
    coalesce(
        code_fault,
        case
            when
                min(case when code_fault is null then first_day end) over ()
                > {{ add_months(add_days('last_day', 1), -24) }}
                then 'most rules look back further than the data does, so some cases are missed'
        end
    ) as reason
from coded_years

union all
select measure, year, is_computed, reason from hcc
union all
select measure, year, is_computed, reason from verdicts
