{{ claims_model('view') }}

select * from {{ ref('claim_encounters') }}
where is_lead
