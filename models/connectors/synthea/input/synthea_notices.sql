{{ connector('synthea') }}

{{ left_out(
    'observations', 'text results and quality-of-life scores', raw_table('synthea', 'observations')
) }}
where {{ synthea_is_not_measured() }} and defect is null
union all
{{ left_out(
    'encounters', 'the charge of an encounter with no cost', raw_table('synthea', 'encounters')
) }}
where total_claim_cost is null and defect is null
union all
{{ damaged_look_ups('synthea', ['providers', 'payers']) }}
