-- Plurality: a member belongs to the clinician whom they saw most often.
with encounters as (
    select * from {{ ref('int_encounters') }}
    where setting = 'outpatient' and provider_id is not null
),

spine as (
    select * from {{ ref('int_patient_year_spine') }}
    where covered_days > 0
),

period as (
    select * from {{ ref('int_period') }}
),

-- A year that is not over looks back a whole twelve months too.
years as (
    select
        spine.patient_id,
        spine.year,
        least(spine.as_of, period.as_of) as last_day
    from spine
    cross join period
),

seen as (
    select
        years.patient_id,
        years.year,
        encounters.provider_id,
        count(*) as visits,
        max(encounters.start_date) as last_visit_date
    from years
    inner join encounters
        on
            years.patient_id = encounters.patient_id
            and years.last_day >= encounters.start_date
            and {{ shift_period_end('years.last_day', -12) }} < encounters.start_date
    group by years.patient_id, years.year, encounters.provider_id
),

ranked as (
    select
        *,
        sum(visits) over (partition by patient_id, year) as all_visits,
        row_number() over (
            partition by patient_id, year
            order by visits desc, last_visit_date desc, provider_id asc
        ) as place
    from seen
)

select
    patient_id,
    year,
    provider_id,
    cast(visits as integer) as visits,
    {{ share('visits', 'all_visits') }} as visit_share,
    last_visit_date
from ranked
where place = 1
