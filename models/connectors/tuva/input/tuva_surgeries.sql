{{ connector('tuva') }}

with lines as (
    select * from {{ ref('tuva_lines') }}
),

coded as (
    select
        *,
        replace(lower(procedure_code_type), '-pcs', '') as system,
        procedure_codes as codes
    from lines
    union all
    select
        *,
        'hcpcs' as system,
        [operation] as codes
    from lines
)

{{ codes_of_claims('coded', ref('tuva_claims')) }}
