{% set snapshots = ref('int_snapshots') %}

with conditions as (
    select * from {{ ref('int_conditions') }}
)

select distinct
    snapshots.patient_id,
    snapshots.as_of,
    conditions.scale,
    conditions.condition
from {{ known_at_snapshots('conditions', snapshots, since='three_years_ago') }}
