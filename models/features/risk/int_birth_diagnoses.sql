{{ config(materialized='ephemeral') }}

with codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

lists as (
    select * from {{ ref('birth_codes') }}
)

select
    codes.system,
    codes.code,
    bool_or(lists.kind = 'delivery') as is_delivery
from codes
inner join lists on {{ is_listed('codes', 'lists') }}
group by codes.system, codes.code
