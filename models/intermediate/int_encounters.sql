{% set described_by = [
    'specialty', 'provider_id', 'facility_id', 'admission_type', 'service_category'
] %}

with visits as (
    select * from {{ ref('stg_visits') }}
    where status = 'kept'
),

links as (
    select * from {{ ref('int_visit_encounters') }}
),

period as (
    select * from {{ ref('int_period') }}
),

-- Only stays and emergencies merge, and they are a small part of all visits.
parts as (
    select
        links.encounter_id,
        visits.discharge_status,
        -- "Still a patient" ends a bill, not a stay.
        case
            when
                links.setting = 'emergency' or (visits.discharge_status is distinct from 'still_in')
                then visits.end_date
        end as end_date,
        case
            when links.setting = 'emergency' or visits.end_date is null then visits.known_date
            when visits.discharge_status = 'still_in' then {{ presumed_end('visits.end_date') }}
            -- Whether a transfer continues shows only on the next day.
            when visits.discharge_status = 'transfer' then {{ add_days('visits.end_date', 1) }}
            else visits.known_date
        end as known_date,
        -- A claim may leave out what another from the same first day says.
        {% for column in described_by %}
            min_by(
                visits.{{ column }},
                case
                    when
                        visits.start_date = links.encounter_start
                        and visits.{{ column }} is not null
                        then visits.visit_id
                end
            ) over (partition by links.encounter_id) as {{ column }},
        {% endfor %}
        count(*) over (partition by links.encounter_id) as part_count,
        row_number() over (
            partition by links.encounter_id
            order by
                visits.known_date desc,
                {{ is_ward_round('visits') }} asc,
                coalesce(visits.discharge_status = 'still_in', false) asc,
                visits.discharge_status is null asc,
                visits.start_date desc,
                visits.visit_id asc
        ) as place_from_end
    from visits
    inner join links on visits.visit_id = links.visit_id
),

encounters as (
    select
        visits.visit_id,
        visits.patient_id,
        visits.start_date,
        visits.setting,
        {% for column in described_by + ['end_date', 'known_date', 'discharge_status'] %}
            case
                when last_parts.encounter_id is null then visits.{{ column }}
                else last_parts.{{ column }}
            end as {{ column }},
        {% endfor %}
        coalesce(last_parts.part_count, 1) as merged_visit_count
    from visits
    cross join period
    left join parts as last_parts
        on visits.visit_id = last_parts.encounter_id and last_parts.place_from_end = 1
    where
        visits.start_date <= period.as_of
        and (
            last_parts.encounter_id is not null
            or (visits.setting not in ('inpatient', 'emergency') and visits.stay_kind is null)
        )
)

select
    visit_id,
    patient_id,
    start_date,
    end_date,
    known_date,
    setting,
    specialty,
    provider_id,
    facility_id,
    admission_type,
    discharge_status,
    merged_visit_count,
    coalesce(service_category, case when setting = 'inpatient' then 'acute' else setting end)
        as service_category,
    case
        when setting = 'inpatient' and end_date is not null
            then cast(greatest({{ days_between('start_date', 'end_date') }}, 1) as integer)
    end as length_of_stay
from encounters
