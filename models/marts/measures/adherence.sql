-- The Pharmacy Quality Alliance's proportion of days covered (PDC).
{% set key = 'patient_id, year, drug_class' %}

with fills as (
    select * from {{ ref('int_measured_fills') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

period as (
    select * from {{ ref('int_period') }}
),

kidney_failure as (
    select * from {{ code_table('measure_codes') }}
    where value_set = 'kidney_failure'
),

-- With no coverage table, someone who has left would seem to have stopped their treatment.
last_seen as (
    select
        records.patient_id,
        max(records.seen_on) as last_day
    from (
        select patient_id, start_date as seen_on from encounters
        union all
        select patient_id, booked_date as seen_on from prescriptions
    ) as records
    inner join period on not period.has_coverage
    group by records.patient_id
),

-- Treatment is watched from the year's first fill until the year, the cover or the data ends.
covered as (
    select
        fills.*,
        least(
            min(cover.end_date) over (partition by fills.patient_id, fills.year, fills.drug_class),
            make_date(fills.year, 12, 31),
            last_seen.last_day
        ) as end_date
    from fills
    inner join cover
        on
            fills.patient_id = cover.patient_id
            and fills.fill_date between cover.start_date and cover.end_date
    left join last_seen on fills.patient_id = last_seen.patient_id
    where fills.drug_class in ('statins', 'ras_antagonists', 'diabetes_drugs')
),

periods as (
    select
        {{ key }},
        end_date,
        min(fill_date) as first_fill_date,
        max(fill_date) as last_fill_date,
        count(distinct fill_date) as fill_days,
        bool_or(days_supply is null) as lacks_supply,
        {{ days_between('min(fill_date)', 'end_date') }} + 1 as days_in_period
    from covered
    where fill_date <= end_date
    group by {{ key }}, end_date
),

-- Days count from 1 January.
daily as (
    select
        {{ key }},
        ingredient,
        dayofyear(fill_date) as fill_day,
        dayofyear(end_date) + 1 as stop_day,
        sum(days_supply) as supply
    from covered
    where fill_date <= end_date and days_supply is not null
    group by {{ key }}, ingredient, fill_date, end_date
),

totalled as (
    select
        *,
        sum(supply) over (partition by {{ key }}, ingredient order by fill_day) as supplied
    from daily
),

-- An early refill starts when the same ingredient runs out. That is the latest, over this fill and
-- the earlier ones, of its day plus all that was supplied from it on.
shifted as (
    select
        *,
        supplied + max(fill_day - supplied + supply) over (
            partition by {{ key }}, ingredient order by fill_day
        ) as out_day
    from totalled
),

-- A day with two ingredients in hand counts once.
new_days as (
    select
        {{ key }},
        least(out_day, stop_day) - greatest(
            out_day - supply,
            max(out_day) over (
                partition by {{ key }} order by out_day - supply, ingredient
                rows between unbounded preceding and 1 preceding
            )
        ) as days
    from shifted
),

days_covered as (
    select
        {{ key }},
        sum(greatest(days, 0)) as days_covered
    from new_days
    group by {{ key }}
),

findings as (
    select patient_id, year, drug_class as finding from fills
    where drug_class in ('insulin', 'sacubitril', 'unknown')
    union all
    select diagnoses.patient_id, year(diagnoses.booked_date) as year, 'kidney_failure' as finding
    from diagnoses
    inner join kidney_failure
        on diagnoses.system = kidney_failure.system and diagnoses.code = kidney_failure.code
    union all
    select patient_id, year(start_date) as year, 'hospice' as finding from encounters
    where service_category = 'hospice'
),

found as (
    select
        patient_id,
        {% for finding in ['insulin', 'sacubitril', 'unknown', 'kidney_failure', 'hospice'] %}
            bool_or(finding = '{{ finding }}') as has_{{ finding }},
        {% endfor %}
        year
    from findings
    group by patient_id, year
),

judged as (
    select
        periods.*,
        days_covered.days_covered,
        case
            when periods.lacks_supply then 'no days supply'
            when {{ age_on('patients.birth_date', 'periods.end_date') }} < 18 then 'under 18'
            when found.has_hospice then 'hospice'
            when found.has_kidney_failure then 'end-stage kidney disease'
            when found.has_insulin and periods.drug_class = 'diabetes_drugs' then 'insulin'
            when found.has_sacubitril and periods.drug_class = 'ras_antagonists' then 'sacubitril'
            -- It may have been a refill under a newer NDC.
            when found.has_unknown then 'unknown drug'
            when periods.fill_days < 2 then 'one fill'
            when periods.days_in_period < 91 then 'under 91 days'
        end as exclusion
    from periods
    inner join patients on periods.patient_id = patients.patient_id
    left join found on periods.patient_id = found.patient_id and periods.year = found.year
    left join days_covered
        on
            periods.patient_id = days_covered.patient_id
            and periods.year = days_covered.year
            and periods.drug_class = days_covered.drug_class
)

select
    patient_id,
    cast(year as integer) as year,
    drug_class,
    first_fill_date,
    last_fill_date,
    end_date,
    cast(fill_days as integer) as fills,
    cast(days_in_period as integer) as days_in_period,
    cast(case when exclusion is null then days_covered end as integer) as days_covered,
    case when exclusion is null then {{ share('days_covered', 'days_in_period') }} end as pdc,
    case when exclusion is null then 5 * days_covered >= 4 * days_in_period end as is_adherent,
    exclusion
from judged
