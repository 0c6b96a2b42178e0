{{ connector('fhir') }}

with procedures as (
    select * from {{ ref('fhir_procedures') }}
    where not is_left_out or defect is not null
),

visits as (
    select * from {{ ref('fhir_visits') }}
    where defect is null
),

billed as (
    {{ fhir_rehomed(ref('claim_surgeries'), ref('fhir_visit_matches')) }}
),

-- A code of another system cannot be compared with the claim's, whose list then stands.
also_billed as (
    select distinct
        procedures.id,
        procedures.patient_id
    from billed
    inner join visits on billed.patient_id = visits.patient_id and billed.visit_id = visits.visit_id
    inner join procedures on billed.patient_id = procedures.patient_id
    where
        billed.defect is null
        and (billed.is_operation or not procedures.is_operation)
        and if(
            procedures.has_visit,
            procedures.visit_id = visits.visit_id,
            procedures.date between visits.start_date and coalesce(
                visits.end_date, visits.start_date
            )
        )
        and (
            list_contains(procedures.all_codes, upper(replace(billed.code, '.', '')))
            or coalesce(procedures.system, '') not in ('icd10', 'icd9', 'hcpcs')
        )
)

select
    procedures.visit_id,
    procedures.patient_id,
    procedures.date,
    procedures.code,
    procedures.system,
    procedures.is_operation,
    procedures.source_file,
    procedures.source_line,
    coalesce(
        procedures.defect, case when also_billed.id is not null then 'repeated by a claim' end
    ) as defect
from procedures
left join also_billed
    on procedures.id = also_billed.id and procedures.patient_id = also_billed.patient_id
union all by name
select * from billed
