{# The columns that link_events settles, which every event table carries. #}
{% macro event_columns() %}
    {{ return([
        'patient_id', 'visit_id', 'visit_start', 'setting', 'event_date', 'booked_date', 'known_date'
    ]) }}
{% endmacro %}


{#
    Ties the rows of an event table to their patient and visit, and passes its other columns on.

    - `visit_id` is null when the visit is unknown; the row then needs its own patient and date.
    - `booked_date` places it in a patient-year: its own date, or else its visit's start. A visit's
      bill posted after the patient's death is booked to the day of death.
    - `known_date` is the first day that a feature may use it: its own date, or else the day its
      visit ends. A row that names no patient is nobody's until its visit starts.
#}
{% macro link_events(table, events, visits, patients) %}
select
    {%- for column in input_columns()[table] if column not in ['visit_id', 'patient_id', 'date'] %}
    events.{{ column }},
    {%- endfor %}
    events.source_file,
    events.source_line,
    events.defect,
    events.event_date,
    events.visit_id as given_visit_id,
    shared.shared_id is not null as has_shared_visit_id,
    patients.patient_id,
    visits.visit_id,
    visits.start_date as visit_start,
    visits.setting,
    least(coalesce(events.event_date, visits.start_date), patients.death_date) as booked_date,
    greatest(
        coalesce(events.event_date, visits.known_date),
        case when events.patient_id is null then visits.start_date end
    ) as known_date,
    case
        when events.defect is not null then events.defect
        {{ when_unreadable('date', 'events.date', 'events.event_date') }}
        when visits.visit_id is null and (events.patient_id is null or events.date is null)
            then case
                when events.visit_id is null then 'neither visit_id nor patient_id and date is given'
                when events.patient_id is null and shared.shared_id is not null
                    then 'several patients have this visit_id, so the row needs its patient_id'
                else 'unknown visit, and no patient_id and date'
            end
        when patients.patient_id is null then 'unknown patient'
        when patients.patient_id <> visits.patient_id then 'its visit belongs to another patient'
        when events.event_date < patients.birth_date then 'before birth'
        when visits.visit_id is null and events.event_date > patients.death_date then 'after death'
    end as link_fault
from (select *, {{ as_date('date') }} as event_date from {{ events }}) as events
left join (
    select distinct shared_id from {{ visits }} where shared_id is not null
) as shared on events.visit_id = shared.shared_id
left join ({{ kept(visits) }}) as visits
    on visits.visit_id = case
        when shared.shared_id is null then events.visit_id
        else {{ patients_own('events.visit_id', 'events.patient_id') }}
    end
left join {{ patients }} as patients
    on coalesce(events.patient_id, visits.patient_id) = patients.source_patient_id
{% endmacro %}


{#
    The kept rows of an event table that the marts hold, with their encounter. A row dated after
    as_of is held only if its encounter starts by then, and is booked to that start.
    `with_later` adds the other kept rows, with no `booked_date`, and gives each row its own `date`.
#}
{% macro events_in_marts(staged, links, period, columns, with_later=false) %}
{%- set encounter_start = 'coalesce(links.encounter_start, events.visit_start)' %}
select
    {%- for column in columns %}
    events.{{ column }},
    {%- endfor %}
    events.patient_id,
    events.known_date,
    coalesce(links.encounter_id, events.visit_id) as encounter_id,
    {{ encounter_start }} as encounter_start,
    events.visit_start,
    events.setting,
    {%- if with_later %}
    events.booked_date as date,
    {%- endif %}
    case
        when events.booked_date <= period.as_of then events.booked_date
        when {{ encounter_start }} <= period.as_of then {{ encounter_start }}
    end as booked_date
from ({{ kept(staged) }}) as events
cross join {{ period }} as period
left join {{ links }} as links on events.visit_id = links.visit_id
{%- if not with_later %}
where events.booked_date <= period.as_of or {{ encounter_start }} <= period.as_of
{%- endif %}
{% endmacro %}
