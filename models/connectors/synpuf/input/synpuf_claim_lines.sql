{{ connector('synpuf') }}

-- A facility's claim has one amount for each segment. Only the first segment has its dates.
with stays as (
    select
        *,
        -- The yearly summaries count this daily supplement as part of Medicare's payment.
        case
            when clm_pass_thru_per_diem_amt like '?%' or clm_utlztn_day_cnt like '?%' then '?'
            else cast(
                {{ as_money('clm_pass_thru_per_diem_amt') }} * {{ as_count('clm_utlztn_day_cnt') }}
                as varchar
            )
        end as pass_through,
        {{ add_money([
            'nch_bene_ip_ddctbl_amt', 'nch_bene_pta_coinsrnc_lblty_am',
            'nch_bene_blood_ddctbl_lblty_am'
        ]) }} as patient_amount,
        coalesce(segment, '1') = '1' as is_first
    from {{ raw_table('synpuf', 'inpatient') }}
),

outpatient as (
    select
        *,
        {{ numbered('hcpcs_cd', 45) }} as services,
        {{ add_money([
            'nch_bene_ptb_ddctbl_amt', 'nch_bene_ptb_coinsrnc_amt', 'nch_bene_blood_ddctbl_lblty_am'
        ]) }} as patient_amount
    from {{ raw_table('synpuf', 'outpatient') }}
),

-- The claim has one amount, so its services are lines with none.
services as (
    select
        clm_id, desynpuf_id, source_file, source_line,
        coalesce(segment, '1') || '.' || generate_subscripts(services, 1) as line_number,
        unnest(services) as service
    from outpatient
    where defect is null
),

carrier_lines as (
    select
        desynpuf_id, clm_id, clm_from_dt, clm_thru_dt, prf_physn_npi_1,
        source_file, source_line, defect,
        {{ numbered('icd9_dgns_cd', 8) }} as claim_diagnoses,
        unnest(range(1, 14)) as line_number,
        unnest({{ numbered('hcpcs_cd', 13) }}) as service,
        unnest({{ numbered('line_icd9_dgns_cd', 13) }}) as diagnosis,
        unnest({{ numbered('line_prcsg_ind_cd', 13) }}) as decision,
        unnest({{ numbered('line_alowd_chrg_amt', 13) }}) as allowed,
        unnest({{ numbered('line_nch_pmt_amt', 13) }}) as medicare,
        unnest({{ numbered('line_bene_prmry_pyr_pd_amt', 13) }}) as other_payer,
        unnest({{ numbered('line_bene_ptb_ddctbl_amt', 13) }}) as deductible,
        unnest({{ numbered('line_coinsrnc_amt', 13) }}) as coinsurance
    from {{ raw_table('synpuf', 'carrier') }}
),

carrier as (
    select
        *,
        {{ add_money(['medicare', 'other_payer', 'deductible', 'coinsurance']) }} as amount
    from carrier_lines
    -- Lines that the claim does not use are filled with zeros.
    where
        line_number = 1
        or coalesce(service, diagnosis, decision) is not null
        or regexp_matches(concat(medicare, other_payer, deductible, coinsurance), '[^0.]')
)

-- Only the first procedure column holds a procedure. CMS filled the other five with diagnoses.
select
    clm_id as claim_id,
    coalesce(segment, '1') as line_number,
    desynpuf_id as patient_id,
    'inpatient' as claim_type,
    true as is_final,
    case when is_first then clm_from_dt end as start_date,
    case when is_first then clm_thru_dt end as end_date,
    case when is_first then clm_admsn_dt end as admission_date,
    case when is_first then nch_bene_dschrg_dt end as discharge_date,
    case when is_first then at_physn_npi end as provider_id,
    case when is_first then prvdr_num end as facility_id,
    {{ add_money(['clm_pmt_amt', 'pass_through', 'nch_prmry_pyr_clm_pd_amt', 'patient_amount']) }}
        as amount,
    patient_amount,
    'icd9' as diagnosis_system,
    {{ numbered('icd9_dgns_cd', 10) }} as diagnosis_codes,
    'icd9' as procedure_system,
    [icd9_prcdr_cd_1] as procedure_codes,
    source_file,
    source_line,
    defect
from stays

union all by name
select
    clm_id as claim_id,
    coalesce(segment, '1') as line_number,
    desynpuf_id as patient_id,
    'outpatient' as claim_type,
    true as is_final,
    clm_from_dt as start_date,
    clm_thru_dt as end_date,
    case when clm_from_dt is not null then at_physn_npi end as provider_id,
    case when clm_from_dt is not null then prvdr_num end as facility_id,
    {{ add_money(['clm_pmt_amt', 'nch_prmry_pyr_clm_pd_amt', 'patient_amount']) }} as amount,
    patient_amount,
    'icd9' as diagnosis_system,
    {{ numbered('icd9_dgns_cd', 10) }} as diagnosis_codes,
    'icd9' as procedure_system,
    [icd9_prcdr_cd_1] as procedure_codes,
    source_file,
    source_line,
    defect
from outpatient

union all by name
select
    clm_id as claim_id,
    line_number,
    desynpuf_id as patient_id,
    'outpatient' as claim_type,
    service as hcpcs_code,
    source_file,
    source_line
from services
where service is not null

union all by name
select
    clm_id as claim_id,
    cast(line_number as varchar) as line_number,
    desynpuf_id as patient_id,
    'carrier' as claim_type,
    -- The lines that the yearly summaries count: allowed, or reprocessed or secondary and priced.
    case
        when coalesce(decision, 'A') = 'A' then 'paid'
        when decision in ('R', 'S') and coalesce({{ as_money('allowed') }} <> 0, true) then 'paid'
        else 'denied'
    end as claim_status,
    clm_from_dt as start_date,
    clm_thru_dt as end_date,
    prf_physn_npi_1 as provider_id,
    service as hcpcs_code,
    amount,
    {{ add_money(['deductible', 'coinsurance']) }} as patient_amount,
    'icd9' as diagnosis_system,
    list_append(claim_diagnoses, diagnosis) as diagnosis_codes,
    source_file,
    source_line,
    defect
from carrier

union all by name
select
    pde_id as claim_id,
    '1' as line_number,
    desynpuf_id as patient_id,
    'pharmacy' as claim_type,
    srvc_dt as start_date,
    prod_srvc_id as ndc,
    qty_dspnsd_num as quantity,
    days_suply_num as days_supply,
    tot_rx_cst_amt as amount,
    ptnt_pay_amt as patient_amount,
    source_file,
    source_line,
    defect
from {{ raw_table('synpuf', 'drug_events') }}
