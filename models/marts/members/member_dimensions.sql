with own as (
    select * from {{ ref('int_dimension_spans') }}
),

coverage as (
    select * from {{ ref('coverage') }}
),

months as (
    select * from {{ ref('int_months') }}
),

period as (
    select * from {{ ref('int_period') }}
),

-- Payer and plan share their spans and their order, so a month takes both from one cover.
spans as (
    select patient_id, dimension, value, start_date, end_date, value as tie_break from own
    {% for column in ['payer', 'plan'] %}
        union all
        select
            patient_id,
            '{{ column }}' as dimension,
            {{ column }} as value,
            start_date,
            end_date,
            coalesce(payer, '') || '/' || coalesce(plan, '') as tie_break
        from coverage
        where (select count(named.{{ column }}) from coverage as named) > 0
    {% endfor %}
),

-- Most people have one value throughout, and need no month-by-month choice.
histories as (
    select
        spans.patient_id,
        spans.dimension,
        min(spans.value) as value,
        greatest(min(spans.start_date), min(period.data_start)) as start_date,
        min(coalesce(spans.value, '')) <> max(coalesce(spans.value, '')) as does_change
    from spans
    inner join period on spans.end_date >= period.data_start
    group by spans.patient_id, spans.dimension
),

rivals as (
    select
        spans.patient_id,
        spans.dimension,
        spans.value,
        months.month_start,
        row_number() over (
            partition by spans.patient_id, spans.dimension, months.month_start
            order by
                {{ days_shared(
                    'spans.start_date', 'spans.end_date', 'months.first_day', 'months.last_day'
                ) }} desc,
                spans.start_date desc,
                spans.tie_break asc nulls last
        ) as place
    from spans
    inner join histories
        on spans.patient_id = histories.patient_id and spans.dimension = histories.dimension
    inner join months on spans.start_date <= months.last_day and spans.end_date >= months.first_day
    where histories.does_change
),

chosen as (
    select
        *,
        lag(value) over (partition by patient_id, dimension order by month_start) as earlier_value
    from rivals
    where place = 1
),

-- A value holds until the next, so a bill that comes after cover has ended still has its plan.
runs as (
    select
        patient_id,
        dimension,
        value,
        month_start as start_date,
        lead(month_start) over (partition by patient_id, dimension order by month_start)
            as next_start
    from chosen
    where value is distinct from earlier_value
    union all
    select
        patient_id,
        dimension,
        value,
        {{ month_of('start_date') }} as start_date,
        cast(null as date) as next_start
    from histories
    where not does_change
)

select
    runs.patient_id,
    runs.dimension,
    runs.value,
    runs.start_date,
    coalesce({{ add_days('runs.next_start', -1) }}, last_day(period.as_of)) as end_date
from runs
cross join period
where runs.value is not null
