with conditions as (
    select * from {{ ref('int_hcc_conditions') }}
),

members as (
    select * from {{ ref('int_hcc_members') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

coverage as (
    {{ kept(ref('stg_coverage')) }}
),

period as (
    select * from {{ ref('int_period') }}
),

categories as (
    select * from {{ code_table('hcc_categories') }}
),

hierarchies as (
    select * from {{ code_table('hcc_hierarchies') }}
),

coefficients as (
    select * from {{ code_table('hcc_coefficients') }}
),

cover as (
    select
        coverage.patient_id,
        max(least(coverage.end_date, period.data_end)) as last_day
    from coverage
    cross join period
    where
        coverage.start_date <= period.data_end
        and coalesce(coverage.end_date >= period.as_of, true)
    group by coverage.patient_id
),

roster as (
    {{ roster_end('cover') }}
),

reachable as (
    select patients.patient_id
    from patients
    cross join period
    where
        coalesce(patients.death_date > period.data_end, true)
        and (
            not period.has_coverage
            or patients.patient_id in (
                select cover.patient_id from cover
                inner join roster on cover.last_day >= roster.last_day
            )
        )
),

this_year as (
    select patient_id, hcc from conditions
    where purpose = 'this year'
),

-- A graver category of the same disease stands for the milder.
recaptured as (
    select patient_id, hcc from this_year
    union
    select this_year.patient_id, hierarchies.milder_hcc
    from this_year
    inner join hierarchies on this_year.hcc = hierarchies.hcc
),

milder as (
    select
        this_year.patient_id,
        hierarchies.hcc,
        min(this_year.hcc) as milder_hcc
    from this_year
    inner join hierarchies on this_year.hcc = hierarchies.milder_hcc
    group by this_year.patient_id, hierarchies.hcc
)

select
    conditions.patient_id,
    conditions.year,
    conditions.hcc,
    categories.description,
    conditions.code,
    conditions.last_date,
    cast(coefficients.coefficient as double) as coefficient,
    milder.milder_hcc
from conditions
inner join reachable on conditions.patient_id = reachable.patient_id
inner join categories on conditions.hcc = categories.hcc
inner join members on conditions.patient_id = members.patient_id and conditions.year = members.year
left join coefficients
    on
        members.community_segment = coefficients.segment
        and 'HCC' || conditions.hcc = coefficients.factor
left join recaptured
    on conditions.patient_id = recaptured.patient_id and conditions.hcc = recaptured.hcc
left join milder on conditions.patient_id = milder.patient_id and conditions.hcc = milder.hcc
where
    conditions.purpose = 'last year' and recaptured.hcc is null
    -- A crisis of diabetes or heart failure need not return, if the disease itself is coded.
    and (conditions.hcc not in (36, 224, 225) or milder.milder_hcc is null)
