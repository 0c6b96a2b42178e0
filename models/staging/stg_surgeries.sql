with spellings as (
    select * from {{ ref('spellings') }}
),

linked as (
    {{ link_events(
        'surgeries', ref('input_surgeries'), ref('stg_visits'), ref('stg_patient_keys')
    ) }}
),

typed as (
    select
        linked.*,
        coalesce(filled_spelling.value = 'true', true) as operated,
        case
            when system_spelling.value is not null then system_spelling.value
            when {{ matches('lower(linked.system)', 'icd.?9.*') }} then 'icd9'
            when linked.system is not null then {{ as_name('linked.system') }}
            when {{ matches('linked.code', '[0-9]{1,2}[.][0-9]{1,2}') }} then 'icd9'
            else 'unknown'
        end as known_system
    from linked
    {{ join_spelling('spellings', 'system', 'linked.system') }}
    -- The spellings of `filled` are those of any yes or no.
    {{ join_spelling('spellings', 'filled', 'linked.is_operation') }}
),

coded as (
    select
        *,
        {{ as_code('code', 'known_system', digits=2) }} as normal_code
    from typed
),

checked as (
    select
        {{ event_columns() | join(', ') }},
        given_visit_id,
        source_file,
        source_line,
        defect,
        known_system as system,
        normal_code as code,
        operated as is_operation,
        case
            when link_fault is not null then link_fault
            {{ when_missing('code', 'normal_code') }}
        end as fault
    from coded
)

{{ settle_rows(
    'checked',
    event_columns() + ['system', 'code', 'is_operation'],
    identity=['patient_id', 'given_visit_id', 'event_date', 'system', 'code', 'is_operation']
) }}
