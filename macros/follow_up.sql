{#
    What happened in each row of `windows` (outcome, patient_id, as_of, ends), given `events`
    (outcome, patient_id, event_date). The window opens the day after as_of.

    `label` is null, never false, when it cannot be known: the patient has no cover in the window,
    or the window is not wholly inside the data. Someone who dies or leaves part-way keeps a label,
    and `follow_up_days` says how long they were watched.
#}
{% macro follow_up(windows, events, cover, period) %}
{%- set key = 'windows.outcome, windows.patient_id, windows.as_of, windows.ends' %}
with followed as (
    select
        {{ key }},
        sum({{ days_shared('cover.start_date', 'cover.end_date', add_days('windows.as_of', 1), 'windows.ends') }})
            as days
    from {{ windows }} as windows
    inner join {{ cover }} as cover
        on windows.patient_id = cover.patient_id
        and windows.as_of < cover.end_date
        and windows.ends >= cover.start_date
    group by {{ key }}
),

happened as (
    select {{ key }}, min(events.event_date) as event_date
    from {{ windows }} as windows
    inner join {{ events }} as events
        on windows.outcome = events.outcome
        and windows.patient_id = events.patient_id
        and windows.as_of < events.event_date
        and windows.ends >= events.event_date
    group by {{ key }}
)

select
    {{ key }},
    happened.event_date,
    cast(coalesce(followed.days, 0) as integer) as follow_up_days,
    case
        when followed.days is null or windows.ends > period.as_of then null
        when happened.event_date is not null then true
        when {{ add_days('windows.as_of', 1) }} >= period.data_start then false
    end as label
from {{ windows }} as windows
cross join {{ period }} as period
{%- for found in ['followed', 'happened'] %}
left join {{ found }}
    on windows.outcome = {{ found }}.outcome
    and windows.patient_id = {{ found }}.patient_id
    and windows.as_of = {{ found }}.as_of
    and windows.ends = {{ found }}.ends
{%- endfor %}
{% endmacro %}
