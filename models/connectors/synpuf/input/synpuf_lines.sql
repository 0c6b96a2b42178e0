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

outpatient_services as (
    select
        source_file,
        source_line,
        bool_or({{ look_up('hcpcs_setting', 'billed.service', ref('claim_codes')) }} = 'emergency') as is_emergency,
        list(service) filter ({{ look_up('hcpcs_category', 'billed.service', ref('claim_codes')) }} = 'surgery')
            as operations
    from (select source_file, source_line, unnest(services) as service from outpatient) as billed
    where service is not null
    group by source_file, source_line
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
        {{ add_money(['medicare', 'other_payer', 'deductible', 'coinsurance']) }} as amount,
        {{ look_up('hcpcs_category', 'carrier_lines.service', ref('claim_codes')) }} as category
    from carrier_lines
    -- Lines that the claim does not use are filled with zeros.
    where
        line_number = 1
        or coalesce(service, diagnosis, decision) is not null
        or regexp_matches(concat(medicare, other_payer, deductible, coinsurance), '[^0.]')
)

select
    clm_id as claim_id,
    coalesce(segment, '1') as line_number,
    desynpuf_id as patient_id,
    case when is_first then coalesce(clm_admsn_dt, clm_from_dt) end as start_date,
    case when is_first then coalesce(nch_bene_dschrg_dt, clm_thru_dt) end as end_date,
    'inpatient' as setting,
    true as is_facility,
    case when is_first then at_physn_npi end as provider_id,
    case when is_first then prvdr_num end as facility_id,
    cast(null as varchar) as admission_type,
    cast(null as varchar) as discharge_status,
    'facility' as category,
    {{ add_money(['clm_pmt_amt', 'pass_through', 'nch_prmry_pyr_clm_pd_amt', 'patient_amount']) }}
        as amount,
    patient_amount,
    true as is_allowed,
    {{ numbered('icd9_dgns_cd', 10) }} as diagnosis_codes,
    {{ numbered('icd9_prcdr_cd', 6) }} as procedure_codes,
    cast(null as varchar[]) as operations,
    source_file,
    source_line,
    defect
from stays

union all
select
    claims.clm_id, coalesce(claims.segment, '1'), claims.desynpuf_id,
    claims.clm_from_dt, claims.clm_thru_dt,
    case when services.is_emergency then 'emergency' else 'outpatient' end, true,
    case when claims.clm_from_dt is not null then claims.at_physn_npi end,
    case when claims.clm_from_dt is not null then claims.prvdr_num end,
    null, null, 'facility',
    {{ add_money([
        'claims.clm_pmt_amt', 'claims.nch_prmry_pyr_clm_pd_amt', 'claims.patient_amount'
    ]) }},
    claims.patient_amount, true,
    {{ numbered('claims.icd9_dgns_cd', 10) }},
    {{ numbered('claims.icd9_prcdr_cd', 6) }},
    services.operations, claims.source_file, claims.source_line, claims.defect
from outpatient as claims
left join outpatient_services as services
    on claims.source_file = services.source_file and claims.source_line = services.source_line

union all
select
    clm_id, cast(line_number as varchar), desynpuf_id, clm_from_dt, clm_thru_dt,
    coalesce({{ look_up('hcpcs_setting', 'carrier.service', ref('claim_codes')) }}, 'outpatient'), false,
    prf_physn_npi_1, null, null, null, coalesce(category, 'other'),
    amount,
    {{ add_money(['deductible', 'coinsurance']) }},
    -- The lines that the yearly summaries count: allowed, or reprocessed or secondary and priced.
    coalesce(decision, 'A') = 'A'
    or (decision in ('R', 'S') and coalesce({{ as_money('allowed') }} > 0, true)),
    list_append(claim_diagnoses, diagnosis), null,
    case when category = 'surgery' then [service] end,
    source_file, source_line, defect
from carrier
