with coded_years as (
    select * from {{ ref('int_coded_years') }}
)

select
    'chronic_conditions' as measure,
    year,
    code_fault is null as is_computed,
    code_fault as reason
from coded_years
