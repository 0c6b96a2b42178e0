with linked as (
    {{ link_events(
        'measurements', ref('input_measurements'), ref('stg_visits'), ref('stg_patient_keys')
    ) }}
),

typed as (
    select
        *,
        {{ as_number('value') }} as result
    from linked
),

checked as (
    select
        {{ event_columns() | join(', ') }},
        given_visit_id,
        source_file,
        source_line,
        defect,
        result as value,
        {{ as_name('name') }} as name,
        -- Empty, not null, because the unit is part of a measurement's key.
        coalesce({{ as_name('unit') }}, '') as unit,
        case
            when link_fault is not null then link_fault
            {{ when_missing('name', 'name') }}
            {{ when_missing('value', 'value') }}
            {{ when_unreadable('value', 'value', 'result') }}
        end as fault
    from typed
)

{% set content = ['name', 'unit', 'value'] %}
{{ settle_rows(
    'checked',
    event_columns() + content,
    identity=['patient_id', 'given_visit_id', 'event_date'] + content
) }}
