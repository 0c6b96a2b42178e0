-- AHRQ's Prevention Quality Indicators, by the logic of its software, v2024.
{% set indicators = {
    '01': 'Diabetes, short-term complications', '03': 'Diabetes, long-term complications',
    '05': 'COPD or asthma from age 40', '07': 'Hypertension', '08': 'Heart failure',
    '11': 'Community-acquired pneumonia', '12': 'Urinary tract infection',
    '14': 'Uncontrolled diabetes', '15': 'Asthma under age 40', '16': 'Amputation with diabetes',
} %}

with coded_stays as (
    select * from {{ ref('int_coded_stays') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

institutions as (
    select * from {{ ref('int_encounters') }}
    where {{ is_other_institution('service_category') }}
),

transfers_in as (
    select distinct coded_stays.visit_id
    from coded_stays
    inner join institutions
        on
            coded_stays.patient_id = institutions.patient_id
            and coded_stays.start_date > institutions.start_date
            and coded_stays.start_date <= institutions.end_date
),

stays as (
    select
        coded_stays.*,
        transfers_in.visit_id is not null as is_transfer,
        {{ age_on('patients.birth_date', 'coded_stays.start_date') }} as age,
        {{ is_mostly_judged(
            'true', 'coded_stays.has_main_diagnosis', 'year(coded_stays.start_date)'
        ) }} as is_year_judged
    from coded_stays
    inner join patients on coded_stays.patient_id = patients.patient_id
    left join transfers_in on coded_stays.visit_id = transfers_in.visit_id
),

matched as (
    select
        stays.*,
        stays.is_year_judged and stays.has_main_diagnosis and stays.age is not null as is_judged,
        stays.age >= 18 and not stays.is_transfer as is_at_risk,
        case
            when {{ has_main('pqi_01') }} then '01'
            when {{ has_main('pqi_03') }} then '03'
            when {{ has_main('pqi_14') }} then '14'
            when {{ has_main('asthma') }} or {{ has_main('copd') }}
                then case
                    when {{ has_code('respiratory_anomaly') }} then null
                    when stays.age >= 40 then '05'
                    when {{ has_main('asthma') }} then '15'
                end
            when
                {{ has_main('pqi_07') }}
                and not {{ has_code('cardiac_procedure') }}
                and not ({{ has_code('kidney_disease') }} and {{ has_code('dialysis_access') }})
                then '07'
            when {{ has_main('pqi_08') }} and not {{ has_code('cardiac_procedure') }} then '08'
            when {{ has_code('immunocompromised') }} then null
            when {{ has_main('pqi_11') }} and not {{ has_code('sickle_cell') }} then '11'
            when {{ has_main('pqi_12') }} and not {{ has_code('urinary_disorder') }} then '12'
        end as by_diagnosis,
        {{ has_code('amputation') }}
        and {{ has_code('diabetes') }}
        and not {{ has_code('traumatic_amputation') }}
        and not {{ has_main('obstetric') }} as is_amputation
    from stays
),

flagged as (
    select
        *,
        case
            when is_judged and is_at_risk
                then coalesce(by_diagnosis, case when is_amputation then '16' end)
        end as pqi
    from matched
)

select
    visit_id,
    patient_id,
    start_date,
    case when is_judged then pqi is not null end as is_avoidable,
    pqi,
    case pqi
        {% for number, name in indicators.items() %}
            when '{{ number }}' then '{{ name }}'
        {% endfor %}
    end as indicator,
    case when is_judged then is_at_risk and is_amputation end as is_diabetic_amputation
from flagged
