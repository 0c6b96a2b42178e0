{% set sized = [
    ('charges', 'amount', 'category'),
    ('prescriptions', 'price', 'drug'),
    ('measurements', 'value', 'name, unit')
] %}

with period as (
    select * from {{ ref('int_period') }}
),

{% for table, column, kind in sized %}
    -- Sizes to two digits or so make a short list, whose quantiles cost next to nothing.
    {{ table }}_sizes as (
        select
            {{ kind }},
            round(log10(abs(cast({{ column }} as double))), 2) as size,
            count(*) as size_count,
            count(*) filter (where {{ column }} < 0) as negative_count,
            min(abs(cast({{ column }} as double))) as least_value
        from ({{ kept(ref('stg_' ~ table)) }}) as kept_rows
        where {{ column }} <> 0
        group by all
    ),

    {{ table }}_usual as (
        select
            {{ kind }},
            min(least_value) filter (where share_up_to >= 0.5) as usual,
            min(least_value) filter (where share_up_to >= 0.99) as high,
            sum(negative_count) < 0.005 * sum(size_count) as is_positive
        from (
            select
                *,
                sum(size_count) over (partition by {{ kind }} order by size)
                / sum(size_count) over (partition by {{ kind }}) as share_up_to
            from {{ table }}_sizes
        ) as ranked
        group by {{ kind }}
        having sum(size_count) >= 5
    ),
{% endfor %}

ages as (
    select
        patients.source_file,
        patients.source_line,
        {{ age_on('patients.birth_date', 'least(patients.death_date, period.as_of)') }} as age
    from ({{ kept(ref('stg_patients')) }}) as patients
    cross join period
    -- Where each patient's dates are shifted, as_of is no day in their life.
    where not period.has_shifted_dates
),

listed (source_table, file, line, column_name, rule, value, compared_with) as (
    select 'patients', source_file, source_line, 'birth_date', 'gives an age above 115', age, 115
    from ages
    where age > 115

    union all
    select 'patients', source_file, source_line, 'birth_date', 'is years after the data', age, 0
    from ages
    where age < -2

    union all
    select
        'visits', source_file, source_line, 'end_date', 'is over a year after the start',
        {{ days_between('start_date', 'end_date') }}, 366
    from ({{ kept(ref('stg_visits')) }}) as visits
    where {{ days_between('start_date', 'end_date') }} > 366

    {% for table, column, kind in sized %}
        union all
        select
            '{{ table }}', kept_rows.source_file, kept_rows.source_line, '{{ column }}',
            'is far above the usual', kept_rows.{{ column }}, kinds.usual
        from ({{ kept(ref('stg_' ~ table)) }}) as kept_rows
        inner join {{ table }}_usual as kinds using ({{ kind }})  -- noqa: ST07
        where
            abs(kept_rows.{{ column }})
            >= least(1000 * kinds.usual, greatest(100 * kinds.usual, 10 * kinds.high))
    {% endfor %}

    union all
    select
        'measurements', results.source_file, results.source_line, 'value', 'is negative',
        results.value, kinds.usual
    from ({{ kept(ref('stg_measurements')) }}) as results
    inner join measurements_usual as kinds
        on results.name = kinds.name and results.unit = kinds.unit
    where results.value < 0 and kinds.is_positive

    {% for table, part, whole in [
        ('charges', 'patient_amount', 'amount'), ('prescriptions', 'copay', 'price')
    ] %}
        union all
        select
            '{{ table }}', source_file, source_line, '{{ part }}', 'is above {{ whole }}',
            {{ part }}, {{ whole }}
        from ({{ kept(ref('stg_' ~ table)) }}) as kept_rows
        where {{ part }} > {{ whole }} and {{ whole }} >= 0
    {% endfor %}
)

select
    source_table,
    file,
    line,
    column_name,
    rule,
    cast(max(value) as double) as value,
    cast(arg_max(compared_with, (value, compared_with)) as double) as compared_with,
    count(*) as row_count
from listed
group by source_table, file, line, column_name, rule
