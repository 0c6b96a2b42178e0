{{ events_in_marts(
    ref('stg_prescriptions'), ref('int_visit_encounters'), ref('int_period'),
    ['product', 'substance', 'drug_group', 'drug', 'price', 'copay', 'filled']
) }}
