with anniversaries as (
    select * from {{ ref('int_anniversaries') }}
),

cut_offs as (
    select * from {{ ref('int_cut_offs') }}
    where outcome is null
),

features as (
    select * from {{ ref('patient_features') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

charges as (
    select * from {{ ref('int_charges') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

period as (
    select * from {{ ref('int_period') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

members as (
    select
        anniversaries.patient_id,
        anniversaries.as_of,
        {{ shift_period_end('anniversaries.as_of', 12) }} as ends,
        anniversaries.years_back,
        {{ shift_period_end('period.as_of', '-12 * anniversaries.years_back') }} as year_end,
        patients.sex,
        {{ person_key('patients') }} as person_key,
        -- Without a coverage table, someone not yet seen is in the data only for a later visit.
        period.has_coverage
        or coalesce(patients.first_visit_date <= anniversaries.as_of, false) as is_known
    from anniversaries
    inner join cut_offs on anniversaries.years_back = cut_offs.years_back
    inner join patients on anniversaries.patient_id = patients.patient_id
    inner join period on period.has_charges
    inner join settings on settings.predicts_patient_cost
),

-- Someone who leaves or dies part-way counts with what they cost. With no cover at all in the
-- year, the data cannot say.
followed as (
    select distinct
        members.patient_id,
        members.as_of,
        members.ends
    from members
    inner join cover
        on
            members.patient_id = cover.patient_id
            and members.as_of < cover.end_date
            and members.ends >= cover.start_date
    where members.years_back > 0 and members.is_known
),

bills as (
    select patient_id, booked_date, amount from charges
    union all
    select patient_id, booked_date, price from prescriptions
),

spent as (
    select
        followed.patient_id,
        followed.as_of,
        coalesce(sum(bills.amount), 0) as cost
    from followed
    left join bills
        on
            followed.patient_id = bills.patient_id
            and followed.as_of < bills.booked_date
            and followed.ends >= bills.booked_date
    group by followed.patient_id, followed.as_of
)

select
    members.patient_id,
    members.as_of,
    members.ends,
    members.year_end,
    members.person_key,
    features.age,
    members.sex,
    members.is_known,
    members.years_back = 0 as is_scored,
    features.covered_share,
    cast(features.cost_12m + features.prescription_cost_12m as double) as prior_cost,
    cast(spent.cost as double) as label
from members
inner join features on members.patient_id = features.patient_id and members.as_of = features.as_of
left join spent on members.patient_id = spent.patient_id and members.as_of = spent.as_of
