{{ config(materialized='ephemeral') }}

with reading as (
    select * from {{ raw_table('reader', 'reading_notes') }}
),

attributes as (
    select * from {{ ref('int_attributes') }}
),

spellings as (
    select * from {{ ref('spellings') }}
)

select
    topic,
    source_table,
    coalesce(file || ': ' || detail, file, detail) as subject,
    sum(row_count) as row_count
from reading
group by topic, source_table, coalesce(file || ': ' || detail, file, detail)

union all
select
    'format', source_table,
    name || ': numbers read as codes. If they are quantities, say so under `attribute_kinds`',
    count(*)
from attributes
group by source_table, name
having count(number_value) = 0 and count({{ as_number('text_value') }}) = count(*)

{% for table, field in [
    ('patients', 'sex'), ('visits', 'admission_type'), ('visits', 'discharge_status'),
    ('prescriptions', 'filled')
] %}
    union all
    select 'unknown_spelling', '{{ table }}', '{{ field }}', count(*)
    from {{ ref('input_' ~ table) }} as written
    where lower(
        {{ field }}) not in (
        select spellings.spelling from spellings
        where spellings.field = '{{ field }}'
    )
{% endfor %}
