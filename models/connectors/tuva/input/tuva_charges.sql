{{ connector('tuva') }}

with lines as (
    select
        * exclude (defect, diagnosis_codes, procedure_codes),
        {{ as_money('amount') }} as paid,
        coalesce(revenue_code = '0001', false) as is_total,
        -- Settled here, so that a line sent twice cannot hide what its claim adds up to.
        {{ defect_by_key('charge_id', ['amount', 'patient_amount', 'category', 'patient_id']) }}
            as defect
    from (
        select
            *,
            claim_id || ':' || claim_line_number as charge_id
        from {{ ref('tuva_lines') }}
    ) as keyed
),

bills as (
    select
        claim_id,
        patient_id,
        data_source,
        count(paid) = count(*) and min(paid) = max(paid) as is_uniform,
        count(distinct revenue_code) > 1 and bool_or(paid <> 0) as is_telling,
        sum(paid) filter (not is_total) as itemised,
        case
            when count(distinct category) filter (not is_total) = 1
                then min(category) filter (not is_total)
            else 'facility'
        end as category,
        min((source_file, source_line)) as first_line
    from lines
    where is_facility and defect is null
    group by claim_id, patient_id, data_source
),

-- Some sources write the claim's total on every line. One claim with equal lines may be chance;
-- nine in ten of the claims with several revenue codes are not.
sources as (
    select
        data_source,
        count(*) >= 5 and count(*) filter (is_uniform) >= 0.9 * count(*) as repeats_totals
    from bills
    where is_telling
    group by data_source
),

judged as (
    select
        lines.*,
        case
            when sources.repeats_totals and bills.is_uniform then bills.category
            else lines.category
        end as known_category,
        case
            when sources.repeats_totals and bills.is_uniform
                then (lines.source_file, lines.source_line) <> bills.first_line
            else lines.is_total and lines.paid = bills.itemised
        end as is_repeated_total
    from lines
    left join bills
        on
            lines.defect is null
            and lines.claim_id = bills.claim_id
            and lines.patient_id = bills.patient_id
    left join sources on bills.data_source is not distinct from sources.data_source
)

select
    lines.charge_id,
    claims.visit_id,
    lines.patient_id,
    claims.known_date as date,
    lines.known_category as category,
    lines.amount,
    lines.patient_amount,
    lines.source_file,
    lines.source_line,
    case when lines.is_repeated_total then 'repeated total' else lines.defect end as defect
from judged as lines
{{ join_claims(ref('tuva_claims')) }}
-- Where a source pays by the claim, the other lines have no amount.
where lines.amount is not null or lines.defect is not null
