with codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

procedures as (
    select distinct given_system, system, code from {{ ref('int_procedures') }}
),

procedure_codes as (
    select * from {{ code_table('procedure_codes') }}
),

comorbidities as (
    select * from {{ ref('comorbidities') }}
)

select distinct
    system || ':' || category as name,
    coalesce(category_description || ' (' || category || ')', system || ' code ' || category)
        as label
from codes
union all
select distinct
    system || ':' || chapter as name,
    chapter_description as label
from codes
where chapter is not null and chapter <> category
union all
select
    scale || ':' || condition as name,
    description as label
from comorbidities
union all
select
    'procedure:' || procedures.given_system || ':' || procedures.code as name,
    procedure_codes.description || ' (' || procedures.code || ')' as label
from procedures
inner join procedure_codes
    on procedures.system = procedure_codes.system and procedures.code = procedure_codes.code
where procedure_codes.description is not null
