from datetime import date

import pytest

SUMMARY = (
    "DESYNPUF_ID,BENE_BIRTH_DT,BENE_DEATH_DT,BENE_SEX_IDENT_CD,BENE_HI_CVRAGE_TOT_MONS,"
    "SP_CHF,MEDREIMB_IP"
)
FILES = {
    "DE1_0_2008_Beneficiary_Summary_File_Sample_1": f"""
        {SUMMARY}
        A,19300101,,2,12,2,1020.00
        B,19400101,,1,3,2,0.00
        C,19400101,,1,0,2,0.00
    """,
    "DE1_0_2009_Beneficiary_Summary_File_Sample_1": f"""
        {SUMMARY}
        A,19300101,20090601,2,12,1,0.00
        B,19400101,,1,2,2,0.00
        C,19400101,,1,13,2,0.00
    """,
    "DE1_0_2008_to_2010_Inpatient_Claims_Sample_1": """
        DESYNPUF_ID,CLM_ID,SEGMENT,CLM_FROM_DT,CLM_THRU_DT,CLM_ADMSN_DT,CLM_PMT_AMT,\
CLM_PASS_THRU_PER_DIEM_AMT,CLM_UTLZTN_DAY_CNT,NCH_BENE_IP_DDCTBL_AMT,ICD9_DGNS_CD_1,\
ICD9_PRCDR_CD_1,ICD9_PRCDR_CD_2
        A,stay,1,20080310,20080312,20080310,900.00,10.00,2,100.00,4280,3722,4019
        A,stay,2,,,20080101,100.00,0.00,,,,,
    """,
    "DE1_0_2008_to_2010_Outpatient_Claims_Sample_1": """
        DESYNPUF_ID,CLM_ID,SEGMENT,CLM_FROM_DT,CLM_THRU_DT,CLM_PMT_AMT,HCPCS_CD_1,HCPCS_CD_45
        A,er,1,20080501,20080501,200.00,85025,99284
        A,orphan,2,,,5.00,,
        B,late,1,20091231,20091231,1.00,,
    """,
    "DE1_0_2008_to_2010_Carrier_Claims_Sample_1A": """
        DESYNPUF_ID,CLM_ID,CLM_FROM_DT,CLM_THRU_DT,HCPCS_CD_1,LINE_NCH_PMT_AMT_1,\
LINE_COINSRNC_AMT_1,LINE_PRCSG_IND_CD_1,HCPCS_CD_13,LINE_NCH_PMT_AMT_13,LINE_PRCSG_IND_CD_13
        A,round,20080311,20080320,99232,40.00,10.00,A,71010,30.00,A
        A,er-doctor,20080501,20080501,99284,80.00,0.00,A,93010,999.00,C
        A,office,20080601,20080601,99213,60.00,0.00,A,,0.00,
    """,
}


@pytest.fixture(scope="module")
def synpuf(connect):
    return connect("synpuf", FILES)


def test_a_person_in_several_years_is_one_patient(synpuf):
    assert synpuf.kept("patients", "patient_id, sex, death_date") == [
        ("A", "female", date(2009, 6, 1)),
        ("B", "male", None),
        ("C", "male", None),
    ]
    assert synpuf.rejected("patients") == []


def test_months_become_cover(synpuf):
    assert synpuf.kept("coverage", "start_date, end_date", "patient_id <> 'A'") == [
        (date(2008, 10, 1), date(2008, 12, 31)),
        (date(2009, 1, 1), date(2009, 2, 28)),
    ]
    assert [row[1:] for row in synpuf.rejected("coverage")] == [
        (4, "the months of cover are not 0 to 12")
    ]


def test_summaries_are_known_at_the_years_end_or_at_death(synpuf):
    assert synpuf.kept("measurements", "known_date, name, value", "patient_id = 'A'") == [
        (date(2008, 12, 31), "heart failure flag", 0),
        (date(2008, 12, 31), "inpatient care paid by medicare", 1020),
        (date(2009, 6, 1), "heart failure flag", 1),
        (date(2009, 6, 1), "inpatient care paid by medicare", 0),
    ]


def test_claims_become_encounters(synpuf):
    assert synpuf.encounters("A") == [
        ("er", "emergency", 280),
        ("office", "outpatient", 60),
        ("stay", "inpatient", 1200),
    ]
    assert synpuf.kept("visits", "start_date, end_date", "visit_id = 'stay'") == [
        (date(2008, 3, 10), date(2008, 3, 12))
    ]


def test_a_claim_that_outlasts_its_stay_is_known_when_it_ends(synpuf):
    assert synpuf.kept("charges", "category, known_date", "visit_id = 'stay' and amount < 99") == [
        ("consultation", date(2008, 3, 20)),
        ("imaging", date(2008, 3, 20)),
    ]


def test_money_that_is_not_counted_is_reported(synpuf):
    assert [line for _, line, _ in synpuf.rejected("charges")] == [3]
    denied = "select amount from staging.stg_charges where reason = 'not final: denied'"
    assert synpuf.value(denied) == 999


def test_only_the_first_procedure_column_holds_a_procedure(synpuf):
    assert synpuf.kept("surgeries", "visit_id, system, code", "is_operation") == [
        ("stay", "icd9", "3722")
    ]
