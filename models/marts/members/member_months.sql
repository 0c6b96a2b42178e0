{% set counts = {
    'admissions': "is_covered and setting = 'inpatient'",
    'emergency_visits': "is_covered and setting = 'emergency'",
    'uncovered_admissions': "not is_covered and setting = 'inpatient'",
} %}
{% set costs = {
    'total_cost': "setting <> 'pharmacy'",
    'inpatient_cost': "is_covered and setting = 'inpatient'",
    'emergency_cost': "is_covered and setting = 'emergency'",
    'outpatient_cost': "is_covered and setting = 'outpatient'",
    'other_cost': "is_covered and setting = 'other'",
    'uncovered_cost': "not is_covered and setting <> 'pharmacy'",
    'prescription_cost': "setting = 'pharmacy'",
    'uncovered_prescription_cost': "not is_covered and setting = 'pharmacy'",
} %}
{% set recorded = {
    'prescription_cost': 'period.has_prices', 'uncovered_prescription_cost': 'period.has_prices',
} %}

with cover as (
    select * from {{ ref('int_cover_spans') }}
),

months as (
    select * from {{ ref('int_months') }}
),

services as (
    select * from {{ ref('member_services') }}
),

dimensions as (
    select * from {{ ref('member_dimensions') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

covered as (
    select
        cover.patient_id,
        months.month_start,
        sum({{ days_shared(
            'cover.start_date', 'cover.end_date', 'months.first_day', 'months.last_day'
        ) }}) as covered_days
    from cover
    inner join months on cover.start_date <= months.last_day and cover.end_date >= months.first_day
    group by cover.patient_id, months.month_start
),

used as (
    select
        patient_id,
        {% for column, test in counts.items() %}
            sum(case when {{ test }} and service_category <> 'no visit' then units end)
                as {{ column }},
        {% endfor %}
        {% for column, test in costs.items() %}
            {{ money('sum(case when ' ~ test ~ ' then cost end)') }} as {{ column }},
        {% endfor %}
        month_start
    from services
    group by patient_id, month_start
),

either as (
    select
        coalesce(covered.patient_id, used.patient_id) as patient_id,
        coalesce(covered.month_start, used.month_start) as month_start,
        {% for column in counts.keys() | list + costs.keys() | list %}
            used.{{ column }},
        {% endfor %}
        cast(coalesce(covered.covered_days, 0) as integer) as covered_days
    from covered
    full join used
        on covered.patient_id = used.patient_id and covered.month_start = used.month_start
)

select
    either.patient_id,
    either.month_start,
    payers.value as payer,
    plans.value as plan,
    {{ age_band('patients.birth_date', 'either.month_start') }} as age_band,
    coalesce(patients.sex, 'unknown') as sex,
    either.covered_days,
    {{ share('either.covered_days', 'day(last_day(either.month_start))') }} as member_months,
    {% for column in costs %}
        {{ money_if(recorded.get(column, 'period.has_charges'), 'either.' ~ column) }}
            as {{ column }},
    {% endfor %}
    cast(coalesce(either.admissions, 0) as integer) as admissions,
    cast(coalesce(either.emergency_visits, 0) as integer) as emergency_visits,
    cast(coalesce(either.uncovered_admissions, 0) as integer) as uncovered_admissions
from either
inner join patients on either.patient_id = patients.patient_id
cross join period
{% for name in ['payer', 'plan'] %}
    left join dimensions as {{ name }}s
        on
            {{ name }}s.dimension = '{{ name }}'
            and either.patient_id = {{ name }}s.patient_id
            and either.month_start between {{ name }}s.start_date and {{ name }}s.end_date
{% endfor %}
