{#
    The defect of a row whose `key` should be unique, where the contract has no column for it.
    As in staging, a copy is a duplicate, and of rows that disagree the last file's wins.
    `within` names a column, such as the patient, for each value of which the key starts again.
#}
{% macro defect_by_key(key, content, within=none) -%}
    {%- set peers = 'defect, ' ~ key ~ (', ' ~ within if within else '') -%}
    case
        when defect is not null or {{ key }} is null then defect
        when row_number() over (
            partition by {{ peers }}, {{ content | join(', ') }}
            order by source_file desc, source_line
        ) > 1 then 'repeated row'
        when row_number() over (
            partition by {{ peers }}
            order by source_file desc, {{ content | join(' desc nulls last, ') }} desc nulls last, source_line
        ) > 1 then 'conflict: another row has this {{ key }}'
    end
{%- endmacro %}


{#
    Patients from `rows` that repeat each person, by year or by plan. A value that one row lacks
    comes from the others, as a death does; only rows that contradict each other stay apart.
#}
{% macro one_row_per_person(rows) %}
select * from (
    select
        patient_id,
        {%- for column in ['birth_date', 'sex', 'death_date'] %}
        coalesce(
            {{ column }},
            min({{ column }}) over (partition by patient_id, defect)
        ) as {{ column }},
        {%- endfor %}
        source_file,
        source_line,
        defect
    from {{ rows }}
) as filled
qualify
    patient_id is null
    or defect is not null
    or row_number() over (
        partition by patient_id, birth_date, sex, death_date, defect
        order by source_file desc, source_line
    ) = 1
{% endmacro %}


{#
    A condition is often dated at its onset or at admission, before anyone knew of it. Leaving it
    undated makes it known when its visit ends.
#}
{% macro diagnosis_date(day, visit_end) -%}
    case when not coalesce({{ as_date(day) }} <= {{ as_date(visit_end) }}, false) then {{ day }} end
{%- endmacro %}


{# One row of a connector's notices: how many of `rows` it left out by design. #}
{% macro left_out(table, what, rows) -%}
    select 'left_out' as topic, '{{ table }}' as source_table, '{{ what }}' as subject, count(*) as row_count
    from {{ rows }}
{%- endmacro %}


{# Rows of a connector's notices, for the tables that only name things and never reach staging. #}
{% macro damaged_look_ups(layout, tables) -%}
    {%- for table in tables %}
    select
        'damaged_look_up' as topic,
        '{{ table }}' as source_table,
        concat(source_file, ', first at line ', min(source_line)) as subject,
        count(*) as row_count
    from {{ raw_table(layout, table) }}
    where defect not like 'repeated %'
    group by source_file
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
