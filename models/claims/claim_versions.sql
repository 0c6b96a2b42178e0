{{ claims_model() }}

with lines as (
    select
        lines.*,
        lines.rowid as line_id,
        repeats.defect as verdict,
        repeats.defect is null and (lines.status is distinct from 'denied') as is_payable,
        is_payable and lines.amount is not null as is_priced,
        (lines.revenue_code is not distinct from '0001') as is_total
    from {{ ref('claim_lines') }} as lines
    left join {{ ref('claim_line_repeats') }} as repeats on lines.rowid = repeats.line_id
    where lines.defect is null and lines.claim_id is not null
),

versions as (
    select
        claim_id,
        patient_id,
        version,
        {% for column in [
            'action', 'form', 'data_source', 'original_claim_id', 'bill_class', 'source_file',
            'main_diagnosis', 'line_number'
        ] %}
            min({{ column }}) as {{ column }},
        {% endfor %}
        max(paid_date) as paid_date,
        coalesce(min(start_date), min(admission_date), min(end_date)) as first_day,
        coalesce(max(end_date), max(discharge_date), first_day) as last_day,
        coalesce(min(facility_id), min(provider_id)) as biller,
        min(item) filter (not is_total) as first_item,
        max(item) filter (not is_total) as last_item,
        coalesce(
            bool_or(
                form = 'institutional'
                and (service in ('acute', 'psychiatric', 'rehabilitation') or bed is not null)
            ),
            false
        ) as is_stay,
        bool_and(status is not distinct from 'denied') as is_denied,
        bool_and(coalesce(status in ('reversed', 'replaced'), false)) as is_withdrawn,
        count(*) filter (is_payable) as payable_lines,
        count(*) filter (is_payable and coalesce(money <> 0, amount is not null)) as paid_lines,
        count(*) filter (verdict = 'not final: reversed') as reversed_lines,
        count(*) filter (verdict = 'not final: voided') as voided_lines,
        count(*) filter (is_priced) as priced_lines,
        count(money) filter (is_payable) = priced_lines
        and min(money) filter (is_payable) = max(money) filter (is_payable) as is_uniform,
        bool_or(is_claim_total) as is_claim_total,
        max(money) filter (is_payable and is_total) as stated_total,
        sum(money) filter (is_payable and not is_total) as itemised,
        max(money) filter (is_payable) as greatest_line,
        case
            when min(category) filter (not is_total) = max(category) filter (not is_total)
                then min(category) filter (not is_total)
            when min(form) = 'institutional' then 'facility'
            else 'other'
        end as category,
        coalesce(min(item) filter (is_priced) <> max(item) filter (is_priced), true)
            as has_unlike_lines,
        arg_min(line_id, (source_line, line_id)) filter (is_priced) as first_line
    from lines
    group by claim_id, patient_id, version
),

-- Some sources write the claim's total on every line. One claim with equal lines may be chance;
-- nine in ten of the claims with several unlike lines are not.
votes as (
    select
        data_source,
        form,
        is_stay,
        count(*) >= 5 and count(*) filter (is_uniform) >= 0.9 * count(*) as repeats_totals
    from versions
    where priced_lines > 1 and paid_lines > 0 and has_unlike_lines and form <> 'pharmacy'
    -- It may do so for all of a facility's claims, or for stays alone.
    group by grouping sets ((data_source, form), (data_source, form, is_stay))
),

sources as (
    select distinct
        votes.data_source,
        votes.form,
        kinds.is_stay,
        votes.repeats_totals
    from votes
    inner join (values (true), (false)) as kinds (is_stay)
        on coalesce(votes.is_stay = kinds.is_stay, true)
    where votes.repeats_totals
)

select
    -- `exclude` takes bare names.
    versions.* exclude (is_uniform, is_claim_total, greatest_line, has_unlike_lines),  -- noqa: RF02
    coalesce(
        versions.is_claim_total or (sources.repeats_totals and versions.is_uniform), false
    ) as is_total_repeated,
    coalesce(
        case
            when is_total_repeated then versions.greatest_line
            when versions.stated_total = versions.itemised then versions.itemised
            else coalesce(versions.itemised, 0) + coalesce(versions.stated_total, 0)
        end,
        0
    ) as total
from versions
left join sources
    on
        versions.data_source is not distinct from sources.data_source
        and versions.form = sources.form
        and versions.is_stay = sources.is_stay
