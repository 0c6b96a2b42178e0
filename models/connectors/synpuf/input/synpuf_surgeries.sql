{{ connector('synpuf') }}

with lines as (
    select * from {{ ref('synpuf_lines') }}
),

coded as (
    select
        *,
        'icd9' as system,
        procedure_codes as codes
    from lines
    union all
    select
        *,
        'hcpcs' as system,
        operations as codes
    from lines
)

{{ codes_of_claims('coded', ref('synpuf_claims')) }}
