{{ connector('mimic') }}

with transfers as (
    select * from {{ ref('mimic_transfers') }}
)

{{ left_out('labevents', 'results with no number', raw_table('mimic', 'labevents')) }}
where valuenum is null and defect is null
union all
{{ left_out('prescriptions', 'base fluids', raw_table('mimic', 'prescriptions')) }}
where drug_type = 'BASE' and defect is null
union all
{{ left_out('transfers', 'moves within a stay', 'transfers') }}
where not is_emergency_visit and defect is null
union all
{{ damaged_look_ups('mimic', ['services', 'd_labitems']) }}
union all
select 'shifted_dates', null, null, null
