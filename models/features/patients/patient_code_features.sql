{% set snapshots = ref('int_snapshots') %}

with diagnoses as (
    select distinct
        events.patient_id,
        events.known_date,
        case when events.setting = 'inpatient' then events.encounter_id end as stay_id,
        codes.system || ':' || codes.category as category,
        codes.system || ':' || codes.chapter as chapter
    from {{ ref('int_diagnoses') }} as events
    inner join {{ ref('int_diagnosis_codes') }} as codes
        on events.system = codes.system and events.code = codes.code
),

conditions as (
    select * from {{ ref('int_snapshot_conditions') }}
),

surgeries as (
    select * from {{ ref('int_surgeries') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

measurements as (
    select * from {{ ref('int_measurements') }}
),

attributes as (
    select * from {{ ref('int_attributes') }}
),

cut_offs as (
    select * from {{ snapshots }}
),

categories as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        diagnoses.category,
        diagnoses.chapter,
        count(distinct diagnoses.known_date) as days,
        {{ days_between('max(diagnoses.known_date)', 'snapshots.as_of') }} as days_since
    from {{ known_at_snapshots('diagnoses', snapshots) }}
    group by snapshots.patient_id, snapshots.as_of, diagnoses.category, diagnoses.chapter
),

-- The stay that ends on the day, which is what a readmission follows.
discharges as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        encounters.visit_id,
        encounters.length_of_stay,
        encounters.admission_type,
        encounters.discharge_status
    from {{ known_at_snapshots('encounters', snapshots, since='month_ago') }}
    where encounters.setting = 'inpatient' and encounters.end_date = snapshots.as_of
),

discharge_diagnoses as (
    select distinct
        discharges.patient_id,
        discharges.as_of,
        diagnoses.category,
        diagnoses.chapter
    from {{ known_at_snapshots('diagnoses', snapshots) }}
    inner join discharges
        on diagnoses.stay_id = discharges.visit_id and snapshots.as_of = discharges.as_of
),

results as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        measurements.value,
        {{ measurement_name('measurements') }} as name,
        row_number() over newest_first as recency,
        lead(measurements.value) over newest_first as previous_value
    from {{ known_at_snapshots('measurements', snapshots, since='three_years_ago') }}
    window newest_first as (
        partition by snapshots.patient_id, snapshots.as_of, measurements.name, measurements.unit
        order by measurements.booked_date desc, measurements.known_date desc
    )
),

-- A patient's own attributes have no date and hold at every cut-off.
described as (
    select
        snapshots.as_of,
        attributes.*
    from {{ known_at_snapshots('attributes', snapshots) }}
    union all
    select
        cut_offs.as_of,
        attributes.*
    from attributes
    inner join cut_offs on attributes.patient_id = cut_offs.patient_id
    where attributes.known_date is null
),

features as (
    select patient_id, as_of, 'diagnosis' as family, category as name, days as value
    from categories

    union all
    select patient_id, as_of, 'diagnosis_days_since', category, days_since
    from categories

    union all
    select patient_id, as_of, 'diagnosis_chapter', chapter, count(*)
    from categories
    where chapter is not null
    group by patient_id, as_of, chapter

    union all
    select patient_id, as_of, 'stay_diagnosis', category, 1
    from discharge_diagnoses

    union all
    select distinct patient_id, as_of, 'stay_diagnosis_chapter', chapter, 1
    from discharge_diagnoses
    where chapter is not null

    union all
    select patient_id, as_of, 'stay_days', 'length of stay', max(length_of_stay)
    from discharges
    group by patient_id, as_of

    {% for column in ['admission_type', 'discharge_status'] %}
        union all
        select distinct patient_id, as_of, 'stay_{{ column }}', {{ column }}, 1
        from discharges
        where {{ column }} is not null
    {% endfor %}

    union all
    select patient_id, as_of, 'comorbidity', scale || ':' || condition, 1
    from conditions

    union all
    select
        snapshots.patient_id, snapshots.as_of, 'surgery', surgeries.system || ':' || surgeries.code,
        count(distinct surgeries.known_date)
    from {{ known_at_snapshots('surgeries', snapshots) }}
    group by snapshots.patient_id, snapshots.as_of, surgeries.system, surgeries.code

    {% for level in ['drug', 'drug_group'] %}
        union all
        select
            snapshots.patient_id,
            snapshots.as_of,
            '{{ level }}',
            prescriptions.{{ level }},
            count(*)
        from {{ known_at_snapshots('prescriptions', snapshots) }}
        where prescriptions.{{ level }} is not null
        group by snapshots.patient_id, snapshots.as_of, prescriptions.{{ level }}
    {% endfor %}

    union all
    select snapshots.patient_id, snapshots.as_of, 'specialty', encounters.specialty, count(*)
    from {{ known_at_snapshots('encounters', snapshots, known='start_date') }}
    where encounters.specialty is not null
    group by snapshots.patient_id, snapshots.as_of, encounters.specialty

    union all
    select
        snapshots.patient_id, snapshots.as_of, 'cost_category', charges.category,
        cast(sum(charges.amount) as double)
    from {{ known_at_snapshots('charges', snapshots) }}
    group by snapshots.patient_id, snapshots.as_of, charges.category

    union all
    select patient_id, as_of, 'measurement', name, value
    from results
    where recency = 1

    union all
    select patient_id, as_of, 'measurement_change', name, value - previous_value
    from results
    where recency = 1 and previous_value is not null

    union all
    select patient_id, as_of, 'attribute_number', name, median(number_value)
    from described
    where number_value is not null
    group by patient_id, as_of, name

    union all
    select patient_id, as_of, 'attribute', name || ' = ' || text_value, count(*)
    from described
    where number_value is null
    group by patient_id, as_of, name || ' = ' || text_value
)

select
    patient_id,
    as_of,
    family,
    name,
    cast(value as double) as value
from features
