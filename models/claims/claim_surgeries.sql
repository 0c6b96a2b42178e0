{{ claims_model('view') }}

with lines as not materialized (
    select
        *,
        cast(null as varchar[]) as flags
    from {{ ref('claim_final_lines') }}
    where action <> 'reversal' and is_outranked is not true
),

coded as (
    select
        *,
        replace(lower(procedure_system), '-pcs', '') as system,
        procedure_codes as codes
    from lines
    union all
    select
        *,
        'hcpcs' as system,
        [hcpcs_code] as codes
    from lines
    where is_operation
)

{% set by_shape %}
case
    when {{ matches('upper(code)', '[0-9A-Z]{7}') }} then 'icd10'
    when {{ matches('code', '[0-9]{1,2}[.]?[0-9]{1,2}') }} then 'icd9'
end
{% endset %}
{{ codes_of_claims('coded', ref('claim_encounters'), by_shape) }}
