{{ connector('fhir') }}

with claims as not materialized (
    select * from {{ ref('fhir_claims') }}
),

amounts as not materialized (
    select * from {{ ref('fhir_claim_amounts') }}
),

items as (
    select
        source_file,
        place,
        len(item) as item_count,
        unnest(range(1, greatest(len(item), 1) + 1)) as item_number,
        unnest(item) as item
    from {{ raw_table('fhir', 'ExplanationOfBenefit') }}
),

-- The claim's own total decides. What its items leave of it goes on one more line. If they
-- exceed it, they go without amounts.
totals as (
    select
        source_file,
        place,
        {% for column in ['amount', 'patient_amount'] %}
            min({{ column }}) filter (item_number = 0) as whole_{{ column }},
            whole_{{ column }} - coalesce(sum({{ column }}) filter (item_number > 0), 0)
                as other_{{ column }},
        {% endfor %}
        count(amount) filter (item_number > 0) > 0
        and coalesce(other_patient_amount, 0) between 0 and other_amount as items_fit,
        items_fit and other_amount = 0 as items_add_up,
        bool_or(is_unreadable) as is_unreadable,
        min(currency) as currency
    from amounts
    group by source_file, place
),

usual as (
    select mode(currency order by currency) as currency from totals
),

priced as (
    select
        items.*,
        totals.* exclude (source_file, place),
        claims.* exclude (source_file, place),
        amounts.amount,
        amounts.patient_amount,
        not coalesce(totals.items_add_up, false)
        and (coalesce(items.item_count, 0) <= 1 or claims.claim_type = 'pharmacy') as is_on_first,
        coalesce(
            items.item_number = 1 and not is_on_first and not totals.items_add_up
            and totals.whole_amount is not null,
            false
        ) as has_extra
    from items
    inner join claims on items.source_file = claims.source_file and items.place = claims.place
    left join totals on items.source_file = totals.source_file and items.place = totals.place
    left join amounts
        on
            items.source_file = amounts.source_file
            and items.place = amounts.place
            and items.item_number = amounts.item_number
),

lines as (
    select
        *,
        unnest(if(has_extra, [false, true], [false])) as is_extra,
        {{ fhir_codings('item.productOrService.coding', ['ndc', 'hcpcs']) }} as products,
        {{ fhir_name('item.productOrService') }} as product_name
    from priced
)

select
    lines.claim_id,
    if(is_extra, 'claim', cast(item_number as varchar)) as line_number,
    patient_id,
    claim_type,
    claim_status,
    frequency,
    original_claim_id,
    paid_date,
    start_date,
    end_date,
    {{ fhir_day('coalesce(item.servicedDate, item.servicedPeriod.start)') }} as line_start_date,
    {{ fhir_day('coalesce(item.servicedDate, item.servicedPeriod."end")', true) }} as line_end_date,
    admission_date,
    discharge_date,
    admit_type,
    discharge_disposition,
    bill_type,
    item.locationCodeableConcept[1] as place_of_service,
    case
        when not is_extra then nullif({{ padded('item.revenue[1].code', 4) }}, '0001')
    end as revenue_code,
    case
        when not is_extra
            then
                {{ first_where(
                    'products', "coalesce(it.system, 'hcpcs') = 'hcpcs' and it.code <> 'NULL'"
                ) }}.code
    end as hcpcs_code,
    coalesce(clinician_id, biller_id) as provider_id,
    case
        when claim_type not in ('professional', 'carrier', 'dme', 'oral', 'vision') then biller_id
    end as facility_id,
    certification_number,
    {% for column in ['amount', 'patient_amount'] %}
        case
            when is_unreadable then '?'
            else cast(case
                when is_on_first then case when item_number = 1 then whole_{{ column }} end
                when is_extra then if(items_fit, other_{{ column }}, whole_{{ column }})
                when items_fit then {{ column }}
            end as varchar)
        end as {{ column }},
    {% endfor %}
    -- A claim that mixes systems is read by its codes' shapes.
    {% for name, codings in {
        'diagnosis': 'list_transform(diagnoses, lambda d: d.coding)', 'procedure': 'procedures'
    }.items() %}
        case
            when list_unique(list_transform({{ codings }}, lambda it: it.system)) = 1
                then {{ codings }}[1].system
        end as {{ name }}_system,
        list_transform({{ codings }}, lambda it: it.code) as {{ name }}_codes,
    {% endfor %}
    list_transform(diagnoses, lambda it: it.flag) as poa_flags,
    case
        when claim_type = 'pharmacy' then {{ first_where('products', "it.system = 'ndc'") }}.code
    end as ndc,
    case
        when claim_type = 'pharmacy'
            then coalesce(product_name, case when ndc is null then products[1].code end)
    end as drug_name,
    case when not is_extra then {{ fhir_number('item.quantity.value') }} end as quantity,
    days_supply,
    source_file,
    source_line,
    coalesce(
        lines.defect, case when lines.currency <> usual.currency then 'in another currency' end
    ) as defect
from lines
cross join usual
