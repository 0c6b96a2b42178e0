{# A stay with no discharge date is taken to be over 30 days after it was last heard of. #}
{% macro presumed_end(last_heard) -%}
    {{ add_days(last_heard, 30) }}
{%- endmacro %}


{# A row of one day that discharges nobody is a doctor's call on a stay, if there is a stay around it. #}
{% macro is_ward_round(visit) -%}
    coalesce({{ visit }}.start_date = {{ visit }}.end_date and {{ visit }}.discharge_status is null, false)
{%- endmacro %}


{#
    The admissions among `visits` whose end date is the day that somebody closed the record, with
    the day that each was `over_by`. A later stay inside its dates shows this when:

    - the patient went home from that stay, over 30 days before this one ends; or
    - this one lasts over a year, and most of its months have no row. A true stay of that length
      that leaves rows at all leaves them month by month.
#}
{% macro stays_closed_late(visits) %}
{%- set days = days_between('long_stays.start_date', 'long_stays.end_date') %}
select
    long_stays.patient_id,
    long_stays.visit_id,
    long_stays.start_date,
    long_stays.end_date,
    least(
        {{ presumed_end('long_stays.start_date') }},
        min(case when not {{ is_ward_round('later') }} then {{ add_days('later.start_date', -1) }} end)
    ) as over_by
from {{ visits }} as long_stays
inner join {{ visits }} as later
    on long_stays.patient_id = later.patient_id
    and long_stays.visit_id <> later.visit_id
    and long_stays.start_date < later.start_date
    and long_stays.end_date > later.start_date
where
    long_stays.fault is null and long_stays.setting = 'inpatient' and {{ days }} > 30
    and later.fault is null and later.setting = 'inpatient'
group by long_stays.patient_id, long_stays.visit_id, long_stays.start_date, long_stays.end_date
having
    bool_or(
        later.discharge_status = 'home'
        and later.start_date < later.end_date
        and {{ presumed_end('later.end_date') }} < long_stays.end_date
    )
    or ({{ days }} > 365 and count(distinct {{ month_of('later.start_date') }}) * 61 < {{ days }})
{% endmacro %}
