select
    data_start,
    as_of,
    data_end,
    not has_coverage as is_cover_inferred,
    (select settings.currency from {{ ref('input_settings') }} as settings) as currency
from {{ ref('int_period') }}
