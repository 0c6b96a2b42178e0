with scores as (
    select
        'patient_cost' as outcome,
        patient_id,
        as_of,
        factors
    from {{ ref('score_patient_cost') }}
),

reasons as (
    {{ worded_reasons(
        'scores', ref('feature_phrases'), ref('int_feature_labels'), ref('int_reason_evidence')
    ) }}
)

select
    patient_id,
    {{ joined_in_order('reason', '; ', 'rank') }} as reasons
from reasons
group by patient_id
