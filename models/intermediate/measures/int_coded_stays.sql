with stays as (
    select * from {{ ref('int_encounters') }}
    where setting = 'inpatient'
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

-- A code of seven characters and no stated system is looked up as ICD-10-PCS.
procedures as (
    select
        patient_id,
        encounter_id,
        known_date,
        code,
        case when system = 'unknown' then 'icd10' else system end as system
    from {{ ref('int_procedures') }}
    where system in ('icd9', 'icd10') or (system = 'unknown' and length(code) = 7)
),

diagnosis_codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

procedure_codes as (
    select * from {{ code_table('procedure_codes') }}
),

lists as (
    select value_set, kind, system, code from {{ code_table('measure_codes') }}
    union all
    select 'delivery' as value_set, 'diagnosis' as kind, system, code from {{ ref('birth_codes') }}
    where kind = 'delivery'
),

-- After a transfer, the main diagnosis is the first hospital's. A lone code needs no rank.
ordered as (
    select
        stays.visit_id,
        diagnoses.system,
        diagnoses.code,
        row_number() over (
            partition by stays.visit_id
            order by
                diagnoses.rank asc nulls last, diagnoses.visit_start asc, diagnoses.known_date desc,
                diagnoses.code asc
        ) = 1
        and coalesce(
            diagnoses.rank = 1,
            min(diagnoses.code) over (partition by stays.visit_id)
            = max(diagnoses.code) over (partition by stays.visit_id)
        ) as is_main
    from stays
    inner join diagnoses on stays.visit_id = diagnoses.encounter_id
),

coded as (
    select
        ordered.visit_id,
        'diagnosis' as kind,
        ordered.system,
        ordered.code,
        diagnosis_codes.ccs,
        ordered.is_main and coalesce(diagnosis_codes.is_billable, false) as is_main
    from ordered
    inner join diagnosis_codes
        on ordered.system = diagnosis_codes.system and ordered.code = diagnosis_codes.code
    union all
    select
        stays.visit_id,
        'procedure' as kind,
        procedures.system,
        procedures.code,
        procedure_codes.ccs,
        false as is_main
    from stays
    inner join procedures on stays.patient_id = procedures.patient_id
    left join procedure_codes
        on procedures.system = procedure_codes.system and procedures.code = procedure_codes.code
    where
        coalesce(
            procedures.encounter_id = stays.visit_id,
            procedures.known_date between stays.start_date and stays.known_date
        )
),

codes as (
    select distinct kind, system, code, ccs from coded
),

-- A list names a code by its start, or by its CCS group.
spellings as (
    select
        codes.*,
        codes.system as list_system,
        substr(codes.code, 1, cast(lengths.n as integer)) as list_code
    from codes
    inner join range(2, 8) as lengths (n) on length(codes.code) >= lengths.n
    union all
    select
        *,
        'ccs' as list_system,
        ccs as list_code
    from codes
),

listed as (
    select distinct
        spellings.kind,
        spellings.system,
        spellings.code,
        lists.value_set
    from spellings
    inner join lists
        on
            spellings.kind = lists.kind
            and spellings.list_system = lists.system
            and spellings.list_code = lists.code
),

gathered as (
    select
        coded.visit_id,
        max(case when coded.is_main then coded.system end) as main_system,
        bool_or(coded.kind = 'procedure' and coded.ccs is not null) as has_procedure,
        array_agg(listed.value_set) filter (
            where coded.is_main and listed.value_set is not null
        ) as main_sets,
        array_agg(listed.value_set) filter (where listed.value_set is not null) as all_sets
    from coded
    left join listed
        on coded.kind = listed.kind and coded.system = listed.system and coded.code = listed.code
    group by coded.visit_id
)

select
    stays.*,
    gathered.main_sets,
    gathered.all_sets,
    gathered.main_system is not null as has_main_diagnosis,
    -- About half of stays have a procedure, so under a tenth means that the year does not
    -- record them.
    gathered.main_system is not null
    and avg(case when gathered.has_procedure then 1 else 0 end) over (
        partition by gathered.main_system, year(stays.known_date)
    ) >= 0.1 as would_show_procedures
from stays
left join gathered on stays.visit_id = gathered.visit_id
