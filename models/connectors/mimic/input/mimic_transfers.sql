{{ connector('mimic') }}
{{ config(materialized='view') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

transfers as (
    select * from {{ raw_table('mimic', 'transfers') }}
),

admissions as (
    select * from {{ raw_table('mimic', 'admissions') }}
),

observed as (
    select hadm_id from admissions
    where {{ look_up('mimic_category', 'admissions.admission_type', 'codes') }} = 'observation'
)

-- An emergency visit that led to an admission is part of that stay. Observation is no admission.
select
    *,
    coalesce(
        eventtype = 'ED'
        and (hadm_id is null or hadm_id in (select observed.hadm_id from observed)),
        false
    ) as is_emergency_visit
from transfers
