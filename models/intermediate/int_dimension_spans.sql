with written as (
    select * from {{ raw_table('reader', 'attributes') }}
    where kind = 'dimension'
),

stated as (
    {{ kept(ref('stg_coverage')) }}
),

people as (
    {% if is_layout('claims') %}
        -- Staging has one row of each member, and the column may be in another of their files.
        select
            {{ source_key('member_id') }} as patient_id,
            source_file,
            source_line
        from {{ raw_table('claims', 'members') }}
        where defect is null
    {% else %}
        {{ kept(ref('stg_patients')) }}
    {% endif %}
),

patient_keys as (
    select * from {{ ref('stg_patient_keys') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

spellings as (
    {{ one_spelling('written', 'value', within='name') }}
),

lines as (
    select
        written.source_file,
        written.source_line,
        written.name as dimension,
        spellings.spelling as value
    from written
    inner join spellings
        on written.name = spellings.name and lower(written.value) = spellings.folded
),

-- A layout may keep people and cover in one table. A column on rows of cover changes with them.
dated as (
    select distinct lines.dimension
    from lines
    inner join stated
        on lines.source_file = stated.source_file and lines.source_line = stated.source_line
),

-- A person's own record comes before one merged into it, and a later file before an earlier.
undated as (
    select
        patient_keys.patient_id,
        lines.dimension,
        lines.value,
        row_number() over (
            partition by patient_keys.patient_id, lines.dimension
            order by
                case when patient_keys.patient_id = people.patient_id then 0 else 1 end asc,
                lines.source_file desc,
                lines.value asc
        ) as place
    from lines
    inner join people
        on lines.source_file = people.source_file and lines.source_line = people.source_line
    inner join patient_keys on people.patient_id = patient_keys.source_patient_id
    where lines.dimension not in (select dated.dimension from dated)
),

spans as (
    select
        stated.patient_id,
        dated.dimension,
        lines.value,
        stated.start_date,
        least(stated.end_date, patients.death_date, period.as_of) as end_date
    from stated
    inner join patients on stated.patient_id = patients.patient_id
    cross join dated
    cross join period
    left join lines
        on
            stated.source_file = lines.source_file
            and stated.source_line = lines.source_line
            and dated.dimension = lines.dimension
    union all
    select
        undated.patient_id,
        undated.dimension,
        undated.value,
        period.data_start as start_date,
        period.as_of as end_date
    from undated
    cross join period
    where undated.place = 1
)

{{ merged_spans('spans', ['patient_id', 'dimension', 'value']) }}
