{{ connector('fhir') }}
{{ config(materialized='view') }}

with charges as (
    {{ fhir_rehomed(ref('claim_charges'), ref('fhir_visit_matches')) }}
),

links as (
    select * from {{ ref('fhir_claims') }}
    where defect is null and encounter_id is not null
)

-- One day's claims make one visit, but each may name an Encounter of its own.
select charges.* replace (coalesce(links.encounter_id, charges.visit_id) as visit_id)
from charges
left join links on charges.claim_id = links.claim_id and charges.patient_id = links.patient_id
