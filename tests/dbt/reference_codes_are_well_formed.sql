-- A mistyped reference code matches no diagnosis, and would lower scores without any error.
with conditions as (
    select * from {{ ref('comorbidities') }}
),

prefixes as (
    select * from {{ ref('comorbidity_codes') }}
),

chapters as (
    select * from {{ ref('diagnosis_chapters') }}
),

categories as (
    select * from {{ ref('diagnosis_categories') }}
),

malformed_prefixes as (
    select
        'malformed comorbidity code' as problem,
        code_prefix as item
    from prefixes
    where not coalesce(
        (system = 'icd9' and {{ matches('code_prefix', '[0-9V][0-9]{2,4}') }})
        or (system = 'icd10' and {{ matches('code_prefix', '[A-Z][0-9]{2}[0-9A]{0,2}') }}),
        false
    )
),

three_character_codes as (
    select
        system,
        category
    from categories
    union all
    select
        system,
        first_category as category
    from chapters
    union all
    select
        system,
        last_category as category
    from chapters
),

-- ICD-10-CM has a few categories with an A or B where a digit would be: C7B, M1A, QA0.
malformed_categories as (
    select
        'malformed category' as problem,
        category as item
    from three_character_codes
    where not coalesce(
        (system = 'icd9' and {{ matches('category', '[0-9EV][0-9]{2}') }})
        or (system = 'icd10' and {{ matches('category', '[A-Z][0-9A][0-9AB]') }}),
        false
    )
),

covered_prefixes as (
    select
        'already covered by a shorter prefix' as problem,
        longer.code_prefix as item
    from prefixes as longer
    inner join prefixes as shorter
        on
            longer.scale = shorter.scale
            and longer.condition = shorter.condition
            and longer.system = shorter.system
            and longer.code_prefix like concat(shorter.code_prefix, '_%')
),

unmatched_conditions as (
    select
        'condition is in only one of the two comorbidity seeds' as problem,
        coalesce(conditions.condition, prefixes.condition) as item
    from conditions
    full outer join prefixes
        on conditions.scale = prefixes.scale and conditions.condition = prefixes.condition
    where conditions.condition is null or prefixes.condition is null
),

unknown_successors as (
    select
        'superseded by an unknown condition' as problem,
        milder.condition as item
    from conditions as milder
    left join conditions as graver
        on milder.scale = graver.scale and milder.superseded_by = graver.condition
    where milder.superseded_by is not null and graver.condition is null
)

select * from malformed_prefixes
union all
select * from malformed_categories
union all
select * from covered_prefixes
union all
select * from unmatched_conditions
union all
select * from unknown_successors
