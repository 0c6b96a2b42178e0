with written as (
    select * from {{ raw_table('reader', 'attributes') }}
    where kind = 'dimension'
),

stated as (
    {{ kept(ref('stg_coverage')) }}
),

people as (
    {{ kept(ref('stg_patients')) }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

-- North and NORTH are one value.
spellings as (
    select
        name,
        lower(value) as folded,
        max(value) as value
    from written
    group by name, lower(value)
),

lines as (
    select
        written.source_file,
        written.source_line,
        written.name as dimension,
        spellings.value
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
        people.patient_id,
        lines.dimension,
        lines.value,
        period.data_start as start_date,
        period.as_of as end_date
    from lines
    inner join people
        on lines.source_file = people.source_file and lines.source_line = people.source_line
    inner join patients on people.patient_id = patients.patient_id
    cross join period
    where lines.dimension not in (select dated.dimension from dated)
)

{{ merged_spans('spans', ['patient_id', 'dimension', 'value']) }}
