{% set snapshots = ref('int_snapshots') %}

{% set windows = {'1m': 'month_ago', '3m': 'quarter_ago', '6m': 'half_year_ago'} %}
{% set settings = {
    'outpatient': 'outpatient_visits', 'emergency': 'emergency_visits', 'inpatient': 'admissions'
} %}
{% set is_coded = 'first_icd.known_date <= snapshots.as_of and without_icd.patient_id is null' %}

with snapshots as (
    select * from {{ snapshots }}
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

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

surgeries as (
    select * from {{ ref('int_surgeries') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

conditions as (
    select * from {{ ref('int_snapshot_conditions') }}
),

weights as (
    select * from {{ ref('comorbidities') }}
),

covered as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        sum(greatest(0, {{ days_shared(
            'greatest(cover.start_date, period.data_start)', 'cover.end_date',
            add_days('snapshots.year_ago', 1), 'snapshots.as_of'
        ) }})) as days,
        bool_or(
            greatest(cover.start_date, period.data_start) <= snapshots.year_ago
            and cover.end_date > snapshots.three_years_ago
        ) as has_earlier_years
    from snapshots
    inner join
        cover
        on snapshots.patient_id = cover.patient_id and snapshots.as_of >= cover.start_date
    cross join period
    group by snapshots.patient_id, snapshots.as_of
),

-- An encounter is known from its first day, but its end and its length only once it is over.
seen as (
    select
        snapshots.*,
        encounters.start_date,
        encounters.setting,
        encounters.specialty,
        encounters.admission_type,
        encounters.start_date > snapshots.year_ago as is_this_year,
        encounters.known_date > snapshots.as_of as is_under_way,
        case when encounters.known_date <= snapshots.as_of then encounters.length_of_stay end
            as length_of_stay
    from {{ known_at_snapshots('encounters', snapshots, 'three_years_ago', known='start_date') }}
),

visits as (
    select
        patient_id,
        as_of,
        count(*) as visits_12m,
        {% for window, since in windows.items() %}
            count(*) filter (where start_date > {{ since }}) as visits_{{ window }},
        {% endfor %}
        {% for setting, name in settings.items() %}
            count(*) filter (where setting = '{{ setting }}') as {{ name }}_12m,
            count(*) filter (where setting = '{{ setting }}' and start_date > quarter_ago)
                as {{ name }}_3m,
            min(
                case
                    when setting = '{{ setting }}' then {{ days_between('start_date', 'as_of') }}
                end
            ) as days_since_{{ setting }},
        {% endfor %}
        count(*) filter (where setting = 'inpatient' and admission_type = 'unplanned')
            as unplanned_admissions_12m,
        count(*) filter (where setting = 'inpatient' and is_under_way) as stays_under_way,
        sum(length_of_stay) as hospital_days_12m,
        count(distinct month(start_date)) as active_months_12m,
        count(distinct specialty) as specialties_12m
    from seen
    where is_this_year
    group by patient_id, as_of
),

earlier_visits as (
    select
        patient_id,
        as_of,
    {% for setting, name in settings.items() %}
        count(*) filter (where setting = '{{ setting }}') as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from seen
    where not is_this_year
    group by patient_id, as_of
),

costs as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        sum(charges.amount) as cost_12m,
        sum(case when charges.known_date > snapshots.quarter_ago then charges.amount end)
            as cost_3m,
        {% for setting in settings %}
            sum(
                case
                    when
                        charges.setting = '{{ setting }}' and charges.visit_start <= snapshots.as_of
                        then charges.amount
                end
            ) as {{ setting }}_cost_12m,
        {% endfor %}
        {{ share('sum(coalesce(charges.patient_amount, 0))', 'sum(charges.amount)') }}
            as patient_share
    from {{ known_at_snapshots('charges', snapshots) }}
    group by snapshots.patient_id, snapshots.as_of
),

codes as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        min(diagnoses.known_date) > snapshots.quarter_ago as is_new,
        max(diagnoses.known_date) > snapshots.quarter_ago as is_recent
    from {{ known_at_snapshots('diagnoses', snapshots) }}
    group by
        snapshots.patient_id,
        snapshots.as_of,
        snapshots.quarter_ago,
        diagnoses.system,
        diagnoses.code
),

diagnosed as (
    select
        patient_id,
        as_of,
        count(*) as diagnoses_12m,
        count(*) filter (where is_recent) as diagnoses_3m,
        count(*) filter (where is_new) as new_diagnoses_3m
    from codes
    group by patient_id, as_of
),

operated as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        count(distinct surgeries.known_date) as surgery_days_12m
    from {{ known_at_snapshots('surgeries', snapshots) }}
    group by snapshots.patient_id, snapshots.as_of
),

