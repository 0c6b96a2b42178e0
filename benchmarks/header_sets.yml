# Headers of real extracts, each with the column of the Tuva sample that it is given, or with a kind
# of decoy (header_placement.py). The pairing is model-labelled. `{1-4}` is a run of headers.
# A column that a build needs, and that the source has no name for, keeps Tuva's and is not counted.

# Arkansas's all-payer claims database, as its analysts' published SAS programs name the elements.
arkansas:
  eligibility:
    ME001_Submitter: payer
    ME013_MemberGender: gender
    ME014_MemberDateOfBirth: birth_date
    ME016_MemberStateOrProvince: state
    ME017_MemberZipCode: zip
    ME021_MemberRace1: race
    ME057_DateOfDeath: death_date
    ME059_DisabilityIndicator: flag
    ME107_CarrierSpecificUniqueMembe: patient_id
    ME162A_DateOfFirstEnrollment: enrollment_start_date
    ME163A_DateOfDisenrollment: enrollment_end_date
  medical_claim:
    MC004_PayerClaimControlNumber: claim_id
    MC005_LineNumber: claim_line_number
    MC016_MemberZipCode: zip
    MC018_AdmissionDate: admission_date
    MC020_AdmissionType: admit_type_code
    MC023_FinalDischargeStatus: discharge_disposition_code
    MC026_NationalServiceProviderID: rendering_npi
    MC035_ServiceProviderZipCode: zip
    MC036_TypeOfBill_Institutional: bill_type_code
    MC037_FacilityType: place_of_service_code
    MC041_PrincipalDiagnosis: diagnosis_code_1
    MC0{42-53}_OtherDiagnosis{1-12}: diagnosis_code_{2-13}
    MC054_RevenueCode: revenue_center_code
    MC055_ProcedureCode: hcpcs_code
    MC056_ProcedureModifier1: hcpcs_modifier_1
    MC058_Principal_ICD_9_CM_Or_ICD_: procedure_code_1
    MC058A_Other_ICD_9_CM_Or_ICD_10_: procedure_code_2
    MC059_DateOfServiceFrom: claim_start_date
    MC060_DateOfServiceThru: claim_end_date
    MC061_Quantity: service_unit_quantity
    MC062_ChargeAmount: charge_amount
    MC063_PaidAmount: paid_amount
    MC063C_WithholdAmount: amount
    MC064_CapitationAmount: amount
    MC069_DischargeDate: discharge_date
    MC077_NationalBillingProviderID: npi
    MC094_TypeOfClaim: claim_type
    MC134_NationalServiceOrganizatio: facility_npi
    MC137_CarrierSpecificUniqueMembe: patient_id
  pharmacy_claim:
    PC004_PayerClaimControlNumber: claim_id
    PC005_LineNumber: claim_line_number
    PC006_InsuredGroupNumberOrPolicy: flag
    PC016_MemberZipCode: zip
    PC026_DrugCode: ndc_code
    PC032_DatePrescriptionFilled: dispensing_date
    PC033_QuantityDispensed: quantity
    PC034_DaysSupply: days_supply
    PC036_PaidAmount: paid_amount
    PC037_IngredientCost_ListPrice: amount
    PC039_DispensingFee: amount
    PC048_NationalProviderID_Prescri: npi
    PC058_ScriptNumber: row_id
    PC107_CarrierSpecificUniqueMembe: patient_id

# The all-payer claims databases of Connecticut and Washington, which share a layout.
connecticut:
  eligibility:
    internal_member_id: patient_id
    submitter_id: payer
  medical_claim:
    MEDICAL_CLAIM_SERVICE_LINE_ID: row_id
    MEDICAL_CLAIM_HEADER_ID: claim_id
    INTERNAL_MEMBER_ID: patient_id
    subscriber_relationship_id: flag
    line_counter: claim_line_number
    first_service_dt: claim_start_date
    last_service_dt: claim_end_date
    first_paid_dt: paid_date
    ADMISSION_DT: admission_date
    discharge_dt: discharge_date
    PLACE_OF_SERVICE_CODE: place_of_service_code
    TYPE_OF_BILL_CODE: bill_type_code
    CLAIM_TYPE_ID: claim_type
    QUANTITY: service_unit_quantity
    CHARGE_AMT: charge_amount
    PAID_AMT: paid_amount
    PROCEDURE_CODE: hcpcs_code
    procedure_modifier_code_1: hcpcs_modifier_1
    REVENUE_CODE: revenue_center_code
    ICD_VERSION_IND: diagnosis_code_type
    DIAGNOSIS_CODE: diagnosis_code_1
    ICD_PROCEDURE_CODE: procedure_code_1
    EMERGENCY_ROOM_FLAG: flag
    RENDERING_PROVIDER_ID: rendering_npi
    BILLING_PROVIDER_ID: npi
    ATTENDING_PROVIDER_ID: npi
    REFERRING_PROVIDER_ID: npi
  pharmacy_claim:
    pharmacy_claim_service_line_id: row_id
    internal_member_id: patient_id
    submitter_clm_control_num: claim_id
    line_counter: claim_line_number
    prescription_filled_dt: dispensing_date
    first_paid_dt: paid_date
    national_drug_code: ndc_code
    quantity: quantity
    days_supply: days_supply
    thirty_day_equivalent: flag
    paid_amt: paid_amount
    refill_number: flag

