{{ connector('synpuf') }}

select
    lines.claim_id || ':' || lines.line_number as charge_id,
    claims.visit_id,
    lines.patient_id,
    claims.known_date as date,
    lines.category,
    lines.amount,
    lines.patient_amount,
    lines.source_file,
    lines.source_line,
    lines.defect
from {{ ref('synpuf_lines') }} as lines
{{ join_claims(ref('synpuf_claims')) }}
where lines.is_allowed or lines.defect is not null
