with visits as (
    select * from {{ ref('prescribing_visits') }}
    where is_labelled
),

drugs as (
    select * from {{ ref('int_prescribed_drugs') }}
)

select
    visits.visit_id,
    drugs.level,
    drugs.drug,
    min(case when drugs.level = 'product' then drugs.substance end) as substance,
    min(drugs.drug_group) as drug_group,
    count(*) as prescriptions,
    count(drugs.price) as priced_prescriptions,
    {{ money('sum(drugs.price)') }} as cost
from visits
inner join drugs on visits.visit_id = drugs.encounter_id
group by visits.visit_id, drugs.level, drugs.drug
