{{ claims_model() }}

{% set line = ['claim_id', 'patient_id', 'line_key'] %}
{% set same_line = line | join(', ') %}

with lines as not materialized (
    select
        * exclude (diagnosis_codes, poa_flags, procedure_codes),
        -- Without numbers, a claim's lines are told apart by what was billed and when.
        coalesce(line_number, concat(item, ' ', line_date)) as line_key,
        diagnosis_codes[1] as main_diagnosis
    from {{ ref('claim_lines') }}
    where defect is null and claim_id is not null
),

-- Copies in one file are counted, since a line may be paid, reversed and paid again.
repeats as (
    select
        *,
        hash(
            amount, patient_amount, paid_date, category, item, start_date, end_date, main_diagnosis,
            bill_class
        ) as content,
        row_number() over (
            partition by {{ same_line }}, content, source_file order by action, status, source_line
        ) as copy_number
    from lines
    where {{ hash_of(line) }} in ({{ shared_hashes('lines', line) }})
),

delivered as (
    select
        *,
        source_file < max(source_file) over (partition by {{ same_line }}, content, copy_number)
            as is_resent,
        action in ('reversal', 'void') as takes_back,
        is_resent or status is not distinct from 'denied' as is_idle
    from repeats
),

-- The first reversal of an amount takes back the first payment of it, the second the second.
paired as (
    select
        *,
        count(*) filter (takes_back) over same_amount as reversals,
        count(*) filter (not takes_back) over same_amount as payments,
        bool_or(action = 'void') over same_amount as is_voided,
        not is_idle and least(reversals, payments) >= row_number() over (
            partition by {{ same_line }}, abs(money), is_idle, takes_back
            order by
                status in ('reversed', 'replaced') desc nulls last, paid_date asc,
                action = 'replacement' asc, copy_number asc, source_file asc, source_line asc
        ) as is_cancelled
    from delivered
    window same_amount as (partition by {{ same_line }}, abs(money), is_idle)
),

-- Unnumbered lines in one file are all real, so only a later file's can take their place.
slotted as (
    select
        *,
        is_idle or is_cancelled or coalesce(status in ('reversed', 'replaced'), false) as is_out,
        case
            when line_number is null
                then row_number() over (
                    partition by {{ same_line }}, version, is_out, source_file
                    order by paid_date, money, content, source_line
                )
        end as slot
    from paired
),

judged as (
    select
        line_id,
        case
            when is_resent then 'repeated row'
            when is_cancelled then 'not final: ' || if(is_voided, 'voided', 'reversed')
            when is_out then null
            when takes_back then case when line_number is not null and copy_number > 1 then 'repeated row' end
            when row_number() over (
                partition by {{ same_line }}, version, slot, is_out, content order by source_line
            ) > 1 then 'repeated row'
            when row_number() over rivals = 1 then null
            when paid_date < first_value(paid_date) over rivals then 'not final: replaced'
            else 'conflict: another row has this claim and line number'
        end as defect
    from slotted
    window rivals as (
        partition by {{ same_line }}, version, slot, is_out
        order by
            paid_date desc nulls last, source_file desc, money desc nulls last, content asc,
            source_line asc
    )
)

select * from judged
where defect is not null
