{{ connector('synpuf') }}

with coded as (
    select
        *,
        'icd9' as system,
        diagnosis_codes as codes
    from {{ ref('synpuf_lines') }}
)

{{ codes_of_claims('coded', ref('synpuf_claims')) }}
