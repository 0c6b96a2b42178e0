{{ connector('tuva') }}

{{ left_out('medical_claim', 'the charge of a line with no amount', ref('tuva_lines')) }}
where amount is null and defect is null
union all
select 'repeated_totals', 'medical_claim', '', count(*)
from {{ ref('tuva_charges') }}
where defect = 'repeated total'
