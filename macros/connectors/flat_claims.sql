{# A column that `repeats`, as a list. The reader puts the unit separator between its values, which may be ''. #}
{% macro listed(column) -%}
    string_split({{ column }}, chr(31))
{%- endmacro %}


{# Medicare writes 0 for ICD-10. An unknown version is left for the code's shape to tell. #}
{% macro icd_version(version) -%}
    case
        when {{ version }} = '0' or contains({{ version }}, '10') then 'icd10'
        when contains({{ version }}, '9') then 'icd9'
    end
{%- endmacro %}


{# Whether a table of claims has only list prices. #}
{% macro has_only_billed(claims) -%}
    (select count(coalesce(paid_amount, allowed_amount)) = 0 from {{ claims }})
{%- endmacro %}


{# The columns of the claim-line contract that medical and pharmacy claims have alike. #}
{% macro flat_claim_columns(claims) %}
    {%- set patient_amount -%}
        coalesce(patient_amount, {{ add_money(['copay_amount', 'coinsurance_amount', 'deductible_amount']) }})
    {%- endset -%}
    {{ source_key('claim_id') }} as claim_id,
    line_number,
    {{ source_key('member_id') }} as patient_id,
    data_source,
    claim_status,
    frequency,
    {{ source_key("nullif(original_claim_id, repeat('0', length(original_claim_id)))") }}
        as original_claim_id,
    paid_date,
    {{ patient_amount }} as patient_part,
    case
        when {{ has_only_billed(claims) }} then billed_amount
        else {{ paid_in_all('paid_amount', 'allowed_amount', ['patient_part', 'other_payer_amount']) }}
    end as amount,
    source_file,
    source_line,
    defect
{% endmacro %}
