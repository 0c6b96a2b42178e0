{{ events_in_marts(
    ref('stg_surgeries'), ref('int_visit_encounters'), ref('int_period'),
    ['system', 'code']
) }}
