with programme as (
    select * from {{ ref('score_programme') }}
),

ranked as (
    select * from {{ ref('score_programme_patients') }}
),

risks as (
    select * from {{ ref('int_risk_scores') }}
),

enrolments as (
    {{ kept(ref('stg_enrolments')) }}
),

period as (
    select * from {{ ref('int_period') }}
),

settings as (
    select
        holdout_share,
        holdout_seed,
        coalesce({{ as_name('programme_name') }}, 'programme') as programme
    from {{ ref('input_settings') }}
),

to_enrol as (
    select ranked.patient_id
    from ranked
    inner join programme on ranked.priority <= programme.enrolled
),

chosen as (
    select patient_id from to_enrol
    union distinct
    select patient_id from risks
    where is_listed and not is_at_discharge and not exists (select 1 from to_enrol)
),

-- A recorded arm stands for its 12 months, whatever becomes of the scores or the settings.
running as (
    select
        enrolments.patient_id,
        enrolments.start_date,
        enrolments.programme,
        enrolments.arm,
        row_number() over (
            partition by enrolments.patient_id order by enrolments.start_date, enrolments.arm
        ) as place
    from enrolments
    inner join settings on enrolments.programme = settings.programme
    inner join period on {{ add_months('enrolments.start_date', 12) }} > period.data_end
    where enrolments.arm is not null
),

recorded as (
    select * from running
    where place = 1
),

-- The name is in the draw, so that two trials do not hold out the same people.
keyed as (
    select
        chosen.patient_id,
        settings.*,
        concat_ws('|', settings.holdout_seed, settings.programme, chosen.patient_id) as draw_key
    from chosen
    inner join settings on settings.holdout_share > 0
    anti join recorded on chosen.patient_id = recorded.patient_id
)

select patient_id, start_date, programme, arm from recorded
union all
select
    keyed.patient_id,
    {{ add_days('period.data_end', 1) }},
    keyed.programme,
    if({{ random_fraction('keyed.draw_key') }} < keyed.holdout_share, 'held_out', 'offered')
from keyed
cross join period
