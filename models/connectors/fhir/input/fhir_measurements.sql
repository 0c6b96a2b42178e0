{{ connector('fhir') }}
{{ config(materialized='view') }}

with results as not materialized (
    select * from {{ ref('fhir_results') }}
),

-- Systems word one code in different ways, and it must stay one measurement.
names as (
    select
        coding.system,
        coding.code,
        coalesce(min(coding.display), min(words), min(coding.code)) as name
    from results
    group by all
)

select
    results.* exclude (coding, words),
    coalesce(names.name, results.words) as name
from results
left join names
    on results.coding.code = names.code and results.coding.system is not distinct from names.system
where results.value is not null or results.defect is not null
