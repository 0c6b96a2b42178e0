{{ claims_model('view') }}

with lines as (
    select * from {{ ref('claim_final_lines') }}
    where form <> 'pharmacy'
)

select
    concat_ws(
        ':',
        if(
            claims.has_shared_id,
            {{ patients_own('lines.claim_id', 'lines.patient_id') }},
            lines.claim_id
        ),
        coalesce(lines.line_number, lines.source_file || ':' || lines.source_line),
        case
            when lines.action in ('reversal', 'addition')
                then concat_ws(':', lines.action, lines.paid_date, lines.amount)
        end
    ) as charge_id,
    lines.claim_id,
    claims.visit_id,
    lines.patient_id,
    claims.known_date as date,
    lines.category,
    coalesce(lines.hcpcs_code, lines.revenue_code) as code,
    lines.amount,
    lines.patient_amount,
    lines.paid_date,
    lines.source_file,
    lines.source_line,
    lines.defect
from lines
{{ join_claims(ref('claim_encounters')) }}
-- Where a source pays by the claim, the other lines have no amount.
where lines.amount is not null or not coalesce({{ is_set_aside('lines.defect') }}, true)
