with stated as (
    select * from {{ ref('int_stated_cover') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
)

{{ cover_until('as_of', 'stated', 'patients', 'period') }}
