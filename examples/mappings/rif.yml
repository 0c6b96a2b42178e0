# Medicare's Research Identifiable Files, with the long column names of the Chronic Conditions
# Warehouse and one row per claim line. Remove the lines of any file that you lack.
format: claims

files:
  members: beneficiary_2*
  medical_claims: [inpatient, outpatient, snf, hha, hospice, carrier, dme]
  pharmacy_claims: pde

columns:
  members:
    member_id: BENE_ID
    birth_date: BENE_BIRTH_DT
    sex: BENE_SEX_IDENT_CD
    death_date: DEATH_DT
    year: RFRNC_YR
    in_month: "MDCR_ENTLMT_BUYIN_{n}_IND"
    payer: {constant: Medicare}
    first_name: BENE_GVN_NAME
    last_name: BENE_SRNM_NAME
  medical_claims:
    claim_id: CLM_ID
    line_number: [CLM_LINE_NUM, LINE_NUM]
    member_id: BENE_ID
    claim_type: NCH_CLM_TYPE_CD
    claim_status: FINAL_ACTION
    start_date: CLM_FROM_DT
    end_date: CLM_THRU_DT
    admission_date: [CLM_ADMSN_DT]
    discharge_date: [NCH_BENE_DSCHRG_DT]
    paid_date: NCH_WKLY_PROC_DT
    admit_type: [CLM_IP_ADMSN_TYPE_CD]
    discharge_disposition: [PTNT_DSCHRG_STUS_CD]
    bill_type: [CLM_FAC_TYPE_CD, CLM_SRVC_CLSFCTN_TYPE_CD, CLM_FREQ_CD]
    place_of_service: [LINE_PLACE_OF_SRVC_CD]
    revenue_code: [REV_CNTR]
    hcpcs_code: HCPCS_CD
    provider_id: [AT_PHYSN_NPI, PRF_PHYSN_NPI, PRVDR_NPI]
    facility_id: [PRVDR_NUM]
    certification_number: [PRVDR_NUM]
    diagnosis_code: "ICD_DGNS_CD{n}"
    present_on_admission: ["CLM_POA_IND_SW{n}"]
    diagnosis_version: PRNCPAL_DGNS_VRSN_CD
    procedure_code: ["ICD_PRCDR_CD{n}"]
    # A facility is paid by the claim, and the amounts stand on each of its lines.
    is_claim_total: {constant: "true"}
    paid_amount: CLM_PMT_AMT
    other_payer_amount: NCH_PRMRY_PYR_CLM_PD_AMT
    patient_amount:
      - NCH_BENE_IP_DDCTBL_AMT
      - NCH_BENE_PTA_COINSRNC_LBLTY_AM
      - NCH_BENE_PTB_DDCTBL_AMT
      - NCH_BENE_PTB_COINSRNC_AMT
      - NCH_BENE_BLOOD_DDCTBL_LBLTY_AM
  pharmacy_claims:
    claim_id: PDE_ID
    member_id: BENE_ID
    claim_status: FINAL_ACTION
    fill_date: SRVC_DT
    paid_date: PD_DT
    ndc: PROD_SRVC_ID
    days_supply: DAYS_SUPLY_NUM
    quantity: QTY_DSPNSD_NUM
    allowed_amount: TOT_RX_CST_AMT
    patient_amount: PTNT_PAY_AMT

file_columns:
  carrier: &paid_by_line
    is_claim_total: {constant: "false"}
    paid_amount: LINE_NCH_PMT_AMT
    other_payer_amount: LINE_BENE_PRMRY_PYR_PD_AMT
    patient_amount: [LINE_BENE_PTB_DDCTBL_AMT, LINE_COINSRNC_AMT]
    facility_id: []
    certification_number: []
  dme: *paid_by_line

values:
  members:
    sex: {male: "1", female: "2", "null": "0"}
  medical_claims:
    claim_status: {paid: F, replaced: N}
  pharmacy_claims:
    claim_status: {paid: F, replaced: N}
