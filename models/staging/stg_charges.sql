{% set content = ['amount', 'patient_amount', 'category', 'code', 'paid_date'] %}
{% set identity = ['event_date'] + content + ['patient_id', 'given_visit_id'] %}

with settings as (
    select * from {{ ref('input_settings') }}
),

several as (
    select min(source_file) <> max(source_file) as has_files from {{ ref('input_charges') }}
),

linked as (
    {{ link_events(
        'charges', ref('input_charges'), ref('stg_visits'), ref('stg_patient_keys')
    ) }}
),

typed as (
    select
        *,
        {{ as_money('amount') }} as whole,
        {{ as_money('patient_amount') }} as patient_part,
        {{ as_date('paid_date') }} as paid_on
    from linked
),

checked as (
    select
        {{ event_columns() | join(', ') }},
        given_visit_id,
        charge_id,
        -- Where visits are numbered for each patient, so are their bills.
        case
            when has_shared_visit_id then {{ patients_own('charge_id', 'patient_id') }}
            else charge_id
        end as charge_key,
        source_file,
        source_line,
        defect,
        whole as amount,
        patient_part as patient_amount,
        upper(code) as code,
        {{ unless_open('paid_on') }} as paid_date,
        coalesce({{ as_name('category') }}, 'uncategorised') as category,
        case
            when link_fault is not null then link_fault
            {{ when_missing('amount', 'amount') }}
            {{ when_unreadable('amount', 'amount', 'whole') }}
            {{ when_unreadable('patient_amount', 'patient_amount', 'patient_part') }}
        end as fault
    from typed
),

unnumbered as (
    select * from checked
    where charge_id is null and fault is null and (select several.has_files from several)
),

overlapping as (
    {{ overlapping_lines('unnumbered', identity, 'settings') }}
),

delivered as (
    select
        {% for column in event_columns() + [
            'charge_id', 'given_visit_id', 'charge_key'
        ] + content %}
            checked.{{ column }},
        {% endfor %}
        checked.source_file,
        checked.source_line,
        coalesce(checked.defect, overlapping.defect) as defect,
        coalesce(checked.fault, overlapping.defect) as fault
    from checked
    {{ join_verdicts('checked', 'overlapping', identity) }}
)

{{ settle_rows(
    'delivered',
    event_columns() + ['charge_id'] + content,
    identity=identity,
    key='charge_key',
    key_name='charge_id'
) }}
