with enrolments as (
    {{ kept(ref('stg_enrolments')) }}
),

visits as (
    select
        patient_id,
        start_date,
        case when setting in ('inpatient', 'emergency') then known_date else start_date end
            as last_day
    from {{ ref('int_encounters') }}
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

settings as (
    select * from {{ ref('input_settings') }}
),

-- A visit or a stay on the day of enrolment is its cause and not its result, so the follow-up
-- then starts once that visit is over. In a trial the cause is the draw.
dated as (
    select
        enrolments.programme
        || case when enrolments.arm is null then '' else ' (trial)' end as programme,
        enrolments.programme as given_name,
        enrolments.patient_id,
        enrolments.start_date,
        enrolments.arm is not null as is_trial,
        coalesce(enrolments.arm, '') <> 'held_out' as is_enrolled,
        coalesce(max(visits.last_day), {{ add_days('enrolments.start_date', -1) }})
            as as_of
    from enrolments
    inner join settings on settings.measures_programmes
    left join visits
        on
            enrolments.arm is null
            and enrolments.patient_id = visits.patient_id
            and enrolments.start_date between visits.start_date and visits.last_day
    group by enrolments.programme, enrolments.arm, enrolments.patient_id, enrolments.start_date
),

numbered as (
    select
        *,
        row_number() over (partition by programme, patient_id order by start_date, is_enrolled) = 1
            as is_first
    from dated
)

select
    numbered.*,
    {{ month_of('numbered.as_of') }} as month_start,
    case
        when not numbered.is_first then 'enrolled before'
        {{ when_not_followed('numbered.as_of', 'patients', 'cover', 'period') }}
    end as left_out
from numbered
inner join patients on numbered.patient_id = patients.patient_id
cross join period
left join cover
    on
        numbered.patient_id = cover.patient_id
        and numbered.as_of between cover.start_date and cover.end_date
