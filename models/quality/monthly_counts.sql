{{ config(materialized='ephemeral') }}

with months as (
    select
        cast(unnest(
            generate_series({{ month_of('data_start') }}, as_of, interval 1 month)
        ) as date) as month,
        data_start,
        as_of,
        has_shifted_dates
    from {{ ref('int_period') }}
),

spans as (
    select
        start_date,
        end_date,
        count(*) as span_count
    from (
        select
            {{ month_of('start_date') }} as start_date,
            {{ month_of('end_date') }} as end_date
        from ({{ kept(ref('stg_coverage')) }}) as coverage
    ) as in_months
    group by start_date, end_date
),

counted (source_table, day, row_count) as (
    -- Cover is counted while it runs, as most of it starts in January.
    select 'coverage', months.month, sum(spans.span_count)
    from spans
    inner join months
        on months.month between spans.start_date and coalesce(spans.end_date, date '9999-12-31')
    group by months.month

    union all
    select 'visits', month_start, visit_count from {{ ref('int_visit_months') }}

    {% for table in input_columns() if table not in [
        'patients', 'coverage', 'visits', 'enrolments'
    ] %}
        union all
        select '{{ table }}', booked_date, count(*)
        from ({{ kept(ref('stg_' ~ table)) }}) as kept_rows
        group by booked_date
    {% endfor %}
),

by_month as (
    select
        source_table,
        {{ month_of('day') }} as month,
        sum(row_count) as row_count
    from counted
    group by all
),

-- Yearly summaries are dated 31 December, or at a death. Only their Decembers can be compared.
source_tables as (
    select
        source_table,
        sum(case when month(day) = 12 and day(day) = 31 then row_count else 0 end)
        >= 0.8 * sum(row_count) as is_yearly
    from counted
    group by source_table
)

select
    source_tables.source_table,
    months.month,
    cast(coalesce(by_month.row_count, 0) as bigint) as row_count,
    not months.has_shifted_dates
    and (month(months.month) = 12 or not source_tables.is_yearly)
    and months.month >= months.data_start
    and last_day(months.month) <= months.as_of as is_comparable
from source_tables
cross join months
left join by_month
    on source_tables.source_table = by_month.source_table and months.month = by_month.month
