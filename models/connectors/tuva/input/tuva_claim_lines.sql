{{ connector('tuva') }}
{{ config(materialized='view') }}

{% set patient_parts = ['coinsurance_amount', 'copayment_amount', 'deductible_amount'] %}
{% set in_both %}
{{ source_key('claim_id') }} as claim_id,
claim_line_number as line_number,
{{ source_key('person_id') }} as patient_id,
data_source,
paid_date,
{{ paid_in_all('paid_amount', 'allowed_amount', patient_parts) }} as amount,
{{ add_money(patient_parts) }} as patient_amount,
source_file,
source_line,
defect
{% endset %}

select
    {{ in_both }},
    claim_type,
    claim_start_date as start_date,
    claim_end_date as end_date,
    claim_line_start_date as line_start_date,
    claim_line_end_date as line_end_date,
    admission_date,
    discharge_date,
    admit_type_code as admit_type,
    discharge_disposition_code as discharge_disposition,
    bill_type_code as bill_type,
    place_of_service_code as place_of_service,
    revenue_center_code as revenue_code,
    hcpcs_code,
    rendering_npi as provider_id,
    facility_npi as facility_id,
    diagnosis_code_type as diagnosis_system,
    {{ numbered('diagnosis_code', 25) }} as diagnosis_codes,
    {{ numbered('diagnosis_poa', 25) }} as poa_flags,
    procedure_code_type as procedure_system,
    {{ numbered('procedure_code', 25) }} as procedure_codes
from {{ raw_table('tuva', 'medical_claim') }}

union all by name
select
    {{ in_both }},
    'pharmacy' as claim_type,
    dispensing_date as start_date,
    ndc_code as ndc,
    quantity,
    days_supply
from {{ raw_table('tuva', 'pharmacy_claim') }}
