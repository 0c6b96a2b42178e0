-- CMS's hospital-wide 30-day readmission measure, with its planned readmission algorithm (2023).
with stays as (
    select * from {{ ref('int_coded_stays') }}
),

discharges as (
    select * from {{ ref('int_index_stays') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

period as (
    select * from {{ ref('int_period') }}
),

classified as (
    select
        stays.visit_id,
        stays.patient_id,
        stays.start_date,
        stays.end_date,
        stays.known_date,
        {{ is_other_institution('stays.service_category') }} as is_elsewhere,
        case
            when
                {{ has_main('always_planned_diagnosis') }}
                or {{ has_code('always_planned_procedure') }}
                or {{ has_code('delivery') }}
                or stays.admission_type = 'birth'
                then true
            when {{ has_main('acute_diagnosis') }} then false
            when stays.has_main_diagnosis and {{ has_code('potentially_planned_procedure') }}
                then true
            when stays.would_show_procedures then false
            else stays.admission_type = 'planned'
        end as is_planned,
        case
            when {{ is_other_institution('stays.service_category') }} then 'not acute care'
            when stays.end_date is null or stays.end_date > period.as_of then 'not discharged'
            when stays.discharge_status = 'died' or patients.death_date <= stays.end_date
                then 'died in hospital'
            when stays.discharge_status = 'left' then 'left against advice'
            when discharges.visit_id is null then 'transferred'
            when {{ age_on('patients.birth_date', 'stays.start_date') }} < 18 then 'under 18'
            when stays.admission_type = 'birth' or {{ has_code('delivery') }} then 'childbirth'
            when {{ has_main('psychiatric_diagnosis') }} then 'psychiatric care'
            when {{ has_main('rehabilitation_diagnosis') }} then 'rehabilitation'
            when {{ has_main('cancer_diagnosis') }} and not {{ has_code('surgery') }}
                then 'medical treatment of cancer'
            -- Never by whether a return was seen, which would raise the rate.
            when
                stays.end_date < period.data_start
                or {{ add_days('stays.end_date', 30) }} > period.as_of
                then '30 days not in the data'
            when cover.patient_id is null then '30 days not covered'
        end as exclusion
    from stays
    cross join period
    inner join patients on stays.patient_id = patients.patient_id
    left join discharges on stays.visit_id = discharges.visit_id
    left join cover
        on
            stays.patient_id = cover.patient_id
            and stays.end_date >= cover.start_date
            and least({{ add_days('stays.end_date', 30) }}, patients.death_date) <= cover.end_date
),

-- Only the first return counts: what follows a planned one may be that stay's doing.
sequenced as (
    select
        *,
        lead(visit_id) over in_turn as next_visit_id,
        lead(is_planned) over in_turn as is_next_planned,
        {{ days_between('end_date', 'lead(start_date) over in_turn') }} as days_to_next
    from classified
    window in_turn as (
        partition by patient_id, is_elsewhere order by start_date, known_date, visit_id
    )
),

judged as (
    select
        *,
        case
            when
                exclusion is null
                -- Where no one ever returns, each stay was given a patient id of its own.
                and (count(next_visit_id) over () > 0 or count(*) over () < 200)
                and {{ is_mostly_judged(
                    'exclusion is null and days_to_next <= 30', 'is_next_planned is not null',
                    'year(end_date)'
                ) }}
                then coalesce(days_to_next <= 30, false) and not coalesce(is_next_planned, false)
        end as is_readmitted
    from sequenced
)

select
    visit_id,
    patient_id,
    start_date,
    end_date,
    exclusion is null as is_index,
    exclusion,
    is_planned,
    is_readmitted,
    case when is_readmitted then next_visit_id end as readmission_visit_id,
    cast(case when is_readmitted then days_to_next end as integer) as days_to_readmission
from judged
