{# Cover, cut at the period's column `last_day`. With no coverage table, everyone has it throughout. #}
{% macro cover_until(last_day, stated, patients, period) -%}
select * from (
    select
        spans.patient_id,
        spans.start_date,
        least(spans.end_date, dates.{{ last_day }}) as end_date
    from {{ stated }} as spans
    cross join {{ period }} as dates
    union all
    select
        people.patient_id,
        greatest(dates.data_start, people.birth_date) as start_date,
        least(people.death_date, dates.{{ last_day }}) as end_date
    from {{ patients }} as people
    cross join {{ period }} as dates
    where not dates.has_coverage and dates.data_start is not null
) as cut
where start_date <= end_date
{%- endmacro %}


{# An end of the 95% interval; `side` is -1 or 1. It is log-normal, as what is unpaid has a long tail. #}
{% macro unpaid_bound(unpaid, standard_error, side) -%}
    {%- set log_variance = 'ln(1 + power(' ~ standard_error ~ ' / ' ~ unpaid ~ ', 2))' -%}
    case
        when {{ unpaid }} > 0
            then {{ unpaid }} * exp({{ 1.96 * side }} * sqrt({{ log_variance }}) - {{ log_variance }} / 2)
        else {{ unpaid }} + {{ 1.96 * side }} * {{ standard_error }}
    end
{%- endmacro %}
