with events as (
    select * from {{ ref('int_diagnoses') }}
),

period as (
    select * from {{ ref('int_period') }}
),

diagnoses as (
    select
        events.patient_id,
        events.booked_date,
        events.visit_start,
        events.rank,
        {{ published_visit_id('events') }} as visit_id,
        {{ diagnosis_key('events') }} as diagnosis_key
    from events
    cross join period
),

-- Each part of a merged stay has a first diagnosis. Only one may be main, or costs would double.
firsts as (
    select
        visit_id,
        diagnosis_key,
        row_number() over (partition by visit_id order by visit_start, diagnosis_key) as place
    from diagnoses
    where rank = 1 and visit_id is not null
),

once_each as (
    select
        patient_id,
        visit_id,
        diagnosis_key,
        min(booked_date) as date
    from diagnoses
    group by patient_id, visit_id, diagnosis_key, case when visit_id is null then booked_date end
)

select
    once_each.patient_id,
    once_each.date,
    once_each.visit_id,
    once_each.diagnosis_key,
    firsts.visit_id is not null as is_main
from once_each
left join firsts
    on
        once_each.visit_id = firsts.visit_id
        and once_each.diagnosis_key = firsts.diagnosis_key
        and firsts.place = 1
