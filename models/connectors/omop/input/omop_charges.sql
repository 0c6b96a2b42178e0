{{ connector('omop') }}
{{ config(materialized='view') }}

-- A drug's sound costs are its prescription's price.
select * from {{ ref('omop_costs') }}
where defect is not null or (domain <> 'drug' and amount is not null)
