{{ connector('claims') }}
{{ config(materialized='view') }}

{% set medical_claims = raw_table('claims', 'medical_claims') %}
{% set claim_details = raw_table('claims', 'claim_details') %}
{% set pharmacy_claims = raw_table('claims', 'pharmacy_claims') %}
{% set codes %}
revenue_code,
hcpcs_code,
{{ icd_version('diagnosis_version') }} as diagnosis_system,
{{ icd_version('procedure_version') }} as procedure_system,
{{ listed('procedure_code') }} as procedure_codes
{% endset %}
{% set header = [
    'patient_id', 'data_source', 'claim_type', 'claim_status', 'frequency', 'original_claim_id',
    'paid_date', 'bill_type', 'place_of_service'
] %}

with medical as not materialized (
    select
        {{ flat_claim_columns(medical_claims) }},
        {{ codes }},
        claim_type,
        start_date,
        end_date,
        line_start_date,
        line_end_date,
        admission_date,
        discharge_date,
        admit_type,
        discharge_disposition,
        bill_type,
        place_of_service,
        provider_id,
        specialty,
        facility_id,
        certification_number,
        lower(is_claim_total) in ('true', 'yes', 'y', '1') as is_claim_total,
        {{ listed('diagnosis_code') }} as diagnosis_codes,
        {{ listed('present_on_admission') }} as poa_flags
    from {{ medical_claims }}
),

details as not materialized (
    select
        {{ source_key('claim_id') }} as claim_id,
        {{ source_key('member_id') }} as member_id,
        {{ codes }},
        -- A code's place in the list is its rank. One with no rank is not the main one.
        list_resize(
            []::varchar[], least(greatest(coalesce({{ as_count('diagnosis_rank') }}, 2), 1), 99) - 1
        ) as earlier,
        earlier || {{ listed('diagnosis_code') }} as diagnosis_codes,
        earlier || {{ listed('present_on_admission') }} as poa_flags,
        source_file,
        source_line,
        defect
    from {{ claim_details }}
),

-- Where versions of a claim share an id, its details go with the last that takes nothing back.
headers as (
    select claim_id, {{ header | join(', ') }}
    from medical
    where defect is null and claim_id in (select details.claim_id from details)
    qualify row_number() over (
        partition by claim_id, patient_id
        order by
            amount like '-%' asc nulls first, paid_date desc nulls last, source_file desc,
            source_line desc
    ) = 1
),

lines as not materialized (
    select * from medical

    union all by name
    select
        -- `exclude` takes bare names.
        details.* exclude (member_id, earlier, defect),  -- noqa: RF02
        {% for column in header %}
            headers.{{ column }},
        {% endfor %}
        concat(details.source_file, ':', details.source_line) as line_number,
        coalesce(
            details.defect, case when headers.claim_id is null then 'unknown claim' end
        ) as defect
    from details
    left join headers
        on
            details.claim_id = headers.claim_id
            and coalesce(details.member_id = headers.patient_id, true)

    union all by name
    select
        {{ flat_claim_columns(pharmacy_claims) }},
        'pharmacy' as claim_type,
        fill_date as start_date,
        ndc,
        drug_name,
        days_supply,
        quantity
    from {{ pharmacy_claims }}
)

select * rename (patient_part as patient_amount) from lines
