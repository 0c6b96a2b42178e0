{% set money_columns = {'charges': 'amount', 'prescriptions': 'price'} %}
{% set parts = {
    'kept': "status = 'kept'", 'duplicate': "status = 'duplicate'",
    'rejected': "status = 'rejected'", 'not_final': "reason like 'not final: %'"
} %}

-- What was read is counted before staging, so that a row lost or doubled there would show.
{% for table in input_columns() %}
    {% set column = money_columns.get(table) %}
    select
        '{{ table }}' as source_table,
        loaded.rows_read,
        staged.rows_kept,
        staged.rows_duplicate,
        staged.rows_rejected,
        loaded.amount_read,
        staged.amount_kept,
        staged.amount_duplicate,
        staged.amount_rejected,
        staged.rows_not_final,
        staged.amount_not_final
    from (
        select
            count(*) as rows_read,
            {{ money('coalesce(sum(' ~ as_money(column) ~ '), 0)' if column else 0) }}
                as amount_read
        from {{ ref('input_' ~ table) }}
    ) as loaded
    cross join (
        select
        {% for part, test in parts.items() %}
                count(*) filter (where {{ test }}) as rows_{{ part }},
                {{ money(
                    'coalesce(sum(case when ' ~ test ~ ' then ' ~ column ~ ' end), 0)'
                    if column else 0
                ) }} as amount_{{ part }}{{ ',' if not loop.last }}
        {% endfor %}
        from {{ ref('stg_' ~ table) }}
    ) as staged
    {% if not loop.last %}union all{% endif %}
{% endfor %}
