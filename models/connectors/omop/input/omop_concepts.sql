{{ connector('omop') }}

-- Concept 0 means that nothing matched.
select
    concept_id,
    concept_name,
    concept_code,
    concept_class_id = 'Ingredient' as is_ingredient,
    {{ matches('vocabulary_id', 'ICD(9|10).*|CIM10|KCD7|CPT4|HCPCS') }} as is_billing_code,
    {{ matches('vocabulary_id', 'ICD9CM|ICD10(CM|GM|CN)?|CIM10|KCD7') }} as is_icd_diagnosis,
    case
        when vocabulary_id like 'ICD9%' then 'icd9'
        when vocabulary_id like 'ICD10%' or vocabulary_id in ('CIM10', 'KCD7') then 'icd10'
        when vocabulary_id = 'CPT4' then 'hcpcs'
        else vocabulary_id
    end as system
from {{ raw_table('omop', 'concept') }}
where defect is null and concept_id <> '0'
qualify row_number() over (
    partition by concept_id
    order by source_file desc, concept_name asc, concept_code asc, vocabulary_id asc
) = 1
