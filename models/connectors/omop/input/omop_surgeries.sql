{{ connector('omop') }}
{{ config(materialized='view') }}

with procedures as (
    select * from {{ ref('omop_procedures') }}
)

select * from procedures
where is_surgery or defect is not null
