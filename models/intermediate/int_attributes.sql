{% set known_dates = {
    'patients': 'cast(null as date)', 'coverage': 'start_date', 'visits': 'known_date',
    'diagnoses': 'known_date', 'surgeries': 'known_date', 'charges': 'known_date',
    'prescriptions': 'known_date', 'measurements': 'known_date'
} %}

with attributes as (
    select * from {{ raw_table('reader', 'attributes') }}
    -- A dimension is never a feature.
    where kind is distinct from 'dimension'
),

kept_rows as (
    {% for table, known_date in known_dates.items() %}
        select
            source_file,
            source_line,
            patient_id,
            {{ 'cast(null as string) as' if table in ['patients', 'coverage'] }} visit_id,
            {{ known_date }} as known_date  -- noqa: AL09
        from ({{ kept(ref('stg_' ~ table)) }}) as kept_{{ table }}
        where exists (select 1 from attributes)
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

-- A connector may make several rows of one line; the line is known once all of them are.
described_lines as (
    select
        kept_rows.patient_id,
        attributes.source_table,
        attributes.name,
        attributes.value,
        min(attributes.kind) as kind,
        min(kept_rows.visit_id) as visit_id,
        max(kept_rows.known_date) as known_date
    from attributes
    inner join kept_rows
        on
            attributes.source_file = kept_rows.source_file
            and attributes.source_line = kept_rows.source_line
    group by
        kept_rows.patient_id, attributes.source_table, attributes.name, attributes.value,
        attributes.source_file, attributes.source_line
),

-- One kind for all of an attribute's values. `kind` is what the settings or its name say. Where
-- they say nothing, whole numbers may be codes, and only a fraction or a minus shows a quantity.
kinds as (
    select
        source_table,
        name,
        case
            when bool_or({{ matches('value', '0[0-9].*') }}) then false
            -- A stray "unknown" or "90+" does not make a quantity a code.
            when min(kind) is not null
                then min(kind) = 'number' and count({{ as_number('value') }}) >= 0.9 * count(*)
            else
                count({{ as_number('value') }}) = count(*)
                and bool_or({{ matches('value', '-.*|.*[.][0-9]*[1-9][0-9]*') }})
        end as is_number,
        bool_and({{ matches('value', '[0-9]+([.]0)?') }}) as is_whole
    from described_lines
    group by source_table, name
)

select
    described_lines.patient_id,
    described_lines.visit_id,
    described_lines.known_date,
    described_lines.source_table,
    described_lines.source_table || '.' || described_lines.name as name,
    case
        -- Saved as a float, the code 872 is 872.0.
        when kinds.is_whole then {{ replace_matches('described_lines.value', '[.]0', '') }}
        else {{ as_name('described_lines.value') }}
    end as text_value,
    case when kinds.is_number then {{ as_number('described_lines.value') }} end as number_value
from described_lines
inner join kinds
    on described_lines.source_table = kinds.source_table and described_lines.name = kinds.name
where not kinds.is_number or {{ as_number('described_lines.value') }} is not null
