{{ connector('omop') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

people as (
    select * from {{ raw_table('omop', 'person') }}
),

deaths as (
    select * from {{ raw_table('omop', 'death') }}
),

-- Of two dates the later stands, since the earlier would reject the care between them.
last_deaths as (
    select
        person_id,
        coalesce(cast(max({{ unless_open(as_date('death_date')) }}) as varchar), min(death_date))
            as death_date
    from deaths
    where defect is null
    group by person_id
)

select
    people.person_id as patient_id,
    -- The first of the month or year where no more is known, so that no visit is before birth.
    concat_ws(
        '-',
        coalesce(cast({{ as_count('people.year_of_birth') }} as varchar), '?'),
        {% for part in ['people.month_of_birth', 'people.day_of_birth'] %}
            case
                when {{ part }} is null or {{ as_count(part) }} = 0 then '01'
                else coalesce(printf('%02d', {{ as_count(part) }}), '?')
            end{{ ',' if not loop.last }}
        {% endfor %}
    ) as birth_date,
    coalesce(
        {{ look_up('omop_gender', 'people.gender_concept_id', 'codes') }},
        people.gender_source_value
    ) as sex,
    last_deaths.death_date,
    people.source_file,
    people.source_line,
    people.defect
from people
left join last_deaths on people.person_id = last_deaths.person_id

-- A death that cannot be used is rejected at its own line.
union all
select
    person_id, null, null, death_date, source_file, source_line,
    case
        when defect is not null then defect
        when death_date is null then 'death_date is missing'
        when {{ as_date('death_date') }} is null then 'death_date is unreadable'
        else 'unknown patient'
    end
from deaths
where
    defect is not null
    or {{ as_date('death_date') }} is null
    or not exists (
        select 1 from people
        where people.person_id = deaths.person_id
    )