# MarketScan's outpatient services, facility header and drug tables.
marketscan:
  eligibility:
    efamid: family_id
    enrolid: patient_id
    sex: gender
    empzip: zip
    emprel: flag
  medical_claim:
    seqnum: row_id
    dx{1-9}: diagnosis_code_{1-9}
    poadx{1-9}: diagnosis_poa_{1-9}
    proc1: hcpcs_code
    efamid: family_id
    enrolid: patient_id
    revcode: revenue_center_code
    svcdate: claim_start_date
    cap_svc: flag
    dxver: diagnosis_code_type
    empzip: zip
    facprof: claim_type
    billtyp: bill_type_code
    netpay: paid_amount
    paidntwk: flag
    pay: allowed_amount
    pddate: paid_date
    procmod: hcpcs_modifier_1
    qty: service_unit_quantity
    tsvcdat: claim_end_date
    stdplac: place_of_service_code
    msclmid: claim_id
    npi: rendering_npi
  pharmacy_claim:
    seqnum: row_id
    efamid: family_id
    enrolid: patient_id
    ndcnum: ndc_code
    svcdate: dispensing_date
    awp: amount
    daysupp: days_supply
    dispfee: amount
    ingcost: amount
    metqty: quantity
    netpay: paid_amount
    pay: allowed_amount
    pddate: paid_date
    pharmid: npi

# Medicaid's T-MSIS Analytic Files.
t_msis:
  eligibility:
    BENE_ID: patient_id
    STATE_CD: state
    BIRTH_DT: birth_date
    DEATH_DT: death_date
    SEX_CD: gender
    RACE_ETHNCTY_CD: race
    ELGBLTY_GRP_CD_LTST: flag
  medical_claim:
    BENE_ID: patient_id
    CLM_ID: claim_id
    CLM_TYPE_CD: claim_type
    ADMSN_DT: admission_date
    SRVC_BGN_DT: claim_start_date
    SRVC_END_DT: claim_end_date
    DSCHRG_DT: discharge_date
    BLG_PRVDR_NPI: npi
    ADMTG_PRVDR_NPI: npi
    DRG_CD: ms_drg_code
    PTNT_DSCHRG_STUS_CD: discharge_disposition_code
    POS_CD: place_of_service_code
    DGNS_CD_{1-5}: diagnosis_code_{1-5}
    LINE_NUM: claim_line_number
    SRVC_PRVDR_NPI: rendering_npi
    LINE_PRCDR_CD: hcpcs_code
    LINE_PRCDR_MDFR_CD_1: hcpcs_modifier_1
    REV_CNTR_CD: revenue_center_code
    LINE_BILLED_AMT: charge_amount
    LINE_MDCD_PD_AMT: paid_amount
    LINE_MDCD_FFS_EQUIV_AMT: amount
  pharmacy_claim:
    BENE_ID: patient_id
    CLM_ID: claim_id
    LINE_NUM: claim_line_number
    RX_FILL_DT: dispensing_date
    NDC: ndc_code
    NDC_QTY: quantity
    DAYS_SUPPLY: days_supply
    NEW_RX_REFILL_NUM: flag
    BRND_GNRC_CD: flag
    LINE_MDCD_PD_AMT: paid_amount

# A commercial insurer's extract for employers.
commercial:
  eligibility:
    Member_Key: patient_id
    Subscriber_ID: family_id
    Patient_DOB: birth_date
    Patient_Gender: gender
    Patient_Relationship: flag
    Patient_Zip_Code: zip
  medical_claim:
    Account_Number: flag
    Claim_Number: claim_id
    Line_Number: claim_line_number
    First_Date_of_Service: claim_start_date
    Paid_Date: paid_date
    Member_Key: patient_id
    Subscriber_ID: family_id
    Patient_Zip_Code: zip
    Medicare_Primary_Indicator: flag
    Last_Date_of_Service: claim_end_date
    Admission_Date: admission_date
    Discharge_Date: discharge_date
    Received_Date: later_date
    Procedure_Code_Modifier: hcpcs_modifier_1
    Diagnosis_Category_Code: flag
    Diagnosis_Code_{1-5}: diagnosis_code_{1-5}
    HCPCS_CPT_Code: hcpcs_code
    Revenue_Code: revenue_center_code
    ICD_Version_Code: diagnosis_code_type
    ICD_Procedure_Code_{1-3}: procedure_code_{1-3}
    Place_of_Treatment: place_of_service_code
    Type_of_Service: flag
    DRG: ms_drg_code
    Patient_Status: discharge_disposition_code
    Services: service_unit_quantity
    Admission_Indicator: flag
    Day_Count: flag
    Paid_Amount: paid_amount
  pharmacy_claim:
    Claim_Number: claim_id
    Line_Number: claim_line_number
    First_Date_of_Service: dispensing_date
    Paid_Date: paid_date
    Member_Key: patient_id
    Subscriber_ID: family_id
    Received_Date: later_date
    Paid_Amount: paid_amount
    RX_ID: row_id
    RX_National_Drug_Code: ndc_code
    RX_Drug_Type_Code: flag
    RX_Metric_Quantity: quantity
    RX_Days_Supply: days_supply
    RX_Generic_Paid_Indicator: flag
