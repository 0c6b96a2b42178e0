-- CMS, Chronic Conditions Data Warehouse (CCW): the condition algorithms of 2023.
with diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

procedures as (
    select * from {{ ref('int_procedures') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

years as (
    select * from {{ ref('int_coded_years') }}
    where code_fault is null
),

period as (
    select * from {{ ref('int_period') }}
),

conditions as (
    select * from {{ code_table('ccw_conditions') }}
),

lists as (
    select * from {{ code_table('ccw_codes') }}
),

coded as (
    {% for table, test in {'diagnoses': '<>', 'procedures': '='}.items() %}
        select
            events.patient_id,
            events.encounter_id,
            lists.condition,
            lists.role,
            events.booked_date,
            coalesce(events.encounter_start, events.booked_date) as date
        from {{ table }} as events
        inner join lists on events.system = lists.system and events.code = lists.code
        where lists.role {{ test }} 'procedure'
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

-- An encounter stands for a claim. A head injury on it rules out a stroke.
claims as (
    select
        coded.patient_id,
        coded.encounter_id,
        coded.condition,
        coded.date,
        bool_or(coded.role = 'procedure') as has_procedure,
        bool_and(coded.role = 'support') as is_support
    from coded
    inner join years on year(coded.booked_date) = years.year
    group by coded.patient_id, coded.encounter_id, coded.condition, coded.date
    having not bool_or(coded.role = 'exclusion')
),

weighed as (
    select
        claims.*,
        conditions.months,
        case
            when claims.has_procedure then 1
            when encounters.setting = 'inpatient' or encounters.service_category = 'rehabilitation'
                then conditions.inpatient_claims
            when encounters.service_category = 'skilled nursing'
                then conditions.skilled_nursing_claims
            when encounters.service_category = 'home health' then conditions.home_health_claims
            when encounters.setting = 'emergency' then conditions.emergency_claims
            else conditions.other_claims
        end as needed
    from claims
    inner join conditions on claims.condition = conditions.condition
    left join encounters on claims.encounter_id = encounters.visit_id
),

-- Claims of one day are one.
days as (
    select
        patient_id,
        condition,
        date,
        months,
        min(case when is_support then greatest(needed, 2) else needed end) as needed,
        bool_and(is_support) as is_support
    from weighed
    where needed is not null
    group by patient_id, condition, date, months
),

-- `since` is the first of the days that this one needs.
runs as (
    select
        *,
        case needed
            when 1 then date
            when 2 then lag(date) over in_turn
            when 3 then lag(date, 2) over in_turn
        end as since
    from days
    window in_turn as (partition by patient_id, condition order by date)
),

registered as (
    select
        runs.patient_id,
        runs.condition,
        min(runs.date) as first_date,
        max(runs.date) as last_date,
        min(case when runs.since > {{ add_months('runs.date', '-runs.months') }} then runs.date end)
            as confirmed_date,
        coalesce(
            bool_or(runs.since > {{ shift_period_end('period.as_of', '-runs.months') }}), false
        ) as is_current
    from runs
    cross join period
    group by runs.patient_id, runs.condition
    having not bool_and(runs.is_support)
)

select
    registered.patient_id,
    registered.condition,
    conditions.description,
    conditions.category,
    registered.first_date,
    registered.confirmed_date,
    registered.last_date,
    case when not period.has_shifted_dates then registered.is_current end as is_current
from registered
cross join period
inner join conditions on registered.condition = conditions.condition
where registered.confirmed_date is not null