prescribed as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        count(*) filter (where {{ is_fill('prescriptions.price') }}) as prescriptions_12m,
        count(distinct prescriptions.drug) as drugs_12m,
        sum(prescriptions.price) as prescription_cost_12m,
        sum(prescriptions.copay) as prescription_copay_12m,
        {{ share(
            'count(*) filter (where not prescriptions.filled)', 'count(prescriptions.filled)'
        ) }} as unfilled_share
    from {{ known_at_snapshots('prescriptions', snapshots) }}
    group by snapshots.patient_id, snapshots.as_of
),

comorbidity as (
    {{ comorbidity_scores('conditions', ['patient_id', 'as_of'], 'weights') }}
),

first_icd as (
    select min(known_date) as known_date from diagnoses
    where {{ is_icd('system') }}
),

-- Most data is all ICD, and then this is empty.
other_coded as (
    select * from diagnoses
    where patient_id in (
        select others.patient_id from diagnoses as others
        where not {{ is_icd('others.system') }}
    )
),

without_icd as (
    select
        snapshots.patient_id,
        snapshots.as_of
    from {{ known_at_snapshots('other_coded', snapshots, since='three_years_ago') }}
    group by snapshots.patient_id, snapshots.as_of
    having not bool_or({{ is_icd('other_coded.system') }})
)

select
    snapshots.patient_id,
    snapshots.as_of,
    {{ age_on('patients.birth_date', 'snapshots.as_of') }} as age,
    case patients.sex when 'female' then 1 when 'male' then 0 end as is_female,
    -- A share, so that a leap year does not stand out from the others.
    {{ share('coalesce(covered.days, 0)', days_between('snapshots.year_ago', 'snapshots.as_of')) }}
        as covered_share,
    {% for column in [
        'visits_12m', 'visits_6m', 'visits_3m', 'visits_1m', 'outpatient_visits_12m',
        'outpatient_visits_3m', 'emergency_visits_12m', 'emergency_visits_3m', 'admissions_12m',
        'admissions_3m', 'unplanned_admissions_12m', 'stays_under_way', 'hospital_days_12m',
        'active_months_12m', 'specialties_12m'
    ] %}
        cast(coalesce(visits.{{ column }}, 0) as integer) as {{ column }},
    {% endfor %}
    cast(coalesce(2 * visits.visits_6m - visits.visits_12m, 0) as integer) as visit_trend,
    {% for setting, name in settings.items() %}
        cast(visits.days_since_{{ setting }} as integer) as days_since_{{ setting }},
        cast(
            case when covered.has_earlier_years then coalesce(earlier_visits.{{ name }}, 0) end
            as integer
        ) as earlier_{{ name }},
        {{ money('coalesce(costs.' ~ setting ~ '_cost_12m, 0)') }} as {{ setting }}_cost_12m,
    {% endfor %}
    {{ money('coalesce(costs.cost_12m, 0)') }} as cost_12m,
    {{ money('coalesce(costs.cost_3m, 0)') }} as cost_3m,
    costs.patient_share,
    {% for column in ['diagnoses_12m', 'diagnoses_3m', 'new_diagnoses_3m'] %}
        cast(coalesce(diagnosed.{{ column }}, 0) as integer) as {{ column }},
    {% endfor %}
    cast(coalesce(operated.surgery_days_12m, 0) as integer) as surgery_days_12m,
    cast(coalesce(prescribed.prescriptions_12m, 0) as integer) as prescriptions_12m,
    cast(coalesce(prescribed.drugs_12m, 0) as integer) as drugs_12m,
    {{ money('coalesce(prescribed.prescription_cost_12m, 0)') }} as prescription_cost_12m,
    {{ money('coalesce(prescribed.prescription_copay_12m, 0)') }} as prescription_copay_12m,
    prescribed.unfilled_share,
    {{ if_observed('comorbidity.charlson_index', is_coded) }} as charlson_index,
    {{ if_observed('comorbidity.elixhauser_index', is_coded) }} as elixhauser_index,
    cast({{ if_observed('comorbidity.elixhauser_count', is_coded) }} as integer) as elixhauser_count
from snapshots
inner join patients on snapshots.patient_id = patients.patient_id
cross join first_icd
{% for totals in [
    'covered', 'visits', 'earlier_visits', 'costs', 'diagnosed', 'operated', 'prescribed',
    'comorbidity', 'without_icd'
] %}
    left join {{ totals }}
        on snapshots.patient_id = {{ totals }}.patient_id and snapshots.as_of = {{ totals }}.as_of
{% endfor %}
