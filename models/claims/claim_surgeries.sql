{{ claims_model('view') }}

{% set by_shape %}
case
    when {{ matches('upper(code)', '[0-9A-Z]{7}') }} then 'icd10'
    when {{ matches('code', '[0-9]{1,2}[.]?[0-9]{1,2}') }} then 'icd9'
end
{% endset %}

with lines as not materialized (
    select
        *,
        cast(null as varchar[]) as flags
    from {{ ref('claim_final_lines') }}
    where action <> 'reversal' and is_outranked is not true
),

-- The linter cannot count the columns behind `*`, here or in the last union.
coded as (
    select  -- noqa: AM07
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
),

operations as (
    {{ codes_of_claims('coded', ref('claim_encounters'), by_shape) }}
),

-- These are no features, so they keep the day on which they were done.
other_services as (
    select
        claims.visit_id,
        lines.patient_id,
        case
            when claims.visit_id is not null then cast({{ as_date('lines.line_date') }} as varchar)
        end as date,
        'hcpcs' as system,
        lines.hcpcs_code as code,
        min((lines.source_file, lines.source_line))[1] as source_file,
        min((lines.source_file, lines.source_line))[2] as source_line,
        lines.claim_defect as defect
    from lines
    {{ join_claims(ref('claim_encounters')) }}
    where
        lines.hcpcs_code <> '' and not lines.is_operation
        and not coalesce(lines.claim_defect like 'not final: %', false)
    group by all
)

select *, true as is_operation from operations  -- noqa: AM07
union all by name
select *, false as is_operation from other_services
