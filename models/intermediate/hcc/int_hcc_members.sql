{% set month_number = '(12 * year(%s) + month(%s))' %}
{% set least_months = 9 %}

with periods as (
    select * from {{ ref('int_hcc_periods') }}
    where fault is null
),

patients as (
    select * from {{ ref('int_patients') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

coverage as (
    {{ kept(ref('stg_coverage')) }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

mapped as (
    select distinct substr(code, 1, 3) as category from {{ code_table('hcc_codes') }}
),

spans as (
    select
        cover.patient_id,
        periods.year,
        {% set first_day = 'greatest(cover.start_date, periods.period_start)' %}
        {% set last_day = 'least(cover.end_date, periods.period_end)' %}
        {{ month_number % (first_day, first_day) }} as first_month,
        {{ month_number % (last_day, last_day) }} as last_month
    from cover
    inner join periods
        on cover.start_date <= periods.period_end and cover.end_date >= periods.period_start
),

-- A month with any day of cover is covered, and two spans may share one.
new_months as (
    select
        patient_id,
        year,
        last_month,
        last_month - greatest(
            first_month - 1,
            lag(last_month) over (partition by patient_id, year order by first_month, last_month)
        ) as months
    from spans
),

covered as (
    select
        patient_id,
        year,
        sum(months) as months,
        max(last_month) as last_month
    from new_months
    group by patient_id, year
),

joined as (
    select patient_id, min(start_date) as first_day from cover
    group by patient_id
),

-- CMS's codes, which a spreadsheet may have robbed of a zero, or words.
stated as (
    select
        patient_id,
        start_date,
        end_date,
        case
            when {{ matches('lower(dual_status)', '0?[248]([.]0)?|full.*') }} then 'full dual'
            when {{ matches('lower(dual_status)', '0?[1356]([.]0)?|partial.*') }}
                then 'partial dual'
            when {{ matches('lower(dual_status)', '0?0([.]0)?|na|no.*') }} then 'non-dual'
        end as dual_status,
        case
            when {{ matches('lower(original_entitlement)', '0([.]0)?|age.*') }} then 'age'
            when {{ matches('lower(original_entitlement)', '1([.]0)?|disab[a-z]*') }}
                then 'disability'
            when {{ matches('lower(original_entitlement)', '[23]([.]0)?|.*esrd') }} then 'esrd'
        end as entitlement
    from coverage
    where exists (
        select 1 from coverage as told
        where coalesce(told.dual_status, told.original_entitlement) is not null
    )
),

-- The last span of the period decides.
statuses as (
    select
        stated.patient_id,
        periods.year,
        stated.dual_status,
        row_number() over (
            partition by stated.patient_id, periods.year
            order by
                least(stated.end_date, periods.period_end) desc, stated.dual_status is null asc,
                stated.start_date desc, stated.dual_status asc
        ) as recency
    from stated
    inner join periods
        on
            stated.start_date <= periods.period_end
            and coalesce(stated.end_date, periods.period_end) >= periods.period_start
),

entitlements as (
    select patient_id, max(entitlement) as entitlement from stated
    group by patient_id
),

-- In a year that is well coded as a whole, one patient's records may not be.
legibility as (
    select
        diagnoses.patient_id,
        periods.year,
        2 * count(
            case
                when codes.system <> 'icd10' then 1
                when not codes.is_billable then length(mapped.category)
            end
        ) > count(*) as is_illegible
    from diagnoses
    inner join periods on diagnoses.booked_date between periods.period_start and periods.period_end
    inner join codes on diagnoses.system = codes.system and diagnoses.code = codes.code
    left join mapped on codes.category = mapped.category
    group by diagnoses.patient_id, periods.year
),

members as (
    select
        covered.patient_id,
        covered.year,
        patients.sex,
        statuses.dual_status,
        entitlements.entitlement,
        legibility.is_illegible,
        cast(least(covered.months, 12) as integer) as covered_months,
        {{ age_on('patients.birth_date', 'make_date(covered.year + 1, 2, 1)') }} as age,
        {% set last_day = 'least(periods.period_end, patients.death_date)' %}
        {% set last_month = month_number % (last_day, last_day) %}
        {% set first_month = month_number % ('periods.period_start', 'periods.period_start') %}
        joined.first_day > last_day(periods.period_start) as has_joined,
        covered.last_month < {{ last_month }} as has_left,
        -- Someone covered until their death has no diagnoses elsewhere.
        covered.months < least({{ least_months }}, {{ last_month }} - {{ first_month }} + 1)
            as has_little_cover
    from covered
    inner join periods on covered.year = periods.year
    inner join joined on covered.patient_id = joined.patient_id
    inner join patients on covered.patient_id = patients.patient_id
    left join statuses
        on
            covered.patient_id = statuses.patient_id and covered.year = statuses.year
            and statuses.recency = 1
    left join entitlements on covered.patient_id = entitlements.patient_id
    left join legibility
        on covered.patient_id = legibility.patient_id and covered.year = legibility.year
),

-- A short gap does not make a long-standing member new. One who is back after a long one is.
placed as (
    select
        *,
        has_joined or has_little_cover as is_new_enrollee,
        coalesce(dual_status, 'non-dual')
        || case when age >= 65 then ' aged' else ' disabled' end as community_segment
    from members
)

select
    patient_id,
    year,
    age,
    sex,
    covered_months,
    is_new_enrollee,
    community_segment,
    case when is_new_enrollee then 'new enrollee' else community_segment end as segment,
    -- A new enrollee of 64 who is entitled by age is about to turn 65.
    case when is_new_enrollee and age = 64 and entitlement = 'age' then 65 else age end
        as rated_age,
    coalesce(dual_status <> 'non-dual', false) as has_medicaid,
    coalesce(age >= 65 and entitlement = 'disability', false) as is_originally_disabled,
    dual_status is null as is_segment_assumed,
    case
        when age is null or coalesce(sex, '') not in ('female', 'male') then 'demographics'
        when has_left and has_little_cover and not has_joined then 'cover'
        when is_illegible and not is_new_enrollee then 'codes'
    end as fault
from placed
