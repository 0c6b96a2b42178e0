# Medicare's Claim and Claim Line Feed, saved as delimited files with CMS's field names as headers.
# Cost is Medicare's payment: the feed has neither the patient's part of a claim nor a drug's price.
format: claims

files:
  members: "*cclf8*"
  medical_claims: ["*cclf1*", "*cclf5*", "*cclf6*"]
  claim_details: ["*cclf2*", "*cclf3*", "*cclf4*"]
  pharmacy_claims: "*cclf7*"

columns:
  members:
    member_id: BENE_MBI_ID
    birth_date: BENE_DOB
    sex: BENE_SEX_CD
    death_date: BENE_DEATH_DT
    start_date: BENE_PART_A_ENRLMT_BGN_DT
    payer: {constant: Medicare}
    first_name: BENE_1ST_NAME
    last_name: BENE_LAST_NAME
  medical_claims:
    claim_id: CUR_CLM_UNIQ_ID
    line_number: [CLM_LINE_NUM]
    member_id: BENE_MBI_ID
    claim_type: CLM_TYPE_CD
    frequency: CLM_ADJSMT_TYPE_CD
    start_date: CLM_FROM_DT
    end_date: CLM_THRU_DT
    paid_date: CLM_EFCTV_DT
    admit_type: [CLM_ADMSN_TYPE_CD]
    discharge_disposition: [BENE_PTNT_STUS_CD]
    bill_type: [CLM_BILL_FAC_TYPE_CD, CLM_BILL_CLSFCTN_CD, CLM_BILL_FREQ_CD]
    place_of_service: [CLM_POS_CD]
    hcpcs_code: [CLM_LINE_HCPCS_CD]
    provider_id: [ATNDG_PRVDR_NPI_NUM, RNDRG_PRVDR_NPI_NUM, PAYTO_PRVDR_NPI_NUM]
    facility_id: [PRVDR_OSCAR_NUM]
    certification_number: [PRVDR_OSCAR_NUM]
    diagnosis_code: [PRNCPL_DGNS_CD, "CLM_DGNS_{n}_CD"]
    diagnosis_version: [DGNS_PRCDR_ICD_IND]
    paid_amount: [CLM_PMT_AMT, CLM_LINE_CVRD_PD_AMT]
  claim_details:
    claim_id: CUR_CLM_UNIQ_ID
    member_id: BENE_MBI_ID
    revenue_code: [CLM_LINE_PROD_REV_CTR_CD]
    hcpcs_code: [CLM_LINE_HCPCS_CD]
    diagnosis_code: [CLM_DGNS_CD]
    present_on_admission: [CLM_POA_IND]
    diagnosis_version: [DGNS_PRCDR_ICD_IND]
    procedure_code: [CLM_PRCDR_CD]
    procedure_version: [DGNS_PRCDR_ICD_IND]
  pharmacy_claims:
    claim_id: CUR_CLM_UNIQ_ID
    member_id: BENE_MBI_ID
    frequency: CLM_ADJSMT_TYPE_CD
    fill_date: CLM_LINE_FROM_DT
    paid_date: CLM_EFCTV_DT
    ndc: CLM_LINE_NDC_CD
    days_supply: CLM_LINE_DAYS_SUPLY_QTY
    quantity: CLM_LINE_SRVC_UNIT_QTY
    patient_amount: CLM_LINE_BENE_PMT_AMT

values:
  members:
    sex: {male: "1", female: "2", "null": "0"}
  # The feed's originals, cancellations and adjustments.
  medical_claims: &adjustments
    frequency: {"1": "0", "8": "1", "7": "2"}
  pharmacy_claims: *adjustments
