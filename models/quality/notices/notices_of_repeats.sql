{{ config(materialized='ephemeral') }}

with unnumbered_charges as (
    {{ kept(ref('stg_charges')) }} and charge_id is null
),

prescriptions as (
    {{ kept(ref('stg_prescriptions')) }}
),

{% set event = ['patient_id', 'visit_id', 'event_date'] %}
identical_lines as (
    select
        'charges' as source_table,
        row_count - 1 as repeats
    from (
        {{ repeated_values(
            'unnumbered_charges', event + ['category', 'amount', 'patient_amount']
        ) }}
    ) as repeated_charges
    union all
    select
        'prescriptions' as source_table,
        row_count - 1 as repeats
    from (
        {{ repeated_values(
            'prescriptions', event + ['product', 'substance', 'drug_group', 'price', 'copay']
        ) }}
    ) as repeated_prescriptions
)

select 'identical_lines', source_table, '', sum(repeats)
from identical_lines
group by source_table

union all
select 'suspected_duplicates', source_table, '', count(*)
from {{ ref('suspected_duplicates') }}
group by source_table

union all
select
    case when is_applied then 'merged_patients' else 'merge_not_applied' end,
    'patients', '', count(*)
from {{ ref('patient_merges') }}
group by is_applied
