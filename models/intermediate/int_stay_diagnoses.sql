with settings as (
    select * from {{ ref('input_settings') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
    where setting = 'inpatient' and (select settings.analyses_costs from settings)
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

own_list as (
    select system, code from {{ ref('input_cost_lists') }}
    where role = 'complication'
),

shipped_list as (
    select * from {{ ref('complication_codes') }}
),

complications as (
    select system, code from own_list
    union all
    select system, code from shipped_list
    where not exists (select 1 from own_list)
),

complication_codes as (
    select distinct
        codes.system,
        codes.code
    from codes
    inner join complications on {{ is_listed('codes', 'complications') }}
),

-- Where ranks do not settle it, a disease goes before a symptom, a circumstance or a complication.
ordered as (
    select
        diagnoses.encounter_id,
        diagnoses.rank,
        codes.*,
        complication_codes.code is not null as is_listed,
        -- After a transfer, what arose in the first hospital is present on admission to the second.
        first_value(diagnoses.present_on_admission) over (
            partition by diagnoses.encounter_id, codes.system, codes.code
            order by
                diagnoses.present_on_admission is null asc,
                diagnoses.visit_start asc,
                diagnoses.present_on_admission desc
        ) as came_with,
        row_number() over (
            partition by diagnoses.encounter_id
            order by
                diagnoses.rank asc nulls last,
                diagnoses.visit_start asc,
                not coalesce(diagnoses.present_on_admission, true) asc,
                {{ matches(
                    "codes.system || ':' || codes.code", 'icd9:(7[89]|[EV]).*|icd10:[RV-Z].*'
                ) }} asc,
                complication_codes.code is not null asc,
                codes.system asc,
                codes.code asc
        ) as place
    from diagnoses
    inner join codes on diagnoses.system = codes.system and diagnoses.code = codes.code
    left join complication_codes
        on codes.system = complication_codes.system and codes.code = complication_codes.code
)

select
    encounter_id as visit_id,
    system,
    code,
    category,
    category_description,
    chapter,
    chapter_description,
    min(place) = 1 as is_main,
    min(rank) is not null as is_ranked,
    min(place) > 1 and came_with is false as arose_in_stay,
    case
        when min(place) = 1 or came_with then false
        when system in ('icd9', 'icd10') or exists (select 1 from own_list) then is_listed
    end as is_complication
from ordered
group by
    encounter_id, system, code, category, category_description, chapter, chapter_description,
    is_listed, came_with
