with scores as (
    select * from {{ ref('score_costs') }}
),

stays as (
    select * from {{ ref('stays') }}
)

select
    stays.visit_id,
    stays.patient_id,
    stays.facility_id,
    stays.year,
    stays.disease,
    stays.disease_group,
    stays.total_cost as actual_cost,
    {% for column in ['expected_cost', 'typical_cost', 'cost_low', 'cost_high', 'case_mix_cost'] %}
        {{ money('scores.' ~ column) }} as {{ column }},
    {% endfor %}
    scores.is_outlier,
    scores.outlier_reason,
    scores.outlier_category,
    {{ money('scores.excess_amount') }} as excess_amount,
    scores.q_value
from scores
inner join stays on scores.visit_id = stays.visit_id
