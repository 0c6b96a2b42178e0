{{ connector('synthea') }}

with payers as (
    select
        id,
        min(name) as name
    from {{ raw_table('synthea', 'payers') }}
    where defect is null
    group by id
),

spans as (
    select
        transitions.* replace (coalesce(payers.name, transitions.payer) as payer)
    from {{ raw_table('synthea', 'payer_transitions') }} as transitions
    left join payers on transitions.payer = payers.id
)

select
    patient as patient_id,
    {% for side, day in [('start', '-01-01'), ('end', '-12-31')] %}
        case
            when {{ side }}_date is not null then {{ side }}_date
            -- Cover that has not ended does so in the last year that Java can count to.
            when {{ matches(side ~ '_year', '[+]?[0-9]{5}.*') }} then '9999-12-31'
            else left({{ side }}_year || '{{ day }}', 10)
        end as {{ side }}_date,
    {% endfor %}
    payer,
    source_file,
    source_line,
    defect
from spans
