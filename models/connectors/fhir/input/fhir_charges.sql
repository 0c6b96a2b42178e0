{{ connector('fhir') }}
{{ config(materialized='view') }}

with charges as (
    {{ fhir_rehomed(ref('claim_charges'), ref('fhir_visit_matches')) }}
),

links as (
    select * from {{ ref('fhir_claims') }}
    where defect is null and encounter_id is not null
),

billed_stays as (
    select
        claims.claim_id,
        claims.patient_id
    from {{ ref('claim_encounters') }} as claims
    inner join {{ ref('claim_headers') }} as leads
        on claims.visit_id = leads.claim_id and claims.patient_id = leads.patient_id
    where leads.defect is null and leads.is_facility and leads.is_stay
),

own_links as (
    select * from links
    anti join billed_stays
        on links.claim_id = billed_stays.claim_id and links.patient_id = billed_stays.patient_id
)

-- One day's claims make one visit, but each may name an Encounter of its own.
select charges.* replace (coalesce(own_links.encounter_id, charges.visit_id) as visit_id)
from charges
left join own_links
    on charges.claim_id = own_links.claim_id and charges.patient_id = own_links.patient_id
