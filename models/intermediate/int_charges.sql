{{ events_in_marts(
    ref('stg_charges'), ref('int_visit_encounters'), ref('int_period'),
    ['category', 'amount', 'patient_amount']
) }}
