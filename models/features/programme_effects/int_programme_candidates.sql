{{ config(materialized='ephemeral') }}

{% set most_for_each_start = 300 %}

with starts as (
    select * from {{ ref('int_programme_starts') }}
),

hospital_visits as (
    select * from {{ ref('int_encounters') }}
    where setting in ('inpatient', 'emergency')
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

-- An offer in the programme's trial counts as a start.
first_starts as (
    select
        given_name as programme,
        patient_id,
        min(start_date) as start_date
    from starts
    where is_enrolled
    group by given_name, patient_id
),

-- A smaller one gets no estimate, so nobody is drawn for it.
large_enough as (
    select programme from starts
    where left_out is null and not is_trial
    group by programme
    having count(*) >= 100
),

matched_starts as (
    select
        starts.programme,
        starts.month_start,
        starts.as_of,
        min({{ days_between('hospital_visits.known_date', 'starts.as_of') }}) as days_out,
        row_number() over (
            partition by starts.programme, starts.month_start
            order by starts.as_of, starts.patient_id
        ) - 1 as place
    from starts
    inner join large_enough on starts.programme = large_enough.programme
    left join hospital_visits
        on
            starts.patient_id = hospital_visits.patient_id
            and {{ days_between('hospital_visits.known_date', 'starts.as_of') }} between 0 and 7
    where starts.left_out is null
    group by starts.programme, starts.month_start, starts.as_of, starts.patient_id
),

months as (
    select
        programme,
        month_start,
        count(*) as start_count,
        -- Steps of the golden ratio give each month other people, and other days.
        (year(month_start) * 12 + month(month_start)) * cast(0.618034 as double) as turn
    from matched_starts
    group by programme, month_start
),

people as (
    select
        patient_id,
        {{ random_fraction('patient_id') }} as draw,
        count(*) over () as people_count
    from patients
    where exists (select 1 from months)
),

-- Each person takes the index date of one of the month's enrollees.
dealt as (
    select
        months.programme,
        months.month_start,
        people.patient_id,
        floor((people.draw * 4096 + months.turn) % 1 * months.start_count) as place
    from months
    cross join people
    where
        (people.draw + months.turn) % 1 * people.people_count
        < {{ most_for_each_start }} * months.start_count
),

days as (
    select
        dealt.programme,
        dealt.month_start,
        dealt.patient_id,
        matched_starts.as_of,
        true as is_same_day
    from dealt
    inner join matched_starts
        on
            dealt.programme = matched_starts.programme
            and dealt.month_start = matched_starts.month_start
            and dealt.place = matched_starts.place
    union all
    -- Few are just out of hospital on any one day, so the rest of the month's are taken too.
    select
        delays.programme,
        delays.month_start,
        hospital_visits.patient_id,
        {{ add_days('hospital_visits.known_date', 'delays.days_out') }} as as_of,
        false as is_same_day
    from (
        select distinct programme, month_start, days_out from matched_starts
    ) as delays
    inner join hospital_visits
        on
            delays.days_out is not null
            and delays.month_start = {{ month_of('hospital_visits.known_date') }}
),

judged as (
    select
        days.*,
        case
            when first_starts.start_date <= {{ add_days('days.as_of', 1) }} then 'enrolled'
            {{ when_not_followed('days.as_of', 'patients', 'cover', 'period') }}
        end as left_out
    from days
    inner join patients on days.patient_id = patients.patient_id
    inner join cover
        on
            days.patient_id = cover.patient_id
            and days.as_of between cover.start_date and cover.end_date
    cross join period
    left join first_starts
        on days.programme = first_starts.programme and days.patient_id = first_starts.patient_id
)

select
    programme,
    patient_id,
    as_of,
    min(month_start) as month_start,
    bool_or(is_same_day) as is_same_day
from judged
where left_out is null
group by programme, patient_id, as_of
