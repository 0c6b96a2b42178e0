{% set settings = ['inpatient', 'emergency', 'outpatient', 'other'] %}
{% set counts = {
    'admission': 'admissions', 'emergency visit': 'emergency_visits',
    'followed discharge': 'followed_discharges', 'readmission': 'readmissions'
} %}

with cover as (
    select * from {{ ref('int_cover_spans') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

period as (
    select * from {{ ref('int_period') }}
),

days as (
    select * from {{ ref('dim_date') }}
    where is_in_data
),

months as (
    select
        month_start,
        min(date) as first_day,
        max(date) as last_day
    from days
    group by month_start
),

-- People alike in cover, sex and year of birth are counted together, before months multiply them.
alike as (
    select
        cover.start_date,
        cover.end_date,
        patients.sex,
        year(patients.birth_date) as birth_year,
        count(*) as people
    from cover
    inner join patients on cover.patient_id = patients.patient_id
    group by cover.start_date, cover.end_date, patients.sex, year(patients.birth_date)
),

stays as (
    select
        *,
        {{ add_days('end_date', 30) }} as window_end
    from {{ ref('int_index_stays') }}
),

-- Whether a discharge counts never depends on a readmission being seen, which would raise the rate.
followed as (
    select stays.*
    from stays
    inner join days on stays.window_end = days.date
    inner join patients on stays.patient_id = patients.patient_id
    inner join cover
        on
            stays.patient_id = cover.patient_id
            and stays.end_date >= cover.start_date
            and least(stays.window_end, patients.death_date) <= cover.end_date
),

-- `date` picks the month. Cover on `care_date` makes it a member's, however late it is billed.
events as (
    select
        patient_id,
        booked_date as date,
        coalesce(encounter_start, booked_date) as care_date,
        coalesce(setting, 'other') || ' charge' as kind,
        amount
    from {{ ref('int_charges') }}
    union all
    select patient_id, booked_date, coalesce(encounter_start, booked_date), 'prescription', price
    from {{ ref('int_prescriptions') }}
    union all
    select patient_id, start_date, start_date as care_date, 'admission', null
    from encounters
    where setting = 'inpatient'
    union all
    select patient_id, start_date, start_date as care_date, 'emergency visit', null
    from encounters
    where setting = 'emergency'
    union all
    select patient_id, end_date, end_date as care_date, 'followed discharge', null
    from followed
    union all
    select patient_id, end_date, end_date as care_date, 'readmission', null
    from followed
    where next_start <= window_end
),

parts as (
    select
        months.month_start,
        alike.sex,
        alike.birth_year,
        'covered day' as kind,
        true as is_covered,
        sum(alike.people * {{ days_shared(
            'alike.start_date', 'alike.end_date', 'months.first_day', 'months.last_day'
        ) }}) as number,
        null as amount
    from alike
    inner join months on alike.start_date <= months.last_day and alike.end_date >= months.first_day
    group by months.month_start, alike.sex, alike.birth_year
    union all
    select
        days.month_start,
        patients.sex,
        year(patients.birth_date),
        events.kind,
        cover.patient_id is not null,
        count(*),
        sum(events.amount)
    from events
    inner join days on events.date = days.date
    inner join patients on events.patient_id = patients.patient_id
    left join cover
        on
            events.patient_id = cover.patient_id
            and events.care_date between cover.start_date and cover.end_date
    group by
        days.month_start, patients.sex, year(patients.birth_date), events.kind,
        cover.patient_id is not null
),

banded as (
    select
        month_start,
        kind,
        is_covered,
        number,
        amount,
        coalesce(sex, 'unknown') as sex,
        case
            when birth_year is null then 'unknown'
            when year(month_start) - birth_year < 18 then '0-17'
            when year(month_start) - birth_year < 45 then '18-44'
            when year(month_start) - birth_year < 65 then '45-64'
            when year(month_start) - birth_year < 80 then '65-79'
            else '80+'
        end as age_band
    from parts
),

totals as (
    select
        month_start,
        age_band,
        sex,
        {% for kind, column in counts.items() %}
            sum(case when is_covered and kind = '{{ kind }}' then number else 0 end)
                as {{ column }},
        {% endfor %}
        {% for setting in settings %}
            sum(case when is_covered and kind = '{{ setting }} charge' then amount end)
                as {{ setting }}_cost,
        {% endfor %}
        sum(case when is_covered and kind like '% charge' then amount end) as total_cost,
        sum(case when not is_covered and kind like '% charge' then amount end) as uncovered_cost,
        sum(case when is_covered and kind = 'prescription' then amount end) as prescription_cost,
        sum(case when not is_covered and kind = 'admission' then number else 0 end)
            as uncovered_admissions,
        sum(case when kind = 'covered day' then number else 0 end) as covered_days
    from banded
    group by month_start, age_band, sex
)

select
    totals.month_start,
    totals.age_band,
    totals.sex,
    cast(totals.covered_days as bigint) as covered_days,
    {{ share('totals.covered_days', 'day(last_day(totals.month_start))') }} as member_months,
    {{ share('totals.covered_days', 'dayofyear(make_date(year(totals.month_start), 12, 31))') }}
        as member_years,
    {% for column in counts.values() %}
        cast(totals.{{ column }} as bigint) as {{ column }},
    {% endfor %}
    cast(totals.uncovered_admissions as bigint) as uncovered_admissions,
    {% for part in ['total'] + settings + ['uncovered'] %}
        {{ money_if('period.has_charges', 'totals.' ~ part ~ '_cost') }} as {{ part }}_cost,
    {% endfor %}
    {{ money_if('period.has_prices', 'totals.prescription_cost') }} as prescription_cost
from totals
cross join period
