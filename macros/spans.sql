{# One row for each unbroken run of the spans in `rows` that agree on `keys`. #}
{% macro merged_spans(rows, keys) %}
{%- set keys = keys | join(', ') %}
select
    {{ keys }},
    min(start_date) as start_date,
    max(end_date) as end_date
from (
    select
        *,
        -- The default frame takes in equal rows together, so their order cannot matter.
        sum(case when {{ days_between('covered_until', 'start_date') }} <= 1 then 0 else 1 end)
            over (partition by {{ keys }} order by start_date, end_date) as span_number
    from (
        select
            *,
            max(end_date) over (
                partition by {{ keys }}
                order by start_date, end_date
                rows between unbounded preceding and 1 preceding
            ) as covered_until
        from {{ rows }}
        where start_date <= end_date
    ) as sequenced
) as numbered
group by {{ keys }}, span_number
{% endmacro %}
