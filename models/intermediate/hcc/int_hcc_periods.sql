-- Fewer months show fewer conditions. So the unfinished year is scored on the last twelve, as in
-- CMS's initial run, and on as few as nine only where the data has no more.
{% set least_months = 9 %}

with years as (
    select * from {{ ref('int_coded_years') }}
),

period as (
    select * from {{ ref('int_period') }}
),

diagnoses as (
    select * from {{ ref('int_hcc_diagnoses') }}
),

clinics as (
    select count(*) > 0 as are_recorded from {{ ref('int_encounters') }}
    where setting = 'outpatient'
),

accepted as (
    select
        year(date) as year,
        count(distinct case when is_accepted then patient_id end)
        < 0.5 * count(distinct patient_id) as is_mostly_refused
    from diagnoses
    group by year(date)
),

spans as (
    select
        years.year,
        years.last_day as period_end,
        years.last_day = period.as_of as is_latest,
        years.code_fault,
        accepted.is_mostly_refused,
        clinics.are_recorded as has_outpatients,
        lag(years.code_fault) over (order by years.year) as earlier_fault,
        period.data_start <= make_date(years.year - 1, 7, 1) as has_earlier_year,
        greatest({{ add_months(add_days('years.last_day', 1), -12) }}, period.data_start)
            as period_start
    from years
    cross join period
    cross join clinics
    left join accepted on years.year = accepted.year
),

measured as (
    select
        *,
        cast(floor(({{ days_between('period_start', 'period_end') }} + 3) / 30.4) as integer)
            as months
    from spans
),

judged as (
    select
        *,
        case
            when code_fault is not null then code_fault
            when year(period_start) < year and earlier_fault is not null
                then 'it needs months of the year before, when ' || earlier_fault
            when months < case when is_latest then {{ least_months }} else 12 end
                then 'the data holds only ' || months || ' of the 12 months'
            when not has_outpatients then 'the data has no outpatient visits'
            when is_mostly_refused
                then 'most diagnoses are from visits whose setting is `other`, or from tests alone'
        end as fault
    from measured
)

select
    year,
    period_start,
    period_end,
    months,
    is_latest,
    fault,
    case
        when fault is not null then fault
        when not has_earlier_year then 'the data holds under half of the year before'
        else 'in the year before, ' || earlier_fault
    end as recapture_fault
from judged
