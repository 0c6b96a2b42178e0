-- Spiegelhalter, Funnel plots for comparing institutional performance, Stat Med 24(8), 2005.
with scored as (
    select
        disease_group,
        facility_id,
        cast(actual_cost as double) as observed,
        cast(case_mix_cost as double) as expected
    from {{ ref('stay_costs') }}
    where facility_id is not null and case_mix_cost > 0
),

disease_groups as (
    {{ disease_groups(ref('diseases')) }}
),

summed as (
    select
        coalesce(disease_group, '(all)') as disease_group,
        facility_id,
        count(*) as stays,
        {{ exact_sum('observed') }} as observed,
        {{ exact_sum('expected') }} as expected,
        {{ exact_sum('expected * expected') }} as expected_squares,
        {{ exact_sum('observed * expected') }} as products,
        {{ exact_sum('observed * observed') }} as observed_squares
    from scored
    group by facility_id, rollup (disease_group)
),

-- A stay's error is taken to grow with its expected cost, around its own hospital's ratio.
scattered as (
    select
        *,
        observed_squares - 2 * products * observed / expected
        + expected_squares * power(observed / expected, 2) as squared_errors,
        expected_squares * power(observed / expected, 2) * (stays - 1) / stays as squared_sizes
    from summed
),

pooled as (
    select
        disease_group,
        {{ exact_sum('observed') }} / {{ exact_sum('expected') }} as overall_ratio,
        {{ exact_sum('squared_errors') }} / {{ exact_sum('squared_sizes') }} as dispersion
    from scattered
    group by disease_group
    having count(*) > 1 and sum(stays - 1) >= 10
),

compared as (
    select
        scattered.disease_group,
        scattered.facility_id,
        scattered.stays,
        scattered.observed,
        scattered.expected * pooled.overall_ratio as expected,
        scattered.observed / scattered.expected / pooled.overall_ratio as ratio,
        greatest(pooled.dispersion, 1e-6) * scattered.expected_squares
        / power(scattered.expected, 2) as variance
    from scattered
    inner join pooled on scattered.disease_group = pooled.disease_group
),

spread as (
    {{ between_variance('compared', 'ratio') }}
),

hospitals as (
    select
        compared.facility_id,
        1 + (compared.ratio - 1) * spread.between_variance
        / (spread.between_variance + compared.variance) as shrunk_ratio
    from compared
    inner join spread on compared.disease_group = spread.disease_group
    where compared.disease_group = '(all)'
),

peers as (
    select
        compared.disease_group,
        {{ exact_sum('compared.expected * hospitals.shrunk_ratio') }}
        / {{ exact_sum('compared.expected') }} as shrunk_ratio
    from compared
    inner join hospitals on compared.facility_id = hospitals.facility_id
    group by compared.disease_group
),

-- A hospital's few stays of one disease say less about its prices than all of its stays do.
anchored as (
    select
        compared.*,
        case
            when compared.disease_group = '(all)' then 1
            else hospitals.shrunk_ratio / peers.shrunk_ratio
        end as anchor
    from compared
    inner join hospitals on compared.facility_id = hospitals.facility_id
    inner join peers on compared.disease_group = peers.disease_group
),

own_spread as (
    {{ between_variance('anchored', '(ratio - anchor)') }}
),

-- Limits are set on the log scale, since a small hospital's ratio is skewed and never below zero.
limited as (
    select
        anchored.*,
        anchored.anchor + (anchored.ratio - anchored.anchor) * own_spread.between_variance
        / (own_spread.between_variance + anchored.variance) as shrunk_ratio,
        exp(1.959964 * sqrt(anchored.variance)) as limit_95,
        exp(3.090232 * sqrt(anchored.variance)) as limit_998,
        exp(1.959964 * sqrt(anchored.variance + spread.between_variance)) as limit_of_spread
    from anchored
    inner join spread on anchored.disease_group = spread.disease_group
    inner join own_spread on anchored.disease_group = own_spread.disease_group
)

select
    limited.disease_group,
    disease_groups.disease_group_name,
    limited.facility_id,
    limited.stays,
    {{ money('limited.observed') }} as observed_cost,
    {{ money('limited.expected') }} as expected_cost,
    limited.ratio,
    sqrt(limited.variance) as standard_error,
    limited.shrunk_ratio,
    1 / limited.limit_95 as limit_95_low,
    limited.limit_95 as limit_95_high,
    1 / limited.limit_998 as limit_998_low,
    limited.limit_998 as limit_998_high,
    1 / limited.limit_of_spread as spread_low,
    limited.limit_of_spread as spread_high,
    case
        when limited.ratio > limited.limit_998 then 'above'
        when limited.ratio < 1 / limited.limit_998 then 'below'
        else 'within'
    end as verdict
from limited
inner join disease_groups on limited.disease_group = disease_groups.disease_group
