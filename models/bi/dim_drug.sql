with prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

drugs as (
    select distinct
        drug,
        product,
        substance,
        drug_group
    from prescriptions
)

select
    {{ drug_key('drugs') }} as drug_key,
    drugs.drug,
    drugs.product,
    drugs.substance,
    drugs.drug_group
from drugs
