{{ claims_model('view') }}

with coded as (
    select
        *,
        diagnosis_system as system,
        diagnosis_codes as codes,
        poa_flags as flags
    from {{ ref('claim_final_lines') }}
    where action <> 'reversal' and is_outranked is not true
)

{# US claims changed to ICD-10 on 1 October 2015. Staging tells any other code by its shape. #}
{% set by_date %}
case
    when {{ matches('upper(code)', 'V[0-9]{2}[.]?[0-9]{0,2}|E[089][0-9]{2,3}') }}
        then if(start_date < '2015-10-01', 'icd9', 'icd10')
end
{% endset %}
{{ codes_of_claims('coded', ref('claim_encounters'), by_date) }}
