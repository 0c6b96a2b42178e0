{% set history_days = days_between(
    'greatest(cover.start_date, period.data_start)', 'moments.as_of'
) %}

with outcomes as (
    select * from {{ ref('input_outcomes') }}
),

cut_offs as (
    select * from {{ ref('int_cut_offs') }}
),

anniversaries as (
    select * from {{ ref('int_anniversaries') }}
),

discharges as (
    select * from {{ ref('int_discharges') }}
),

features as (
    select * from {{ ref('patient_features') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

-- A long horizon also learns its yearly hazard from the years too recent to have seen it out.
yearly_outcomes as (
    select outcomes.outcome
    from outcomes
    where
        outcomes.horizon_months > 12
        and outcomes.cost_percentile is null
        and outcomes.outcome in (
            select cut_offs.outcome from cut_offs
            where cut_offs.years_back > 0
        )
),

steps as (
    select
        outcomes.outcome,
        cut_offs.years_back,
        bool_or(cut_offs.outcome is not null) as is_whole,
        bool_or(yearly_outcomes.outcome is not null) as is_yearly
    from outcomes
    left join yearly_outcomes on outcomes.outcome = yearly_outcomes.outcome
    inner join cut_offs on coalesce(cut_offs.outcome, yearly_outcomes.outcome) = outcomes.outcome
    group by outcomes.outcome, cut_offs.years_back
),

first_diagnosed as (
    select
        outcome,
        patient_id,
        min(case when role = 'cohort' then known_date end) as in_cohort,
        min(case when role = 'eligible' then known_date end) as eligible,
        min(case when role = 'excluded' then known_date end) as excluded
    from {{ ref('int_listed_records') }}
    group by outcome, patient_id
),

moments as (
    select
        outcomes.outcome,
        anniversaries.patient_id,
        anniversaries.as_of,
        {{ shift_period_end(
            'anniversaries.as_of',
            'case when steps.is_whole then outcomes.horizon_months else 12 end'
        ) }} as ends,
        steps.is_whole,
        steps.is_yearly,
        anniversaries.years_back,
        anniversaries.years_back = 0 as is_scored,
        -- Without a coverage table, someone not yet seen is in the data only for a later visit.
        anniversaries.years_back > 0
        and (
            period.has_coverage or coalesce(patients.first_visit_date <= anniversaries.as_of, false)
        )
            as is_learnt_from
    from anniversaries
    inner join steps on anniversaries.years_back = steps.years_back
    inner join outcomes on steps.outcome = outcomes.outcome
    inner join patients on anniversaries.patient_id = patients.patient_id
    cross join period

    union all
    select
        outcomes.outcome,
        discharges.patient_id,
        discharges.as_of,
        {{ add_days('discharges.as_of', 30) }} as ends,
        true as is_whole,
        false as is_yearly,
        {{ age_on('discharges.as_of', 'period.as_of') }} as years_back,
        true as is_scored,
        -- Features are by the day, so they would already show a return on the day of discharge.
        not bool_or(discharges.is_back_that_day)
        and discharges.as_of >= period.data_start
        and (
            period.has_shifted_dates
            or {{ age_on('discharges.as_of', 'period.as_of') }} < settings.training_years
        ) as is_learnt_from
    from discharges
    inner join outcomes on outcomes.is_at_discharge
    cross join period
    cross join settings
    group by
        outcomes.outcome, discharges.patient_id, discharges.as_of, period.as_of,
        period.data_start, period.has_shifted_dates, settings.training_years
)

select
    moments.outcome,
    moments.patient_id,
    moments.as_of,
    moments.ends,
    moments.is_scored,
    moments.is_learnt_from and moments.is_whole as is_learnt_from,
    moments.is_learnt_from and moments.is_yearly as is_person_year,
    -- A new member's old disease would look like onset. Without coverage, a first visit joins them.
    round(features.covered_share * 12) >= outcomes.washout_months
    and (
        period.has_coverage
        or outcomes.washout_months = 0
        or coalesce(
            round(({{ days_between('patients.first_visit_date', 'moments.as_of') }} + 1) / 30.4)
            >= outcomes.washout_months,
            false
        )
    ) as is_past_washout,
    cast(
        least(36, greatest(0, floor(({{ history_days }} + 1) / 30.4))) as integer
    ) as history_months,
    features.age,
    patients.sex,
    -- The last day of the row's year. Shifted dates have no years in common, so all share one.
    case
        when period.has_shifted_dates then period.as_of
        else {{ shift_period_end('period.as_of', '-12 * moments.years_back') }}
    end as year_end,
    {{ person_key('patients') }} as person_key,
    case
        when features.age is null then 'age'
        when features.age < outcomes.min_age or features.age > outcomes.max_age then 'age'
        when round(features.covered_share * 12) < outcomes.min_cover_months then 'cover'
        when
            (
                outcomes.needs_cohort_diagnosis
                and not coalesce(diagnosed.in_cohort <= moments.as_of, false)
            )
            or (
                outcomes.needs_own_diagnosis
                and not coalesce(diagnosed.eligible <= moments.as_of, false)
            )
            then 'diagnoses'
        when diagnosed.excluded <= moments.as_of then 'without_diagnoses'
    end as left_out_by
from moments
inner join outcomes on moments.outcome = outcomes.outcome
inner join patients on moments.patient_id = patients.patient_id
inner join features on moments.patient_id = features.patient_id and moments.as_of = features.as_of
left join cover
    on
        moments.patient_id = cover.patient_id
        and moments.as_of between cover.start_date and cover.end_date
left join first_diagnosed as diagnosed
    on moments.outcome = diagnosed.outcome and moments.patient_id = diagnosed.patient_id
cross join period
