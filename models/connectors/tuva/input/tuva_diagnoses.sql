{{ connector('tuva') }}

with coded as (
    select
        *,
        diagnosis_code_type as system,
        diagnosis_codes as codes
    from {{ ref('tuva_lines') }}
)

{{ codes_of_claims('coded', ref('tuva_claims')) }}
