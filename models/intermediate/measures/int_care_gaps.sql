{% set since = shift_period_end('anniversaries.as_of', '-gaps.every_months') %}
{% set is_done = "records.role in ('procedures', 'measurements')" %}

with lists as (
    select * from {{ ref('input_care_gaps') }}
),

records as (
    select * from {{ ref('int_care_gap_records') }}
),

anniversaries as (
    select * from {{ ref('int_anniversaries') }}
    where years_back = 0
),

patients as (
    select * from {{ ref('int_patients') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

hospice as (
    select * from {{ ref('int_encounters') }}
    where service_category = 'hospice'
),

period as (
    select * from {{ ref('int_period') }}
),

gaps as (
    select
        measure,
        description,
        sex,
        min_age,
        max_age,
        every_months,
        bool_or(role = 'diagnoses') as needs_diagnosis
    from lists
    group by measure, description, sex, min_age, max_age, every_months
),

recorded as (
    select
        records.measure,
        records.patient_id,
        bool_or(records.role = 'diagnoses' and records.known_date <= anniversaries.as_of)
            as is_diagnosed,
        bool_or(records.role like 'without%' and records.known_date <= anniversaries.as_of)
            as is_excluded,
        max(
            case
                when {{ is_done }} and records.known_date <= anniversaries.as_of
                    then records.known_date
            end
        ) as last_done_date,
        bool_or({{ is_done }} and records.known_date > anniversaries.as_of) as is_done_since
    from records
    inner join anniversaries on records.patient_id = anniversaries.patient_id
    inner join period on records.known_date <= period.data_end
    group by records.measure, records.patient_id
),

eligible as (
    select
        gaps.measure,
        gaps.description,
        gaps.every_months,
        anniversaries.patient_id,
        anniversaries.as_of,
        recorded.last_done_date,
        {{ add_days(since, 1) }} as first_day,
        coalesce(recorded.is_done_since, false) as is_done_since
    from anniversaries
    inner join patients on anniversaries.patient_id = patients.patient_id
    inner join gaps
        on
            {{ age_on('patients.birth_date', 'anniversaries.as_of') }}
            between gaps.min_age and coalesce(gaps.max_age, 200)
            and (gaps.sex is null or patients.sex = gaps.sex)
    left join recorded
        on gaps.measure = recorded.measure and anniversaries.patient_id = recorded.patient_id
    where
        (recorded.is_diagnosed or not gaps.needs_diagnosis)
        and not coalesce(recorded.is_excluded, false)
        and not exists (
            select 1 from hospice
            where
                hospice.patient_id = anniversaries.patient_id
                and hospice.known_date > {{ shift_period_end('anniversaries.as_of', -12) }}
        )
),

watched as (
    select
        eligible.measure,
        eligible.patient_id,
        sum({{ days_shared(
            'cover.start_date', 'cover.end_date',
            'greatest(eligible.first_day, period.data_start)', 'eligible.as_of'
        ) }}) as days
    from eligible
    cross join period
    inner join cover
        on
            eligible.patient_id = cover.patient_id
            and greatest(eligible.first_day, period.data_start) <= cover.end_date
            and eligible.as_of >= cover.start_date
    group by eligible.measure, eligible.patient_id
),

-- Care may have been given out of sight, so only an eighth of the interval may lack cover: 45 days
-- of a year. Judging the others only where care was seen would understate the gaps.
judged as (
    select
        eligible.*,
        case
            when
                8 * watched.days
                >= 7 * ({{ days_between('eligible.first_day', 'eligible.as_of') }} + 1)
                then not coalesce(eligible.last_done_date >= eligible.first_day, false)
        end as is_open
    from eligible
    left join watched
        on eligible.measure = watched.measure and eligible.patient_id = watched.patient_id
)

select
    measure,
    description,
    patient_id,
    as_of,
    last_done_date,
    {{ add_months('last_done_date', 'every_months') }} as due_date,
    is_open,
    is_done_since,
    case
        when count(is_open) over by_measure = 0
            then 'nobody eligible is in the data for the last ' || every_months || ' months'
        when avg(cast(is_open as integer)) over by_measure > 0.9
            then 'under a tenth of those eligible had it, so the input seems to lack such records'
    end as fault
from judged
window by_measure as (partition by measure)
