{{ connector('claims') }}

{% for table, fed in {'medical_claims': 'charges', 'pharmacy_claims': 'prescriptions'}.items() %}
    {% set claims = raw_table('claims', table) %}
    select
        'billed_as_cost' as topic,
        '{{ fed }}' as source_table,
        '' as subject,
        count(billed_amount) as row_count
    from {{ claims }}
    where {{ has_only_billed(claims) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
