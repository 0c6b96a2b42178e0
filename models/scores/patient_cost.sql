with scores as (
    select * from {{ ref('score_patient_cost') }}
),

everyone as (
    select avg({{ money('expected_cost') }}) as mean_cost from scores
)

select
    scores.patient_id,
    scores.as_of,
    {% for column in ['expected_cost', 'cost_low', 'cost_high'] %}
        {{ money('scores.' ~ column) }} as {{ column }},
    {% endfor %}
    {{ share(money('scores.expected_cost'), 'everyone.mean_cost') }} as relative_risk
from scores
cross join everyone
