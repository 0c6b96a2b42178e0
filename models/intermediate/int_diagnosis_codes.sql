with codes as (
    select distinct
        system,
        code
    from {{ ref('int_diagnoses') }}
),

listed as (
    select * from {{ code_table('diagnosis_codes') }}
),

chapters as (
    select * from {{ ref('diagnosis_chapters') }}
),

categories as (
    select * from {{ ref('diagnosis_categories') }}
),

grouped as (
    select
        *,
        case
            when system = 'icd9' and code like 'E%' then substr(code, 1, 4)
            when system in ('icd9', 'icd10') then substr(code, 1, 3)
            else code
        end as category
    from codes
),

-- An ICD code that the table lacks, such as a later or a national one, goes by its nearest heading.
nearest as (
    select
        codes.system,
        codes.code,
        listed.description,
        listed.ccs,
        listed.ccs_name,
        listed.code = codes.code and listed.is_billable as is_billable,
        listed.code <> codes.code or listed.is_ccs_inferred as is_ccs_inferred,
        row_number() over (partition by codes.system, codes.code order by cuts.n) as nearness
    from codes
    cross join range(0, 5) as cuts (n)
    inner join listed
        on
            codes.system = listed.system
            and substr(codes.code, 1, cast(length(codes.code) - cuts.n as integer)) = listed.code
    where cuts.n = 0 or ({{ is_icd('codes.system') }} and length(codes.code) - cuts.n >= 3)
)

select
    grouped.system,
    grouped.code,
    coalesce(nearest.description, categories.description) as description,
    nearest.ccs,
    nearest.ccs_name,
    nearest.ccs is not null and coalesce(nearest.is_ccs_inferred, false) as is_ccs_inferred,
    coalesce(nearest.is_billable, false) as is_billable,
    grouped.category,
    coalesce(headings.description, categories.description) as category_description,
    chapters.chapter,
    chapters.description as chapter_description
from grouped
left join nearest
    on grouped.system = nearest.system and grouped.code = nearest.code and nearest.nearness = 1
left join listed as headings
    on grouped.system = headings.system and grouped.category = headings.code
left join categories
    on grouped.system = categories.system and grouped.category = categories.category
left join chapters
    on
        grouped.system = chapters.system
        and substr(grouped.code, 1, 3) between chapters.first_category and chapters.last_category
