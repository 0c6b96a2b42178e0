with member_months as (
    select * from {{ ref('member_months') }}
),

member_services as (
    select * from {{ ref('member_services') }}
),

dimensions as (
    select * from {{ ref('member_dimensions') }}
),

months as (
    select distinct month_start from {{ ref('dim_date') }}
    where is_in_data
),

covered as not materialized (
    select patient_id, month_start, member_months from member_months
    where covered_days > 0 and month_start in (select months.month_start from months)
),

used as not materialized (
    select * from member_services
    where is_covered and month_start in (select months.month_start from months)
),

members as (
    select
        year(month_start) as year,
        dimension,
        value,
        bit_count(bit_or(1 << month(month_start))) as months,
        count(distinct patient_id) as members,
        {{ exact_sum('member_months') }} as member_months
    from ({{ by_dimension('covered', 'dimensions') }}) as cut
    group by year(month_start), dimension, value
),

services as (
    select
        year(month_start) as year,
        dimension,
        value,
        coalesce(service_category, '(all)') as service_category,
        count(distinct patient_id) as users,
        sum(units) as units,
        sum(cost) as cost
    from ({{ by_dimension('used', 'dimensions') }}) as cut
    group by year(month_start), dimension, value, rollup (service_category)
),

categories as (
    select
        service_category,
        count(cost) > 0 as has_cost
    from services
    group by service_category
),

-- A group that used none of a service has a row too, so that its members are in a summed rate.
-- A late bill may fall in a year in which its group has no members.
cuts as (
    select year, dimension, value from members
    union
    select year, dimension, value from services
),

totals as (
    select
        cuts.*,
        categories.service_category,
        coalesce(members.months, 0) as months,
        coalesce(members.members, 0) as members,
        coalesce(members.member_months, 0) as member_months,
        coalesce(services.users, 0) as users,
        case when categories.service_category <> '(all)' then coalesce(services.units, 0) end
            as units,
        {{ money_if('categories.has_cost', 'services.cost') }} as cost
    from cuts
    cross join categories
    left join members
        on
            cuts.year = members.year
            and cuts.dimension = members.dimension
            and cuts.value = members.value
    left join services
        on
            cuts.year = services.year
            and cuts.dimension = services.dimension
            and cuts.value = services.value
            and categories.service_category = services.service_category
)

select
    cast(year as integer) as year,
    dimension,
    value,
    service_category,
    cast(months as integer) as months,
    members,
    member_months,
    users,
    cast(units as bigint) as units,
    cost,
    {{ share('cost', 'member_months') }} as cost_per_member_month,
    {{ share('12000 * units', 'member_months') }} as use_per_1000,
    {{ share('cost', 'units') }} as cost_per_unit
from totals
order by year, dimension, value, service_category
