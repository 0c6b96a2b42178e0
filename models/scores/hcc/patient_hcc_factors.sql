with members as (
    select * from {{ ref('int_hcc_members') }}
    where fault is null
),

coded as (
    select * from {{ ref('int_hcc_conditions') }}
    where purpose = 'score'
),

coefficients as (
    select * from {{ code_table('hcc_coefficients') }}
),

interactions as (
    select * from {{ code_table('hcc_interactions') }}
),

-- A new enrollee's score rests on demographics alone.
conditions as (
    select
        coded.*,
        members.segment
    from coded
    inner join members on coded.patient_id = members.patient_id and coded.year = members.year
    where not members.is_new_enrollee
),

clinical as (
    select patient_id, year, segment, 'HCC' || hcc as factor, hcc, code, last_date
    from conditions

    union all
    select
        conditions.patient_id, conditions.year, conditions.segment, interactions.factor,
        null, null, null
    from conditions
    inner join interactions on conditions.hcc = interactions.hcc
    group by conditions.patient_id, conditions.year, conditions.segment, interactions.factor
    having min(interactions.side) <> max(interactions.side)

    union all
    select
        patient_id, year, segment, case when count(*) >= 10 then 'D10P' else 'D' || count(*) end,
        null, null, null
    from conditions
    group by patient_id, year, segment
),

demographic as (
    select
        members.patient_id,
        members.year,
        members.segment,
        coefficients.factor
    from members
    inner join coefficients
        on
            members.segment = coefficients.segment
            and members.sex = coefficients.sex
            and members.rated_age between coalesce(coefficients.min_age, 0)
            and coalesce(coefficients.max_age, members.rated_age)
            and coalesce(members.has_medicaid = coefficients.has_medicaid, true)
            and coalesce(members.is_originally_disabled = coefficients.is_originally_disabled, true)
),

factors as (
    select * from clinical
    union all
    select *, null, null, null from demographic
)

select
    factors.patient_id,
    factors.year,
    factors.factor,
    coefficients.kind,
    coefficients.description,
    cast(coefficients.coefficient as double) as coefficient,
    factors.hcc,
    factors.code,
    factors.last_date
from factors
inner join coefficients
    on factors.segment = coefficients.segment and factors.factor = coefficients.factor
where coefficients.coefficient <> 0 or coefficients.kind = 'condition'
