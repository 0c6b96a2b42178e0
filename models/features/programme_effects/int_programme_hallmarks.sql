{{ config(materialized='ephemeral') }}

with starts as (
    select
        *,
        {{ shift_period_end('as_of', -12) }} as year_ago,
        count(*) over (partition by programme) as start_count
    from {{ ref('int_programme_starts') }}
    where left_out is null and not is_trial
),

events as (
    select * from {{ ref('int_diagnoses') }}
),

codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

diagnoses as (
    select
        events.patient_id,
        events.known_date,
        codes.system,
        codes.category
    from events
    inner join codes on events.system = codes.system and events.code = codes.code
),

usual as (
    select
        snapshots.programme,
        diagnoses.system,
        diagnoses.category
    from {{ known_at_snapshots('diagnoses', 'starts') }}
    group by snapshots.programme, diagnoses.system, diagnoses.category
    having 2 * count(distinct snapshots.patient_id) >= max(snapshots.start_count)
),

held as (
    select distinct
        usual.*,
        diagnoses.patient_id,
        diagnoses.known_date
    from diagnoses
    inner join usual on diagnoses.system = usual.system and diagnoses.category = usual.category
),

rarest as (
    select
        programme,
        system,
        category,
        row_number() over (
            partition by programme order by count(distinct patient_id), system, category
        ) as place
    from held
    group by programme, system, category
)

select
    held.programme,
    held.patient_id,
    held.known_date
from held
inner join rarest
    on
        held.programme = rarest.programme
        and held.system = rarest.system
        and held.category = rarest.category
where rarest.place = 1
