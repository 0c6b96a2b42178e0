with scores as (
    select * from {{ ref('score_patient_cost') }}
),

reasons as (
    select * from {{ ref('int_patient_cost_reasons') }}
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
    {{ share(money('scores.expected_cost'), 'everyone.mean_cost') }} as relative_risk,
    coalesce(reasons.reasons, 'nothing recorded raises the cost much') as reasons
from scores
cross join everyone
left join reasons on scores.patient_id = reasons.patient_id
