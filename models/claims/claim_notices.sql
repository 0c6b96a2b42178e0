{{ claims_model() }}

with lines as (
    select
        if(form = 'pharmacy', 'prescriptions', 'charges') as source_table,
        amount is null and form <> 'pharmacy' as is_unpriced,
        defect
    from {{ ref('claim_final_lines') }}
)

select
    case
        when defect like 'not final: %' then 'claims_not_final'
        when is_unpriced then 'left_out'
        else 'repeated_totals'
    end as topic,
    source_table,
    case
        when topic = 'claims_not_final' then replace(defect, 'not final: ', '')
        when topic = 'left_out' then 'the charge of a claim line with no amount'
        else ''
    end as subject,
    count(*) as row_count
from lines
where defect like 'not final: %' or defect = 'repeated total' or (is_unpriced and defect is null)
group by all
