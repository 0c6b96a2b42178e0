{% set links = {
    'coverage': ['patient_id'], 'visits': ['patient_id'],
    'diagnoses': ['patient_id', 'visit_id'], 'surgeries': ['patient_id', 'visit_id'],
    'charges': ['patient_id', 'visit_id'], 'prescriptions': ['patient_id', 'visit_id'],
    'measurements': ['patient_id', 'visit_id'], 'enrolments': ['patient_id']
} %}
{% set has_own_place = 'patient_id is not null and date is not null' %}

with patients as (
    select * from {{ ref('input_patients') }}
),

{% for table in links %}
    {{ table }} as (
        select * from {{ ref('input_' ~ table) }}
    ),
{% endfor %}

-- An id on a rejected row still matches: that row has its own reason.
known_ids as (
    select distinct
        'patient_id' as column_name,
        patient_id as id
    from patients
    union all
    select distinct
        'visit_id' as column_name,
        visit_id as id
    from visits
),

given_ids as (
    {% for table, columns in links.items() %}
        {% for column in columns %}
            select
                '{{ table }}' as source_table,
                '{{ column }}' as column_name,
                source_file,
                {{ column }} as id,
                min(source_line) as first_line,
                count(*) as row_count,
                -- A row with its own patient and date is kept without its visit.
                bool_or({{ has_own_place if column == 'visit_id' else 'false' }}) as can_stand_alone
            from {{ table }}
            where {{ column }} is not null and defect is null
            group by source_file, {{ column }}
            {% if not loop.last %}union all{% endif %}
        {% endfor %}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    given_ids.source_table,
    given_ids.column_name,
    given_ids.source_file,
    count(*) as ids,
    count(*) - count(known_ids.id) as unmatched_ids,
    cast(sum(case when known_ids.id is null then given_ids.row_count else 0 end) as bigint)
        as unmatched_rows,
    bool_or(known_ids.id is null and given_ids.can_stand_alone) as keeps_unmatched,
    min(case when known_ids.id is null then given_ids.first_line end) as first_line
from given_ids
left join known_ids on given_ids.column_name = known_ids.column_name and given_ids.id = known_ids.id
group by given_ids.source_table, given_ids.column_name, given_ids.source_file
