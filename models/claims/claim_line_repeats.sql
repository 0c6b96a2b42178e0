{{ claims_model() }}

{% set line = ['claim_id', 'patient_id', 'line_key'] %}
{% set same_line = line | join(', ') %}

with lines as not materialized (
    select
        * exclude (diagnosis_codes, poa_flags, procedure_codes),
        -- Without numbers, a claim's lines are told apart by what was billed and when.
        coalesce(line_number, concat(item, ' ', line_date)) as line_key,
        rowid as line_id
    from {{ ref('claim_lines') }}
    where defect is null and claim_id is not null
),

-- Copies in one file are counted, since a line may be paid, reversed and paid again.
repeats as (
    select
        *,
        hash(
            start_date, end_date, admission_date, discharge_date, main_diagnosis, bill_class
        ) as header,
        hash(header, amount, patient_amount, paid_date, category, item) as content,
        row_number() over (
            partition by {{ same_line }}, content, source_file order by action, status, source_line
        ) as copy_number
    -- The subquery reads `lines` in a scope of its own.
    from lines  -- noqa: AL04
    where {{ hash_of(line) }} in ({{ shared_hashes('lines', line) }})
),

twinned as (
    select
        *,
        action in ('reversal', 'void') as takes_back,
        source_file < max(source_file) over (partition by {{ same_line }}, content, copy_number)
            as has_later_twin,
        -- With no paid date, a later twin beside a reversal may be the line paid again.
        paid_date is null and bool_or(takes_back) over (partition by {{ same_line }})
            as may_be_paid_again
    from repeats
),

file_sizes as (
    select source_file, count(*) as line_count from lines
    group by source_file
),

resent_files as (
    select twinned.source_file as resent_file
    from twinned
    inner join file_sizes on twinned.source_file = file_sizes.source_file
    where twinned.has_later_twin
    group by twinned.source_file, file_sizes.line_count
    having not bool_and(twinned.may_be_paid_again) or count(*) = file_sizes.line_count
),

delivered as (
    select
        twinned.*,
        resent_files.*,
        twinned.has_later_twin and resent_files.resent_file is not null as is_resent,
        is_resent or (twinned.status is not distinct from 'denied') as is_idle,
        -- A later file may restate a paid line as denied.
        twinned.source_file
        < max(twinned.source_file) filter (twinned.status = 'denied') over same_version
        and not coalesce(
            twinned.paid_date
            > max(twinned.paid_date) filter (twinned.status = 'denied') over same_version,
            false
        )
        and twinned.source_file = max(twinned.source_file)
        filter (twinned.status is distinct from 'denied') over same_version
            as is_denied_later
    from twinned
    left join resent_files on twinned.source_file = resent_files.resent_file
    window same_version as (partition by {{ same_line }}, version)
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

-- A line of 0 goes with the reversed claim whose dates and diagnosis it has.
emptied as (
    select
        *,
        coalesce(money, 0) = 0
        and bool_or(is_cancelled) over same_header
        and not coalesce(
            bool_or(not is_cancelled and not is_idle and money <> 0) over same_header, false
        ) as is_emptied
    from paired
    window same_header as (partition by claim_id, patient_id, header)
),

-- Unnumbered lines paid together are all real, so only a later file or payment takes their place.
slotted as (
    select
        *,
        is_idle or is_cancelled or is_emptied
        or coalesce(status in ('reversed', 'replaced'), false) as is_out,
        case
            when line_number is null
                then row_number() over (
                    partition by {{ same_line }}, version, is_out, source_file, paid_date
                    order by money, content, source_line
                )
        end as slot
    from emptied
),

judged as (
    select
        line_id,
        case
            when is_resent then 'repeated row'
            when is_cancelled then 'not final: ' || if(is_voided, 'voided', 'reversed')
            when is_emptied then 'not final: reversed'
            when is_out then null
            when is_denied_later then 'not final: denied'
            when takes_back or action = 'addition'
                then case when line_number is not null and copy_number > 1 then 'repeated row' end
            when row_number() over (
                partition by {{ same_line }}, version, slot, is_out, content
                order by source_file desc, source_line asc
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
