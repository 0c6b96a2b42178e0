with spellings as (
    select * from {{ ref('spellings') }}
),

diagnoses as (
    select * from {{ ref('input_diagnoses') }}
),

linked as (
    {{ link_events(
        'diagnoses', ref('input_diagnoses'), ref('stg_visits'), ref('stg_patient_keys')
    ) }}
),

-- Few distinct codes fill millions of rows, so each is read once.
written_codes as (
    select distinct
        source_file,
        system,
        code,
        present_on_admission
    from diagnoses
),

shaped as (
    select
        written_codes.*,
        coalesce(system_spelling.value, {{ as_name('written_codes.system') }}) as stated_system,
        upper({{ replace_matches('written_codes.code', '[ *+†-]|[.][ *+†-]*$', '') }}) as shape,
        lower(written_codes.present_on_admission) as flag
    from written_codes
    {{ join_spelling('spellings', 'system', 'written_codes.system') }}
),

-- The dot comes after three characters, but after four in ICD-9's E codes: E87.1 and E871.0.
fitted as (
    select
        *,
        {{ matches('shape', [
            '[0-9]{3,5}([.]0)?', '[0-9]{1,3}[.][0-9]{1,2}', 'V[0-9]{2}([.]?[0-9]{1,2})?',
            'E[089][0-9]{2}([.]?[0-9])?',
        ] | join('|')) }} as fits_icd9,
        {{ matches('shape', [
            '([A-Z][0-9][0-9A-Z]|QA[0-9])[0-9A-Z]{0,4}', '[A-Z]([0-9][0-9A-Z]|[A-Z][0-9])[.][0-9A-Z.]{1,5}',
        ] | join('|')) }} as fits_icd10
    from shaped
),

files as (
    select
        source_file,
        bool_or(fits_icd9 and not fits_icd10) as has_icd9,
        bool_or(fits_icd9 and not fits_icd10 and shape like '%.%') as has_dotted_icd9,
        bool_or(fits_icd10 and not fits_icd9) as has_icd10,
        coalesce(bool_or(flag in ('y', 'n', 'u', 'w')), false) as has_lettered_flags
    from fitted
    group by source_file
),

-- A code with no stated system is ICD if it has that shape. V427 has both shapes: it follows the
-- rest of its file, and stays unknown in a file that mixes the two.
codes as (
    select
        fitted.source_file,
        fitted.system,
        fitted.code,
        fitted.present_on_admission,
        case
            when fitted.stated_system is not null then fitted.stated_system
            when fitted.fits_icd9 and not fitted.fits_icd10 then 'icd9'
            when fitted.fits_icd10 and not fitted.fits_icd9 then 'icd10'
            -- 42 is 042, where the other codes are ICD-9 written as numbers.
            when files.has_dotted_icd9 and {{ matches('fitted.shape', '[0-9]{1,2}') }} then 'icd9'
            -- ICD-10's V codes have four characters, or seven.
            when files.has_icd9 and {{ matches('fitted.shape', 'V[0-9]{2}[.]?[0-9]{2}') }}
                then 'icd9'
            when not fitted.fits_icd9 or files.has_icd9 = files.has_icd10 then 'unknown'
            when files.has_icd9 then 'icd9'
            else 'icd10'
        end as known_system,
        -- As CMS does, W (clinically undetermined) counts as present. Among letters, 1 is "exempt".
        case
            when fitted.flag in ('y', 'w', 'yes', 'true', 't') then true
            when fitted.flag in ('n', 'no', 'false', 'f') then false
            when not files.has_lettered_flags and {{ matches('fitted.flag', '[01]([.]0)?') }}
                then fitted.flag like '1%'
        end as was_present
    from fitted
    inner join files on fitted.source_file = files.source_file
),

normal_codes as (
    select
        *,
        {{ as_code('code', 'known_system') }} as normal_code
    from codes
),

checked as (
    select
        {% for column in event_columns() %}linked.{{ column }},
        {% endfor %}
        linked.given_visit_id,
        linked.source_file,
        linked.source_line,
        linked.defect,
        normal_codes.known_system as system,
        normal_codes.normal_code as code,
        normal_codes.was_present as present_on_admission,
        case
            when {{ matches('linked.rank', '[0-9]{1,6}([.]0+)?') }}
                then cast(cast(linked.rank as double) as integer)
        end as rank,
        case
            when linked.link_fault is not null then linked.link_fault
            {{ when_missing('code', 'normal_codes.normal_code') }}
        end as fault
    from linked
    left join normal_codes
        on
            linked.source_file = normal_codes.source_file
            and linked.code = normal_codes.code
            and linked.system is not distinct from normal_codes.system
            and linked.present_on_admission is not distinct from normal_codes.present_on_admission
)

{% set content = ['system', 'code', 'rank', 'present_on_admission'] %}
{{ settle_rows(
    'checked',
    event_columns() + content,
    identity=['patient_id', 'given_visit_id', 'event_date'] + content
) }}
