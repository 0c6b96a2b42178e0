{% set parts = ['inpatient', 'emergency', 'outpatient', 'other', 'prescription'] %}

with member_months as (
    select * from {{ ref('fact_member_months') }}
),

later_months as (
    select * from {{ ref('later_months') }}
),

period as (
    select * from {{ ref('int_period') }}
),

visits as (
    select * from {{ ref('int_visit_months') }}
),

completion as (
    select * from {{ ref('int_completion') }}
),

months as (
    select
        month_start,
        true as is_complete,
        {% for part in ['total', 'uncovered'] + parts %}
            sum({{ part }}_cost) as {{ part }}_cost,
        {% endfor %}
        {{ share('sum(covered_days)', 'day(last_day(month_start))') }} as member_months
    from member_months
    group by month_start
    union all by name
    select
        *,
        false as is_complete
    from later_months
),

-- The chain ladder takes in all charges, and members' have their share of what it finds.
scaled as (
    select
        months.*,
        case
            -- Paid dates cannot tell what is missing for another reason, such as a lost delivery.
            when
                months.month_start > period.complete_to
                and (period.lag_method = 'use' or completion.month_start is null) then null
            when completion.month_start is null and months.is_complete then 0
            when completion.unpaid = 0 then 0
            else {{ share('completion.unpaid', 'completion.billed') }}
        end as unpaid_ratio,
        coalesce({{ share('completion.standard_error', 'abs(completion.billed)') }}, 0)
            as error_ratio
    from months
    cross join period
    left join completion on months.month_start = completion.month_start
)

select
    scaled.month_start,
    scaled.is_complete,
    scaled.member_months,
    {{ money('scaled.total_cost') }} as total_cost,
    {% for name, part in [('cost', 'total')] + zip(parts, parts) | list %}
        case
            when scaled.is_complete
                then {{ share('scaled.' ~ part ~ '_cost', 'scaled.member_months') }}
        end as {{ name }}_per_member_month,
    {% endfor %}
    {{ money('scaled.uncovered_cost') }} as uncovered_cost,
    {{ share('1', '1 + scaled.unpaid_ratio') }} as completion_factor,
    {% for column, ratio in {
        'estimated_cost': 'scaled.unpaid_ratio',
        'estimated_cost_low': unpaid_bound('scaled.unpaid_ratio', 'scaled.error_ratio', -1),
        'estimated_cost_high': unpaid_bound('scaled.unpaid_ratio', 'scaled.error_ratio', 1)
    }.items() %}
        {{ money('scaled.total_cost + ' ~ nearest_cent('scaled.total_cost * (' ~ ratio ~ ')')) }}
            as {{ column }},
    {% endfor %}
    {{ nearest_cent('scaled.total_cost * scaled.unpaid_ratio') }} as unpaid_cost,
    not coalesce(visits.is_active, false) as has_few_visits,
    not period.has_coverage as is_cover_inferred
from scaled
cross join period
left join visits on scaled.month_start = visits.month_start
order by scaled.month_start
