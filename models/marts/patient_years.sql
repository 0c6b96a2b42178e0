{% set settings = ['outpatient', 'emergency', 'inpatient'] %}

with spine as (
    select * from {{ ref('int_patient_year_spine') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

conditions as (
    select * from {{ ref('int_conditions') }}
),

weights as (
    select * from {{ ref('comorbidities') }}
),

visits as (
    select
        patient_id,
        year(start_date) as year,
        count(*) as visit_count,
        count(*) filter (where setting = 'outpatient') as outpatient_count,
        count(*) filter (where setting = 'emergency') as emergency_count,
        count(*) filter (where setting = 'inpatient') as admission_count,
        count(*) filter (where setting = 'other') as other_visit_count,
        sum(length_of_stay) as hospital_days
    from encounters
    group by patient_id, year(start_date)
),

-- As in bi.fact_member_months, a bill is a member's if they were covered on the day of the care.
bills as (
    select
        charges.*,
        cover.patient_id is null or charges.booked_date < period.data_start as is_uncovered
    from charges
    cross join period
    left join cover
        on
            charges.patient_id = cover.patient_id
            and coalesce(charges.encounter_start, charges.booked_date)
            between cover.start_date and cover.end_date
),

costs as (
    select
        patient_id,
        year(booked_date) as year,
        {% for setting in settings %}
            sum(case when setting = '{{ setting }}' then amount else 0 end) as {{ setting }}_cost,
        {% endfor %}
        sum(case when setting is null or setting = 'other' then amount else 0 end) as other_cost,
        sum(amount) as total_cost,
        sum(case when is_uncovered then amount end) as uncovered_cost,
        sum(patient_amount) as patient_cost
    from bills
    group by patient_id, year(booked_date)
),

prescribed as (
    select
        patient_id,
        year(booked_date) as year,
        count(*) filter (where {{ is_fill('price') }}) as prescription_count,
        sum(price) as price,
        sum(copay) as copay,
        {{ share('count(*) filter (where not filled)', 'count(filled)') }} as unfilled_share
    from prescriptions
    group by patient_id, year(booked_date)
),

found as (
    select distinct
        patient_id,
        year(booked_date) as year,
        scale,
        condition
    from conditions
),

comorbidity as (
    {{ comorbidity_scores('found', ['patient_id', 'year'], 'weights') }}
),

coded as (
    select
        patient_id,
        year(booked_date) as year,
        bool_or({{ is_icd('system') }}) as has_icd
    from diagnoses
    group by patient_id, year(booked_date)
),

coding as (
    select bool_or(has_icd) as has_icd from coded
),

following_years as (
    select
        'admission' as outcome,
        patient_id,
        as_of,
        {{ shift_period_end('as_of', 12) }} as ends
    from spine
),

admissions as (
    select
        'admission' as outcome,
        patient_id,
        start_date as event_date
    from encounters
    where setting = 'inpatient'
),

next_year as (
    {{ follow_up('following_years', 'admissions', ref('int_cover_spans'), ref('int_period')) }}
)

select
    spine.patient_id,
    spine.year,
    {{ age_on('patients.birth_date', 'spine.as_of') }} as age,
    patients.sex,
    case when spine.is_in_data then spine.covered_days end as covered_days,
    case when spine.is_in_data then spine.member_months end as member_months,
    {% for kind in ['visit', 'outpatient', 'emergency', 'admission', 'other_visit'] %}
        {{ if_observed('visits.' ~ kind ~ '_count', 'spine.is_in_data') }} as {{ kind }}_count,
    {% endfor %}
    cast(
        case
            when visits.admission_count > 0 then visits.hospital_days
            when spine.is_in_data then 0
        end as integer
    ) as hospital_days,
    {{ money(if_observed('costs.total_cost', 'spine.is_in_data and period.has_charges')) }}
        as total_cost,
    {{ money(if_observed('costs.uncovered_cost', 'spine.is_in_data and period.has_charges')) }}
        as uncovered_cost,
    {% for setting in settings + ['other'] %}
        {{ share('costs.' ~ setting ~ '_cost', 'costs.total_cost') }} as {{ setting }}_cost_share,
    {% endfor %}
    {% set paid = if_observed(
        'costs.patient_cost', 'spine.is_in_data and period.has_patient_amounts'
    ) %}
    {{ money(paid) }} as patient_cost,
    {{ share(paid, 'costs.total_cost') }} as patient_cost_share,
    {{ if_observed('prescribed.prescription_count', 'spine.is_in_data') }} as prescription_count,
    {{ money(if_observed('prescribed.price', 'spine.is_in_data and period.has_prices')) }}
        as prescription_cost,
    {{ money(if_observed('prescribed.copay', 'spine.is_in_data and period.has_copays')) }}
        as prescription_copay,
    prescribed.unfilled_share,
    {% for index in ['charlson_index', 'elixhauser_index', 'elixhauser_count'] %}
        {{ if_observed(
            'comorbidity.' ~ index, 'spine.is_in_data and coalesce(coded.has_icd, coding.has_icd)'
        ) }} as {{ index }},
    {% endfor %}
    next_year.label as admitted_next_year,
    case
        when spine.is_in_data or spine.year + 1 = year(period.data_start)
            then next_year.follow_up_days
    end as follow_up_days
from spine
inner join patients on spine.patient_id = patients.patient_id
inner join next_year on spine.patient_id = next_year.patient_id and spine.as_of = next_year.as_of
cross join period
cross join coding
{% for totals in ['visits', 'costs', 'prescribed', 'coded', 'comorbidity'] %}
    left join {{ totals }}
        on spine.patient_id = {{ totals }}.patient_id and spine.year = {{ totals }}.year
{% endfor %}
