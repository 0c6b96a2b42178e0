{#
    Joins `events` to each snapshot of its patient that knew of it within the window opening after
    `since`. Every feature goes through this join, which is what keeps the future out.
#}
{% macro known_at_snapshots(events, snapshots, since='year_ago', known='known_date') -%}
    {{ events }}
    inner join {{ snapshots }} as snapshots
        on {{ events }}.patient_id = snapshots.patient_id
        and {{ events }}.{{ known }} <= snapshots.as_of
        and {{ events }}.{{ known }} > snapshots.{{ since }}
{%- endmacro %}
