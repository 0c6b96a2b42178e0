{{ events_in_marts(
    ref('stg_diagnoses'), ref('int_visit_encounters'), ref('int_period'),
    ['system', 'code', 'rank', 'present_on_admission']
) }}
