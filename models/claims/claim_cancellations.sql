{{ claims_model() }}

{% set own = 'claim_id, patient_id, version' %}

with all_versions as (
    select * from {{ ref('claim_versions') }}
),

-- Only the patients who have a change, and the claims that it could be about.
versions as (
    select
        *,
        action in ('reversal', 'void') as takes_back,
        (action = 'replacement', source_file, length(claim_id), claim_id) as turn,
        (source_file, length(claim_id), claim_id) as place,
        row_number() over (
            partition by patient_id, form, first_day, first_item, abs(total), takes_back
            order by is_withdrawn desc, paid_date asc, turn asc, version asc
        ) as copy_number
    from all_versions
    where patient_id in (
        select changed.patient_id from all_versions as changed
        where changed.action not in ('original', 'addition')
    )
),

-- The linter takes the structs `change` and `earlier` for tables.
-- noqa: disable=RF01,RF02,RF03
pairs as (
    select
        changes as change,
        earlier,
        changes.claim_id = earlier.claim_id as has_its_id,
        coalesce(
            changes.original_claim_id in (earlier.claim_id, earlier.original_claim_id), false
        ) as is_linked,
        coalesce(changes.main_diagnosis = earlier.main_diagnosis, false) as shares_diagnosis,
        coalesce(
            changes.first_item in (earlier.first_item, earlier.last_item)
            or changes.last_item in (earlier.first_item, earlier.last_item),
            false
        ) as shares_item,
        abs(changes.total) = earlier.total as has_its_amount,
        changes.original_claim_id is null
        and changes.form = earlier.form
        and coalesce(changes.bill_class = earlier.bill_class, true)
        and coalesce(changes.biller = earlier.biller, true)
        and not coalesce(changes.paid_date < earlier.paid_date, false)
        and coalesce(
            changes.first_day = earlier.first_day
            or (changes.first_day < earlier.last_day and earlier.first_day < changes.last_day),
            false
        )
        and (
            (changes.is_stay and earlier.is_stay)
            or shares_diagnosis
            or shares_item
            or coalesce(changes.main_diagnosis, changes.first_item) is null
            or coalesce(earlier.main_diagnosis, earlier.first_item) is null
        ) as is_match
    from versions as changes
    inner join versions as earlier on changes.patient_id = earlier.patient_id
    where
        changes.action not in ('original', 'addition') and not changes.is_denied
        and not earlier.takes_back
        and (changes.claim_id, changes.version) <> (earlier.claim_id, earlier.version)
        and (has_its_id or is_linked or is_match)
),

-- A void takes back one claim whatever its amount; a reversal, only one of its own amount.
taken_back as (
    select
        change,
        earlier
    from pairs
    where
        change.takes_back and change.payable_lines > 0 and earlier.payable_lines > 0
        and (change.voided_lines + change.reversed_lines = 0 or change.paid_lines > 0)
        and (change.action = 'void' or has_its_amount or (is_linked and change.total >= 0))
        -- A claim merely marked as reversed does not take back the one billed in its place.
        and (
            change.action = 'void' or change.total <= 0 or is_linked or has_its_id
            or {{ came_before('earlier', 'change') }}
        )
    qualify row_number() over (
        partition by change.claim_id, change.patient_id, change.version
        order by
            is_linked or (has_its_id and change.action = 'void') desc,
            has_its_amount desc,
            change.action = 'void' and earlier.action = 'replacement'
            and coalesce(earlier.paid_date < change.paid_date, earlier.place <= change.place) desc,
            has_its_id asc,
            shares_item desc,
            earlier.copy_number = change.copy_number desc,
            shares_diagnosis desc,
            earlier.place <= change.place desc,
            earlier.action = 'original' desc,
            earlier.turn desc,
            earlier.version asc
    ) = 1
),

replaceable as (
    select
        *,
        has_its_id or is_linked as is_named,
        bool_or(has_its_id or is_linked)
            over (partition by change.claim_id, change.patient_id, change.version) as names_any
    from pairs
    where
        change.action = 'replacement'
        -- Its own lines may have been paid on different days.
        and not (
            has_its_id and earlier.action = 'replacement'
            and earlier.line_number is distinct from change.line_number
        )
        -- One that was itself reversed leaves other claims as they were.
        and (has_its_id or change.reversed_lines = 0 or change.paid_lines > 0)
        and (
            {{ came_before('earlier', 'change') }}
            or (
                change.original_claim_id = earlier.claim_id
                and earlier.original_claim_id is distinct from change.claim_id
            )
        )
),

-- A stay's replacement restates all its bills for those days; any other, the one most like it.
replaced as (
    select earlier
    from replaceable
    where is_named or not names_any
    qualify
        is_named
        or (change.is_stay and earlier.is_stay)
        or row_number() over (
            partition by change.claim_id, change.patient_id, change.version
            order by
                shares_item desc, shares_diagnosis desc, earlier.last_day = change.last_day desc,
                earlier.paid_date desc nulls last, earlier.turn desc, earlier.version asc
        ) = 1
),

-- Lines of 0 stay behind when a claim's money is reversed.
emptied as (
    select *
    from versions
    window same_claim as (partition by claim_id, patient_id)
    qualify
        paid_lines = 0 and not takes_back
        and (
            reversed_lines + voided_lines > 0
            or (
                bool_or(takes_back and total < 0) over same_claim
                and not bool_or(total > 0 or reversed_lines > 0) over same_claim
            )
        )
),

gone as (
    select
        earlier.claim_id, earlier.patient_id, earlier.version,
        if(change.action = 'void', 'voided', 'reversed') as reason
    from taken_back
    union all
    select change.claim_id, change.patient_id, change.version, 'reversed' from taken_back
    union all
    select earlier.claim_id, earlier.patient_id, earlier.version, 'replaced' from replaced
    union all
    select {{ own }}, 'reversed' from emptied
    union all
    select {{ own }}, 'voided' from versions
    where action = 'void'
),

-- A negative amount that cancels no claim is an adjustment, and goes only with what it adjusts.
-- Beside larger lines of its own claim, it adjusts those.
adjustments as (
    select
        change.claim_id,
        change.patient_id,
        change.version
    from pairs
    left join (select distinct {{ own }} from gone) as lost
        on
            earlier.claim_id = lost.claim_id
            and earlier.patient_id = lost.patient_id
            and earlier.version = lost.version
    where change.action = 'reversal'
    group by all
    having coalesce(
        bool_and(lost.claim_id is not null) filter (has_its_id and earlier.total > -change.total),
        bool_or(lost.claim_id is not null) filter (has_its_id or is_linked),
        bool_and(lost.claim_id is not null)
    )
)
-- noqa: enable=RF01,RF02,RF03

select
    {{ own }},
    'not final: ' || max(reason) as defect
from (
    select * from gone
    union all
    select *, 'replaced' from adjustments
) as cancelled
group by {{ own }}
