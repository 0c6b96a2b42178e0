{# The rows of a staging model that passed. #}
{% macro kept(staged) -%}
    select * from {{ staged }} where status = 'kept'
{%- endmacro %}


{# Joins the spellings seed as `<field>_spelling`, to read `text` as one of the field's values. #}
{% macro join_spelling(spellings, field, text) -%}
    left join {{ spellings }} as {{ field }}_spelling
        on {{ field }}_spelling.field = '{{ field }}'
        and {{ field }}_spelling.spelling = lower({{ text }})
{%- endmacro %}


{# Whether a defect makes its row a duplicate: nothing is wrong with it, but it does not count. #}
{% macro is_set_aside(defect) -%}
    ({{ defect }} like 'repeated %' or {{ defect }} like 'not final: %')
{%- endmacro %}


{# An id that several patients have, made unique. #}
{% macro patients_own(id, patient_id) -%}
    ({{ id }} || '@' || {{ patient_id }})
{%- endmacro %}


{#
    Gives each row of `rows` a status and, if rejected, a reason. `rows` has `fault` (null when
    the row is sound), `defect`, `source_file` and `source_line`.

    - Rows that agree on `identity` are one row: the others are duplicates. Without `identity`,
      repeats are real (two tablets).
    - With `key`, only rows that share it are compared, and where they disagree the last file by
      name wins, so that a later delivery corrects an earlier one. Within a file the greatest
      values of `identity`, in the order given, win, so that row order never matters.
#}
{% macro settle_rows(rows, columns, identity=[], key=none, key_name=key) %}
    {%- set peers = 'fault, defect' ~ (', ' ~ key if key else '') -%}
select
    {%- for column in columns %}
    {{ column }},
    {%- endfor %}
    source_file,
    source_line,
    case
        when {{ is_set_aside('defect') }} then 'duplicate'
        when fault is not null then 'rejected'
        when copy_number > 1 then 'duplicate'
        when rival_number > 1 then 'rejected'
        else 'kept'
    end as status,
    case
        when defect like 'not final: %' then defect
        when {{ is_set_aside('defect') }} then null
        when fault is not null then fault
        when copy_number = 1 and rival_number > 1 then 'conflict: another row has this {{ key_name }}'
    end as reason
from (
    {%- if key %}
    {#- Few keys repeat, and sorting only those is several times faster. #}
    with repeated as (
        select {{ key }} from {{ rows }} where {{ key }} is not null group by {{ key }} having count(*) > 1
    )
    select *, 1 as copy_number, 1 as rival_number
    from {{ rows }}
    where not exists (select 1 from repeated where repeated.{{ key }} = {{ rows }}.{{ key }})
    union all
    {%- endif %}
    select
        *,
        {%- if identity %}
        row_number() over (
            partition by {{ peers }}, {{ identity | join(', ') }}
            order by source_file desc, source_line
        ) as copy_number,
        {%- else %}
        1 as copy_number,
        {%- endif %}
        {%- if key %}
        row_number() over (
            partition by {{ peers }}
            order by source_file desc, {{ identity | join(' desc nulls last, ') }} desc nulls last, source_line
        ) as rival_number
        {%- else %}
        1 as rival_number
        {%- endif %}
    from {{ rows }}
    {%- if key %}
    where {{ key }} in (select {{ key }} from repeated)
    {%- endif %}
) as numbered
{% endmacro %}


{# The `when` branches for a value that must be there and must be readable. #}
{% macro when_missing(name, text) -%}
    when {{ text }} is null then '{{ name }} is missing'
{%- endmacro %}

{% macro when_unreadable(name, text, typed) -%}
    when {{ text }} is not null and {{ typed }} is null then '{{ name }} is unreadable'
{%- endmacro %}
