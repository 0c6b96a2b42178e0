{{ connector('synthea') }}

with claims as (
    select
        *,
        {{ as_money('total_claim_cost') }} as total,
        {{ as_money('base_encounter_cost') }} as fee,
        {{ as_money('total_claim_cost') }} - {{ as_money('payer_coverage') }} as unpaid,
        {{ defect_by_key(
            'id', ['total_claim_cost', 'base_encounter_cost', 'payer_coverage'], within='patient'
        ) }} as known_defect
    from {{ raw_table('synthea', 'encounters') }}
    where total_claim_cost is not null or defect is not null
),

-- The claim is the encounter's fee and its line items. The patient's part is shared in proportion.
divided as (
    select
        *,
        coalesce(fee > 0 and fee < total, false) as has_items,
        {{ money('unpaid * fee / nullif(total, 0)') }} as unpaid_fee
    from claims
)

select
    patient || ':' || id || ':fee' as charge_id,
    id as visit_id,
    patient as patient_id,
    'consultation' as category,
    case when has_items then base_encounter_cost else total_claim_cost end as amount,
    case
        when payer_coverage like '?%' then payer_coverage
        else cast(case when has_items then unpaid_fee else unpaid end as varchar)
    end as patient_amount,
    source_file,
    source_line,
    known_defect as defect
from divided
union all
select
    patient || ':' || id || ':items', id, patient, 'procedures',
    cast(total - fee as varchar),
    case
        when payer_coverage like '?%' then payer_coverage
        else cast(unpaid - unpaid_fee as varchar)
    end,
    source_file, source_line, known_defect
from divided
where has_items
