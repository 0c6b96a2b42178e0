{{ connector('synpuf') }}
{{ config(materialized='view') }}

select * from {{ ref('synpuf_claims') }}
where is_lead
