with coded_years as (
    select * from {{ ref('int_coded_years') }}
),

period as (
    select * from {{ ref('int_period') }}
),

hcc as (
    select * from {{ ref('int_hcc_verdicts') }}
),

verdicts as (
    select * from {{ ref('int_measure_verdicts') }}
)

select
    'chronic_conditions' as measure,
    coded_years.year,
    coded_years.code_fault is null as is_computed,
    coalesce(
        coded_years.code_fault,
        case
            when period.data_start > {{ add_months(add_days('coded_years.last_day', 1), -24) }}
                then 'most rules look back further than the data does, so some cases are missed'
        end
    ) as reason
from coded_years
cross join period

union all
select measure, year, is_computed, reason from hcc
union all
select measure, year, is_computed, reason from verdicts
