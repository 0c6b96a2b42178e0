-- US measures list whole ICD-10-CM codes, and find too little among any others. A year may have
-- this share of others.
{% set tolerated = 0.1 %}

with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

period as (
    select * from {{ ref('int_period') }}
),

years as (
    select
        cast(calendar.n as integer) as year,
        case when period.has_shifted_dates then 0 else calendar.n end as judged_as,
        greatest(make_date(cast(calendar.n as integer), 1, 1), period.data_start) as first_day,
        least(make_date(cast(calendar.n as integer), 12, 31), period.as_of) as last_day
    from period
    inner join range(1800, 2300) as calendar (n)
        on calendar.n between year(period.data_start) and year(period.as_of)
),

-- Shifted dates put patients in years at random, so there all years are judged as one.
pooled as (
    select
        diagnoses.system,
        diagnoses.code,
        case when period.has_shifted_dates then 0 else year(diagnoses.booked_date) end as year
    from diagnoses
    cross join period
),

tallies as (
    select year, system, code, count(*) as times from pooled
    group by year, system, code
),

shares as (
    select
        {% for name, condition in {
            'icd10': "codes.is_billable and codes.system = 'icd10'",
            'icd9': "codes.is_billable and codes.system = 'icd9'",
            'partial': 'not codes.is_billable and ' ~ is_icd('codes.system'),
            'other': 'not ' ~ is_icd('codes.system'),
        }.items() %}
            {% set times = 'sum(case when ' ~ condition ~ ' then tallies.times else 0 end)' %}
            {{ share(times, 'sum(tallies.times)') }} as {{ name }}_share,
        {% endfor %}
        tallies.year
    from tallies
    inner join codes on tallies.system = codes.system and tallies.code = codes.code
    group by tallies.year
),

worded as (
    select
        years.*,
        shares.icd10_share,
        shares.icd9_share,
        shares.icd9_share > greatest(shares.partial_share, shares.other_share) as is_icd9,
        {{ formatted('100 * shares.icd9_share', '.0f') }}
        || '% of diagnoses are ICD-9, not ICD-10-CM' as icd9_fault,
        case
            when shares.year is null then 'there are no diagnoses'
            when shares.partial_share >= shares.other_share
                then
                    {{ formatted('100 * shares.partial_share', '.0f') }}
                    || '% of diagnoses are cut short, or are not US (CM) codes'
            else
                {{ formatted('100 * shares.other_share', '.0f') }}
                || '% of diagnoses are not ICD codes'
        end as other_fault
    from years
    left join shares on years.judged_as = shares.year
)

select
    year,
    first_day,
    last_day,
    first_day = make_date(year, 1, 1) and last_day = make_date(year, 12, 31) as is_whole_year,
    case
        when icd10_share >= 1 - {{ tolerated }} then null
        when is_icd9 then icd9_fault
        else other_fault
    end as code_fault,
    case when icd10_share + icd9_share >= 1 - {{ tolerated }} then null else other_fault end
        as us_code_fault
from worded
