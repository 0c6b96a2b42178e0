{{ claims_model('view') }}

select
    patient_id,
    line_date as date,
    ndc,
    drug_name as product,
    days_supply,
    quantity,
    amount as price,
    patient_amount as copay,
    'true' as filled,
    source_file,
    source_line,
    defect
from {{ ref('claim_final_lines') }}
where form = 'pharmacy'
