-- CMS-HCC V28: the age and sex edits of V28I0ED, then the hierarchies of V28115H1.
with periods as (
    select * from {{ ref('int_hcc_periods') }}
    where fault is null
),

period as (
    select * from {{ ref('int_period') }}
),

members as (
    select * from {{ ref('int_hcc_members') }}
    where fault is null
),

diagnoses as (
    select * from {{ ref('int_hcc_diagnoses') }}
    where is_accepted
),

mapped as (
    select * from {{ code_table('hcc_codes') }}
),

chronic as (
    select hcc from {{ code_table('hcc_categories') }}
    where is_chronic
),

hierarchies as (
    select * from {{ code_table('hcc_hierarchies') }}
),

-- What is still to be coded goes by calendar years, and by the latest news.
windows as (
    select year, 'score' as purpose, period_start as first_day, period_end as last_day
    from periods
    union all
    select year, 'last year', make_date(year - 1, 1, 1), make_date(year - 1, 12, 31)
    from periods
    where is_latest and recapture_fault is null
    union all
    select
        periods.year, 'this year', make_date(periods.year, 1, 1),
        least(make_date(periods.year, 12, 31), period.data_end)
    from periods
    cross join period
    where periods.is_latest and periods.recapture_fault is null
),

edited as (
    select
        diagnoses.patient_id,
        windows.year,
        windows.purpose,
        diagnoses.code,
        diagnoses.date,
        case
            when
                members.sex = mapped.edited_sex
                or members.age <= mapped.edited_up_to_age
                or members.age >= mapped.edited_from_age
                then mapped.edited_hcc
            else mapped.hcc
        end as hcc
    from diagnoses
    inner join windows on diagnoses.date between windows.first_day and windows.last_day
    inner join members on diagnoses.patient_id = members.patient_id and windows.year = members.year
    inner join mapped on diagnoses.code = mapped.code
),

coded as (
    select
        patient_id,
        year,
        purpose,
        hcc,
        max(date) as last_date,
        substr(max(cast(date as string) || code), 11) as code,
        bool_or(hcc in (221, 222, 224, 225, 226)) as is_heart_failure
    from edited
    where hcc is not null and (purpose <> 'last year' or hcc in (select chronic.hcc from chronic))
    group by patient_id, year, purpose, hcc
),

-- A heart assist device (223) counts only beside another category of heart failure.
categories as (
    select * from (
        select
            *,
            bool_or(is_heart_failure) over (partition by patient_id, year, purpose)
                as has_heart_failure
        from coded
    ) as marked
    where hcc <> 223 or has_heart_failure
),

outranked as (
    select distinct
        categories.patient_id,
        categories.year,
        categories.purpose,
        hierarchies.milder_hcc
    from categories
    inner join hierarchies on categories.hcc = hierarchies.hcc
)

select
    categories.patient_id,
    categories.year,
    categories.purpose,
    categories.hcc,
    categories.code,
    categories.last_date
from categories
left join outranked
    on
        categories.patient_id = outranked.patient_id and categories.year = outranked.year
        and categories.purpose = outranked.purpose and categories.hcc = outranked.milder_hcc
where outranked.milder_hcc is null
