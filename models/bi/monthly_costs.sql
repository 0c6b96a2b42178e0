{% set parts = ['inpatient', 'emergency', 'outpatient', 'other', 'prescription'] %}

with member_months as (
    select * from {{ ref('fact_member_months') }}
),

period as (
    select * from {{ ref('int_period') }}
),

visits as (
    select * from {{ ref('int_visit_months') }}
),

months as (
    select
        month_start,
        {% for part in ['total', 'uncovered'] + parts %}
            sum({{ part }}_cost) as {{ part }}_cost,
        {% endfor %}
        {{ share('sum(covered_days)', 'day(last_day(month_start))') }} as member_months
    from member_months
    group by month_start
)

select
    months.month_start,
    months.member_months,
    {{ money('months.total_cost') }} as total_cost,
    {{ share('months.total_cost', 'months.member_months') }} as cost_per_member_month,
    {% for part in parts %}
        {{ share('months.' ~ part ~ '_cost', 'months.member_months') }}
            as {{ part }}_per_member_month,
    {% endfor %}
    {{ money('months.uncovered_cost') }} as uncovered_cost,
    not coalesce(visits.is_active, false) as has_few_visits,
    not period.has_coverage as is_cover_inferred
from months
cross join period
left join visits on months.month_start = visits.month_start
order by months.month_start
