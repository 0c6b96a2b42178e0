{{ connector('tuva') }}
{{ config(materialized='view') }}

select * from {{ ref('tuva_claims') }}
where is_lead
