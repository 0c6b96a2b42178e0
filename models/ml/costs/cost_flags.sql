with flags as (
    select unnest(flags, recursive := true) from {{ ref('fit_costs') }}
)

select
    stays,
    flagged,
    flagged_by_chance,
    beyond_chance,
    {{ money('excess_amount') }} as excess_amount,
    padding_found_50,
    padding_found_80
from flags
