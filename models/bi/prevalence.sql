with cover as (
    select * from {{ ref('int_cover_spans') }}
),

codes as (
    select * from {{ ref('dim_diagnosis') }}
),

conditions as (
    select * from {{ ref('int_conditions') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

comorbidities as (
    select * from {{ ref('comorbidities') }}
),

period as (
    select * from {{ ref('int_period') }}
),

days as (
    select * from {{ ref('dim_date') }}
    where is_in_data
),

year_ends as (
    select
        year,
        max(date) as last_day
    from days
    group by year
),

-- A part-year would find fewer cases, so every count looks back a whole twelve months.
windows as (
    select
        year_ends.year,
        days.date as first_day,
        year_ends.last_day
    from year_ends
    inner join days on {{ add_months(add_days('year_ends.last_day', 1), -12) }} = days.date
),

members as (
    select
        cover.patient_id,
        windows.year,
        windows.first_day,
        windows.last_day
    from cover
    inner join windows
        on cover.start_date <= windows.first_day and cover.end_date >= windows.last_day
),

populations as (
    select
        year,
        last_day,
        count(*) as members
    from members
    group by year, last_day
),

categories as (
    select
        system,
        code,
        system || ':' || category as condition,
        category_name
    from codes
),

findings as (
    select
        patient_id,
        booked_date,
        scale as list,
        condition
    from conditions
    union all
    select
        diagnoses.patient_id,
        diagnoses.booked_date,
        'category',
        categories.condition
    from diagnoses
    inner join categories
        on diagnoses.system = categories.system and diagnoses.code = categories.code
),

-- Names are long, so they are added only after the counting.
names as (
    select
        scale as list,
        condition,
        description as condition_name
    from comorbidities
    union distinct
    select 'category', condition, category_name
    from categories
),

affected as (
    select distinct
        members.year,
        findings.list,
        findings.condition,
        findings.patient_id
    from findings
    inner join members
        on
            findings.patient_id = members.patient_id
            and findings.booked_date between members.first_day and members.last_day
),

cases as (
    select
        year,
        list,
        condition,
        count(*) as cases
    from affected
    group by year, list, condition
)

select
    cases.year,
    populations.last_day as counted_on,
    cases.list,
    cases.condition,
    names.condition_name,
    cases.cases,
    populations.members,
    {{ share('1000 * cases.cases', 'populations.members') }} as cases_per_1000,
    not period.has_coverage as is_cover_inferred
from cases
inner join names on cases.list = names.list and cases.condition = names.condition
inner join populations on cases.year = populations.year
cross join period
order by cases.year asc, cases.list asc, cases.cases desc, cases.condition asc
