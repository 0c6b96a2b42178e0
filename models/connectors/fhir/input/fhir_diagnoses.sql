{{ connector('fhir') }}

with conditions as (
    select * from {{ ref('fhir_conditions') }}
),

encounters as (
    select * from {{ ref('fhir_encounters') }}
    where defect is null
),

billed as (
    {{ fhir_rehomed(ref('claim_diagnoses'), ref('fhir_visit_matches')) }}
),

entries as (
    select visit_id, patient_id, unnest(conditions) as entry from encounters
),

-- An Encounter may list Conditions, its own or those of earlier visits.
listed as (
    select
        entries.visit_id,
        entries.patient_id,
        {{ fhir_id('Condition', 'entries.entry.condition', 'target') }} as condition_id,
        min(try_cast(entries.entry.rank as integer)) as rank
    from entries
    {{ fhir_join('Condition', 'entries.entry.condition', 'target', ref('fhir_references')) }}
    group by all
),

reasons as (
    select
        visit_id, patient_id, source_file, source_line,
        generate_subscripts(reasons, 1) as turn,
        unnest(list_transform(
            reasons, lambda it: {{ fhir_codings('it', ['icd10', 'icd9', 'snomed']) }}[1]
        )) as coding
    from encounters
),

recorded as (
    select * exclude (id, has_visit) from conditions
    where
        defect is not null
        or (
            code is not null
            and not exists (
                select 1 from listed
                where
                    listed.condition_id = conditions.id
                    and listed.patient_id = conditions.patient_id
                    and (listed.visit_id = conditions.visit_id or not conditions.has_visit)
            )
        )
    union all by name
    select
        listed.visit_id, listed.patient_id, listed.rank, conditions.code, conditions.system,
        conditions.source_file, conditions.source_line,
        case when listed.visit_id = conditions.visit_id then conditions.date end as date
    from listed
    inner join conditions
        on listed.condition_id = conditions.id and listed.patient_id = conditions.patient_id
    where conditions.defect is null and conditions.code is not null
    union all by name
    select
        visit_id, patient_id, coding.code, coding.system, source_file, source_line,
        turn as reason_number
    from reasons
    where coding is not null
),

together as (
    select *, true as is_billed from billed
    union all by name
    select *, false as is_billed from recorded
)

-- The main diagnosis is the claim's, or else the one ranked first, or else the visit's reason.
select
    visit_id,
    patient_id,
    date,
    code,
    system,
    case
        when is_billed then rank
        when bool_or(is_billed and rank = 1) over same_visit then null
        when bool_or(rank = 1) over same_visit then rank
        else coalesce(rank, case when reason_number = 1 then 1 end)
    end as rank,
    present_on_admission,
    source_file,
    source_line,
    case
        when defect is not null or is_billed or visit_id is null then defect
        when row_number() over (
            partition by patient_id, visit_id, defect, upper(replace(code, '.', ''))
            order by
                is_billed desc,
                together.rank asc,
                reason_number asc,
                date asc nulls first,
                source_file asc,
                source_line asc
        ) > 1 then 'repeated row'
    end as defect
from together
window same_visit as (partition by patient_id, visit_id, defect)
