{{ connector('tuva') }}

with lines as (
    select
        *,
        {{ padded('revenue_center_code', 4) }} as revenue_code,
        {{ padded('place_of_service_code', 2) }} as place,
        {{ padded('discharge_disposition_code', 2) }} as disposition,
        left(ltrim(bill_type_code, '0'), 2) as bill_type,
        case
            when lower(claim_type) in ('institutional', 'professional')
                then lower(claim_type) = 'institutional'
            else coalesce(bill_type_code, revenue_center_code) is not null
        end as is_facility
    from {{ raw_table('tuva', 'medical_claim') }}
),

read_codes as (
    select
        *,
        {{ look_up('bill_type', 'lines.bill_type', ref('claim_codes')) }} as billed_setting,
        {{ look_up('place_of_service', 'lines.place', ref('claim_codes')) }} as place_setting,
        {{ look_up('revenue_setting', 'lines.revenue_code', ref('claim_codes')) }} as revenue_setting,
        {{ look_up('hcpcs_setting', 'lines.hcpcs_code', ref('claim_codes')) }} as service_setting,
        {{ look_up('revenue_category', 'lines.revenue_code', ref('claim_codes')) }} as revenue_category,
        {{ look_up('hcpcs_category', 'lines.hcpcs_code', ref('claim_codes')) }} as service_category,
        {{ look_up('admit_type', 'lines.admit_type_code', ref('claim_codes')) }} as admission_type,
        {{ look_up('discharge_disposition', 'lines.disposition', ref('claim_codes')) }} as destination
    from lines
),

placed as (
    select
        *,
        case
            when not is_facility and place is null then coalesce(service_setting, 'outpatient')
            when not is_facility then coalesce(place_setting, 'other')
            when billed_setting = 'inpatient' then 'inpatient'
            when bill_type is null and admission_date is not null and revenue_category = 'bed'
                then 'inpatient'
            when 'emergency' in (revenue_setting, service_setting) then 'emergency'
            else coalesce(billed_setting, 'other')
        end as setting
    from read_codes
)

select
    {{ tuva_key('claim_id') }} as claim_id,
    {{ tuva_key('person_id') }} as patient_id,
    claim_line_number,
    data_source,
    is_facility,
    setting,
    coalesce(
        case when is_facility and setting = 'inpatient' then admission_date end,
        claim_start_date,
        claim_line_start_date
    ) as start_date,
    coalesce(
        case when is_facility and setting = 'inpatient' then discharge_date end,
        claim_end_date,
        claim_line_end_date
    ) as end_date,
    rendering_npi as provider_id,
    facility_npi as facility_id,
    admission_type,
    case
        when setting in ('inpatient', 'emergency') and disposition is not null
            then coalesce(destination, 'other')
    end as discharge_status,
    revenue_code,
    coalesce(revenue_category, service_category, 'other') as category,
    {{ tuva_amount() }} as amount,
    {{ tuva_patient_amount() }} as patient_amount,
    diagnosis_code_type,
    {{ numbered('diagnosis_code', 25) }} as diagnosis_codes,
    procedure_code_type,
    {{ numbered('procedure_code', 25) }} as procedure_codes,
    case when service_category = 'surgery' then hcpcs_code end as operation,
    source_file,
    source_line,
    coalesce(defect, case when claim_id is null then 'claim_id is missing' end) as defect
from placed
