{% set strata = 'cost_band, hospital_band, is_seen_that_day, has_hallmark, is_in_another' %}
{% set stratum = 'programme, month_start, ' ~ strata %}
{% set days_out = days_between('hospital_visits.known_date', 'snapshots.as_of') %}

with starts as (
    select * from {{ ref('int_programme_starts') }}
),

candidates as (
    select * from {{ ref('int_programme_candidates') }}
),

hallmarks as (
    select * from {{ ref('int_programme_hallmarks') }}
),

encounters as (
    select * from {{ ref('int_encounters') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

everyone as (
    select programme, patient_id, as_of, month_start, is_trial, is_enrolled, true as is_same_day
    from starts
    where left_out is null
    union all
    select programme, patient_id, as_of, month_start, false, false, is_same_day
    from candidates
),

moments as (
    select distinct
        patient_id,
        as_of,
        {{ shift_period_end('as_of', -12) }} as year_ago
    from everyone
),

hospital_visits as (
    select * from encounters
    where setting in ('inpatient', 'emergency')
),

seen as (
    select
        moments.patient_id,
        moments.as_of,
        bool_or(encounters.start_date = moments.as_of) as is_that_day
    from encounters
    inner join moments
        on
            encounters.patient_id = moments.patient_id
            and encounters.start_date between moments.as_of and {{ add_days('moments.as_of', 1) }}
    group by moments.patient_id, moments.as_of
),

bills as (
    select patient_id, known_date, amount from charges
    union all
    select patient_id, known_date, price from prescriptions
),

-- Each band is twice the one before, whatever the currency.
costs as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        floor(log2(greatest(cast(sum(bills.amount) as double), 1))) as band
    from {{ known_at_snapshots('bills', 'moments') }}
    group by snapshots.patient_id, snapshots.as_of
),

-- Lowest for a stay under way, then by how lately it ended; a stay before an emergency visit.
hospital_use as (
    select
        snapshots.patient_id,
        snapshots.as_of,
        min(
            case
                {% for most in [-1, 0, 7, 30, 90] %}
                    when {{ days_out }} <= {{ most }} then {{ 2 * loop.index0 }}
                {% endfor %}
                else 10
            end + case when hospital_visits.setting = 'inpatient' then 0 else 1 end
        ) as band
    from {{ known_at_snapshots('hospital_visits', 'moments', known='start_date') }}
    group by snapshots.patient_id, snapshots.as_of
),

marked as (
    select distinct
        hallmarks.programme,
        snapshots.patient_id,
        snapshots.as_of
    from {{ known_at_snapshots('hallmarks', 'moments') }}
),

in_another as (
    select distinct
        everyone.programme,
        everyone.patient_id,
        everyone.as_of
    from everyone
    inner join starts
        on
            everyone.patient_id = starts.patient_id
            and everyone.programme <> starts.given_name
            and starts.start_date <= {{ add_days('everyone.as_of', 1) }}
    -- Within a trial, that would be the offer being taken up.
    where starts.is_enrolled and not everyone.is_trial
),

described as (
    select
        everyone.*,
        cast(coalesce(costs.band, 0) as integer) as cost_band,
        cast(coalesce(hospital_use.band, 12) as integer) as hospital_band,
        coalesce(seen.is_that_day, false) as is_seen_that_day,
        marked.patient_id is not null as has_hallmark,
        in_another.patient_id is not null as is_in_another
    from everyone
    {% for found in ['costs', 'hospital_use', 'seen', 'marked', 'in_another'] %}
        left join {{ found }}
            on
                everyone.patient_id = {{ found }}.patient_id
                and everyone.as_of = {{ found }}.as_of
                {% if found in ['marked', 'in_another'] %}
                    and everyone.programme = {{ found }}.programme
                {% endif %}
    {% endfor %}
    -- A visit on the next day would have moved an enrollee's index date, unless one already had.
    where
        everyone.is_enrolled
        or everyone.is_trial
        or coalesce(seen.is_that_day, true)
        or hospital_use.band in (2, 3)
),

drawn as (
    select
        *,
        count(case when is_enrolled then 1 end) over (partition by programme) as enrolled_count,
        count(case when is_enrolled then 1 end) over (partition by {{ stratum }}) as enrolled_alike,
        row_number() over (
            partition by {{ stratum }}, is_enrolled
            order by is_same_day desc, md5(patient_id || '|' || cast(as_of as string))
        ) as place
    from described
)

select
    programme,
    patient_id,
    as_of,
    is_trial,
    is_enrolled,
    {{ strata }}
from drawn
-- From 5 to 20 for each enrollee: 10,000 in all, where that lies between.
where
    is_enrolled
    or is_trial
    or place <= enrolled_alike * least(greatest(10000 / greatest(enrolled_count, 1), 5), 20)
