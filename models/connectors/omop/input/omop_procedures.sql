{{ connector('omop') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

claim_codes as (
    select * from {{ ref('claim_codes') }}
),

concepts as (
    select * from {{ ref('omop_concepts') }}
),

ancestors as (
    select * from {{ raw_table('omop', 'concept_ancestor') }}
),

coded as (
    {{ omop_coded(raw_table('omop', 'procedure_occurrence'), 'procedure', 'concepts') }}
),

-- 4301351 is SNOMED's "surgical procedure".
operations as (
    select descendant_concept_id as concept_id from ancestors
    where ancestor_concept_id = '4301351' and defect is null
),

-- Of the codes that a source may give with no concept, only CPT and HCPCS have this shape.
procedures as (
    select
        * exclude (system),
        coalesce(
            lower(system),
            case when {{ matches('code', '[0-9]{4}[0-9FTU]|[A-V][0-9]{4}') }} then 'hcpcs' end
        ) as system
    from coded
)

select
    visit_occurrence_id as visit_id,
    person_id as patient_id,
    procedure_date as date,
    code,
    system,
    icd_diagnosis is not null as is_diagnosis,
    case
        when icd_diagnosis is not null then false
        when system = 'hcpcs'
            then coalesce(
                {{ look_up('hcpcs_category', 'procedures.code', 'claim_codes') }} = 'surgery', false
            )
        when coalesce(system, '') <> 'snomed' then true
        when {{ look_up('snomed_category', 'procedures.code', 'codes') }} is not null then false
        else
            not exists (select 1 from operations)
            or procedure_concept_id in (select operations.concept_id from operations)
    end as is_operation,
    source_file,
    source_line,
    defect
from procedures
