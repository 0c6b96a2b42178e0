{{ connector('synpuf') }}

{{ left_out('beneficiary', 'the cover of a year with no month of Part A', ref('synpuf_years')) }}
where months = 0 and defect is null
union all
select
    'left_out',
    'carrier',
    concat('lines that Medicare did not allow, totalling ', sum({{ as_money('amount') }})),
    count(*)
from {{ ref('synpuf_lines') }}
where not is_allowed and defect is null
