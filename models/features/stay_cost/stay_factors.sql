-- Nothing here may come from charges, or from the prices of prescriptions: it explains the bill.
with stays as (
    select
        *,
        row_number() over (partition by patient_id order by start_date, visit_id) - 1
            as earlier_stays
    from {{ ref('stays') }}
),

encounters as (
    select * from {{ ref('encounters') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

-- What arose in the hospital's care is not case mix: there it would excuse the hospital's cost.
diagnoses as (
    select
        *,
        case when is_complication or arose_in_stay then 'stay' else 'diagnosis' end as factor_group,
        case
            when is_main then 'disease'
            when is_complication then 'complications'
            when arose_in_stay then 'diagnoses after admission'
            else 'other diagnoses'
        end as factor
    from {{ ref('int_stay_diagnoses') }}
),

surgeries as (
    select * from {{ ref('int_surgeries') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

measurements as (
    select * from {{ ref('int_measurements') }}
),

attributes as (
    select * from {{ ref('int_attributes') }}
),

links as (
    select * from {{ ref('int_visit_encounters') }}
    where setting = 'inpatient'
),

chosen_groups as (
    select * from {{ ref('input_cost_lists') }}
    where role = 'factor_group'
),

described as (
    select
        encounters.*,
        stays.disease,
        stays.main_diagnosis,
        patients.sex,
        stays.earlier_stays,
        coalesce(encounters.end_date, encounters.start_date) as last_day
    from stays
    inner join encounters on stays.visit_id = encounters.visit_id
    inner join patients on stays.patient_id = patients.patient_id
    where stays.total_cost > 0
),

-- The patient's last result of each kind up to the day of admission, within a year.
results as (
    select
        described.visit_id,
        measurements.name,
        measurements.unit,
        measurements.value,
        rank() over (
            partition by described.visit_id, measurements.name, measurements.unit
            order by measurements.known_date desc
        ) as recency
    from described
    inner join measurements
        on
            described.patient_id = measurements.patient_id
            and measurements.known_date
            between {{ add_days('described.start_date', -365) }} and described.start_date
),

personal_attributes as (
    select
        described.visit_id,
        described.facility_id,
        attributes.source_table,
        attributes.name,
        attributes.text_value,
        attributes.number_value,
        rank() over (
            partition by described.visit_id, attributes.name order by attributes.known_date desc
        ) as recency
    from described
    inner join attributes on described.patient_id = attributes.patient_id
    where
        attributes.source_table = 'patients'
        or (attributes.source_table = 'coverage' and attributes.known_date <= described.start_date)
),

stay_attributes as (
    select visit_id, facility_id, source_table, name, text_value, number_value
    from personal_attributes
    where recency = 1
    union all
    select
        described.visit_id, described.facility_id, attributes.source_table, attributes.name,
        attributes.text_value, attributes.number_value
    from attributes
    inner join links on attributes.visit_id = links.visit_id
    inner join described on links.encounter_id = described.visit_id
    where attributes.source_table in ('visits', 'diagnoses', 'surgeries')
),

value_counts as (
    select
        name,
        facility_id,
        count(*) as row_count,
        sum(count(*)) over (partition by name, text_value) as value_count
    from stay_attributes
    where source_table = 'visits' and facility_id is not null
    group by name, facility_id, text_value
),

attributes_by_facility as (
    select
        name,
        sum(row_count) as row_count,
        max(row_count) as commonest_here,
        max(value_count) as commonest_anywhere
    from value_counts
    group by name, facility_id
    having sum(row_count) >= 10
),

-- A visit's attribute describes the hospital, as a region does, if knowing the hospital cuts wrong
-- guesses of it to a fifth. In the case mix it would excuse a dear hospital's prices.
hospital_attributes as (
    select name
    from attributes_by_facility
    group by name
    having
        sum(row_count) - sum(commonest_here) < 0.2 * (sum(row_count) - max(commonest_anywhere))
),

grouped_attributes as (
    select
        stay_attributes.*,
        case
            when chosen_groups.name is not null then chosen_groups.name
            when hospital_attributes.name is not null then 'hospital'
            when stay_attributes.source_table in ('patients', 'coverage') then 'patient'
            when stay_attributes.source_table = 'surgeries' then 'surgery'
            else 'diagnosis'
        end as factor_group
    from stay_attributes
    left join chosen_groups on stay_attributes.name = chosen_groups.code
    left join hospital_attributes on stay_attributes.name = hospital_attributes.name
),

numbers as (
    select visit_id, 'patient' as factor_group, 'age' as factor, cast(age as double) as value
    from described
    {% for group, factor, value in [
        ('patient', 'earlier stays', 'earlier_stays'),
        ('surgery', 'surgery', 'surgery_count'),
        ('stay', 'length of stay', 'length_of_stay'),
        ('stay', 'transfers', 'merged_visit_count - 1'),
        ('time', 'date', "1970 + " ~ days_between("date '1970-01-01'", 'start_date') ~ " / 365.25e0"),
    ] %}
        union all
        select visit_id, '{{ group }}', '{{ factor }}', {{ value }} from described
    {% endfor %}
    {% for group, factor in [('stay', 'complications'), ('diagnosis', 'other diagnoses')] %}
        union all
        select described.visit_id, '{{ group }}', '{{ factor }}', count(diagnoses.code)
        from described
        left join diagnoses
            on described.visit_id = diagnoses.visit_id and diagnoses.factor = '{{ factor }}'
        group by described.visit_id
    {% endfor %}
    union all
    select
        visit_id, 'patient',
        'measurement: ' || name || case when unit = '' then '' else ' [' || unit || ']' end, value
    from results
    where recency = 1
    union all
    select visit_id, factor_group, name, number_value from grouped_attributes
),

levels as (
    select visit_id, 'patient' as factor_group, 'sex' as factor, sex as level
    from described
    {% for group, factor, level in [
        ('patient', 'recent care', 'visit_type'),
        ('diagnosis', 'disease', 'disease'),
        ('diagnosis', 'disease', 'main_diagnosis'),
        ('diagnosis', 'admission type', 'admission_type'),
        ('hospital', 'hospital', 'facility_id'),
        ('hospital', 'specialty', 'specialty'),
        ('hospital', 'clinician', 'provider_id'),
        ('stay', 'discharge status', 'discharge_status'),
        ('time', 'season', 'season'),
    ] %}
        union all
        select visit_id, '{{ group }}', '{{ factor }}', {{ level }} from described
    {% endfor %}
    {% for level in ['category', 'chapter'] %}
        union all
        select
            diagnoses.visit_id, diagnoses.factor_group, diagnoses.factor,
            diagnoses.system || ':' || diagnoses.{{ level }}
        from diagnoses
        inner join described on diagnoses.visit_id = described.visit_id
        {% if level == 'chapter' %}where diagnoses.is_main{% endif %}
    {% endfor %}
    union all
    select described.visit_id, 'surgery', 'surgery', surgeries.system || ':' || surgeries.code
    from surgeries
    inner join described on surgeries.encounter_id = described.visit_id
    union all
    select
        described.visit_id, 'stay', 'prescriptions',
        coalesce(prescriptions.drug_group, prescriptions.drug)
    from prescriptions
    inner join described on prescriptions.encounter_id = described.visit_id
    where prescriptions.known_date <= described.last_day
    union all
    select visit_id, factor_group, name, text_value from grouped_attributes
    where number_value is null
)

select
    visit_id,
    factor_group,
    factor,
    '' as level,
    max(value) as value
from numbers
where value is not null and factor_group <> 'none'
group by visit_id, factor_group, factor
union all
select distinct
    visit_id,
    factor_group,
    factor,
    level,
    cast(1 as double) as value
from levels
where level <> '' and factor_group <> 'none'
