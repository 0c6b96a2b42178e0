"""A payer's own extract, with its own headers and a mapping."""

from datetime import date

import pytest

from wardhouse.project import project_dir

SETTINGS = """
as_of: 2023-12-31
data_start: 2015-01-01
dimensions: {patients: [language], coverage: [region]}
files:
  members: [people, spans, months, flags, lapses]
  medical_claims: [facility, doctors, later]
  claim_details: more_codes
  pharmacy_claims: drugs
columns:
  members:
    member_id: MBR_ID
    birth_date: [DOB]
    start_date: [EFF_DT]
    end_date: [TERM_DT]
    month: [ELIG_MTH]
    year: [YR]
    in_month: ["COV{n}"]
    payer: {constant: Acme}
  medical_claims:
    claim_id: CLM_NBR
    member_id: MBR_ID
    start_date: [FROM_DT, SVC_DT]
    end_date: [THRU_DT]
    claim_status: [STATUS]
    original_claim_id: [ORIG]
    diagnosis_code: [MAIN_DX, "DX{n}"]
    present_on_admission: [MAIN_POA, "POA{n}"]
    paid_amount: PAID
    patient_amount: [COPAY, COINS]
file_columns:
  facility.csv: {bill_type: [FAC, CLS, FREQ], is_claim_total: {constant: "true"}}
  doctors.csv: {place_of_service: POS, claim_type: {constant: professional}}
values:
  medical_claims:
    claim_status: {denied: "22"}
"""
NAMES = ["stay", "linked", "chain", "denied", "flagged", "rebilled", "part", "old", "unknown"]
NAMES += ["monthly", "yearly", "marked", "again", "whole", "more", "refused", "yields"]
FILES = {
    "people": "MBR_ID,DOB,language\n" + "\n".join(f"{name},1950-01-01,Welsh" for name in NAMES),
    "spans": "MBR_ID,EFF_DT,TERM_DT,plan,region\nstay,2022-03-05,,Gold,North",
    "months": """
        MBR_ID,ELIG_MTH,YR
        monthly,202301,
        monthly,2023-02,
        monthly,3/2023,
        monthly,Apr-2023,
        monthly,2023-05-15,
        monthly,12,2022
    """,
    "lapses": "MBR_ID,ELIG_MTH,in_month\nyearly,202306,Y\nyearly,202307,N",
    "flags": "MBR_ID,YR,COV1,COV2,COV3,COV4\nyearly,2023,0,3,C,",
    "facility": """
        CLM_NBR,MBR_ID,FROM_DT,THRU_DT,FAC,CLS,FREQ,revenue_code,PAID,COPAY,COINS,ORIG,\
MAIN_DX,MAIN_POA,DX2,DX3,DX40,POA2,POA40
        s,stay,2023-05-01,2023-05-04,1,1,1,120,"1,000.10",50,0.20,,J189,Y,,E119,N179,,N
        s,stay,2023-05-01,2023-05-04,1,1,1,250,"1,000.10",50,0.20,,J189,Y,,E119,N179,,N
        l1,linked,2023-05-01,2023-05-04,1,1,1,120,900,,,0,J189,,,,,,
        l2,linked,2023-06-01,2023-06-03,1,1,1,120,800,,,l1,J189,,,,,,
    """,
    "doctors": """
        CLM_NBR,MBR_ID,SVC_DT,POS,PAID,STATUS,ORIG,paid_date,DX1
        c1,chain,2023-05-01,11,100,Paid,,2023-05-10,I10
        c2,chain,2023-05-01,11,90,Paid,c1,2023-06-10,I10
        c3,chain,2023-05-01,11,80,Paid,c1,2023-07-10,I10
        c4,chain,2023-05-01,11,7,Paid,,2023-05-10,I10
        d1,denied,2023-05-01,11,100,22,,,I10
        d2,denied,2023-06-01,11,60,P,,,I10
        d2,denied,2023-06-01,11,60,P,,,I10
        d3,denied,2023-06-01,11,99,D,d2,,I10
        f1,flagged,2023-05-01,11,100,Reversed,,,I10
        f2,flagged,2023-05-01,11,-100,Reversed,,,I10
        f3,flagged,2023-05-01,11,100,Paid,,,I10
        r1,rebilled,2023-05-01,11,100,Replaced,,,I10
        r2,rebilled,2023-05-01,11,70,Paid,,,I10
        p1,part,2023-05-01,11,100,Paid,,,I10
        p2,part,2023-05-01,11,-30,Paid,p1,,I10
        o1,old,2015-09-30,11,1,Paid,,,V427
        o2,old,2015-10-01,11,1,Paid,,,V427
        u1,unknown,2023-05-01,11,5,Z9,,,I10
        a1,again,2023-05-01,11,100,Paid,,,I10
        w1,whole,2023-05-01,11,72,Paid,,2023-05-10,I10
        w1,whole,2023-05-01,11,65,Paid,,2023-06-10,I10
        m1,more,2023-05-01,11,100,Paid,,,I10
        m2,more,2023-05-01,11,20,Addition,m1,,I10
        x1,refused,2023-05-01,11,100,Paid,,,I10
    """,
    "later": """
        CLM_NBR,MBR_ID,SVC_DT,THRU_DT,place_of_service,PAID,STATUS,DX1,bill_type
        a1,again,2023-05-01,,11,-100,Paid,I10,
        a1,again,2023-05-01,,11,100,Paid,I10,
        x1,refused,2023-05-01,,11,0,Denied,I10,
        y1,yields,2023-05-01,2023-05-24,,0,Denied,I10,111
        y2,yields,2023-05-01,2023-05-04,,500,Paid,I10,111
        y3,yields,2023-05-15,2023-05-18,,300,Paid,I10,111
    """,
    "more_codes": """
        claim_id,diagnosis_code,diagnosis_rank,procedure_code
        s,I509,5,0DTJ4ZZ
        l1,C500,2,
        nowhere,I10,1,
    """,
    "drugs": """
        claim_id,member_id,fill_date,ndc,days_supply,quantity,allowed_amount,claim_status
        1,stay,2023-05-05,0093-1048-01,30,60,45,P
        1,stay,2023-06-05,93104801,30,60,45,P
        2,stay,2023-07-05,00093104801,30,60,45,P
        2,stay,2023-07-05,00093104801,30,60,45,R
        3,stay,2023-08-05,00093104801,30,60,45,D
        ,stay,2023-09-05,00093104801,30,60,0,P
        ,stay,2023-09-05,00093104801,30,-60,0,P
        4,marked,2023-10-05,00093104801,30,60,45,R
        5,marked,2023-10-05,00093104801,30,60,45,P
    """,
}


@pytest.fixture(scope="module")
def extract(connect):
    return connect(
        "claims", FILES | {"settings": SETTINGS}, "+int_encounters +int_charges +member_dimensions"
    )


def test_dimensions_come_from_any_of_a_members_files(extract):
    query = "select dimension, value, start_date from marts.member_dimensions where patient_id = ?"
    assert sorted(extract.rows(query, "stay")) == [
        ("language", "Welsh", date(2015, 1, 1)),
        ("payer", "Acme", date(2022, 3, 1)),
        ("plan", "Gold", date(2022, 3, 1)),
        ("region", "North", date(2022, 3, 1)),
    ]


@pytest.mark.parametrize(
    ("member", "encounters"),
    [
        ("stay", [("s", "inpatient", 1050.30)]),
        ("linked", [("l2", "inpatient", 800)]),
        ("chain", [("c3", "outpatient", 87)]),
        ("denied", [("d1", "outpatient", None), ("d2", "outpatient", 120)]),
        ("flagged", [("f3", "outpatient", 100)]),
        ("rebilled", [("r2", "outpatient", 70)]),
        ("again", [("a1", "outpatient", 100)]),
        ("whole", [("w1", "outpatient", 65)]),
        ("more", [("m1", "outpatient", 120)]),
        ("refused", [("x1", "outpatient", None)]),
        ("yields", [("y2", "inpatient", 500), ("y3", "inpatient", 300)]),
        ("part", [("p1", "outpatient", 70)]),
    ],
)
def test_final_claims(extract, member, encounters):
    assert extract.encounters(member) == encounters


def test_numbered_columns_keep_their_order_and_their_flags(extract):
    codes = extract.kept("diagnoses", "rank, code, present_on_admission", "patient_id = 'stay'")
    assert codes == [(1, "J189", True), (3, "E119", None), (5, "I509", None), (40, "N179", False)]
    assert extract.kept("surgeries", "visit_id, system, code", "is_operation") == [
        ("s", "icd10", "0DTJ4ZZ")
    ]
    assert extract.kept("diagnoses", "code", "patient_id = 'linked'") == [("J189",)]


def test_the_date_of_service_tells_the_version_of_an_ambiguous_code(extract):
    systems = extract.kept("diagnoses", "visit_id, system", "patient_id = 'old'")
    assert systems == [("o1", "icd9"), ("o2", "icd10")]


def test_what_cannot_be_placed_is_rejected(extract):
    assert extract.rejected("charges") == [
        ("doctors.csv", 19, "claim_status is unknown; map it under values"),
        ("more_codes.csv", 4, "unknown claim"),
    ]


def test_cover_is_spans_or_months(extract):
    def spans(member):
        return extract.kept("coverage", "start_date, end_date", f"patient_id = '{member}'")

    assert extract.kept("coverage", "start_date, payer, plan", "patient_id = 'stay'") == [
        (date(2022, 3, 5), "Acme", "Gold")
    ]
    assert [(start.year, start.month, start.day, end.day) for start, end in spans("monthly")] == [
        (2022, 12, 1, 31),
        *((2023, month, 1, last) for month, last in enumerate([31, 28, 31, 30, 31], 1)),
    ]
    assert [start.month for start, _ in spans("yearly")] == [2, 3, 6]


def test_refills_count_and_reversed_or_denied_fills_do_not(extract):
    fills = extract.kept("prescriptions", "month(event_date), drug, days_supply, quantity, price")
    assert fills == [(month, "00093104801", 30, 60, 45) for month in (5, 6, 10)]


PART_B = (
    "CUR_CLM_UNIQ_ID,CLM_LINE_NUM,BENE_MBI_ID,CLM_TYPE_CD,CLM_FROM_DT,CLM_THRU_DT,CLM_POS_CD,"
    "CLM_LINE_HCPCS_CD,CLM_LINE_CVRD_PD_AMT,CLM_ADJSMT_TYPE_CD,CLM_EFCTV_DT"
)
CCLF = {
    "cclf1": """
        CUR_CLM_UNIQ_ID,PRVDR_OSCAR_NUM,BENE_MBI_ID,CLM_TYPE_CD,CLM_FROM_DT,CLM_THRU_DT,\
CLM_BILL_FAC_TYPE_CD,CLM_BILL_CLSFCTN_CD,CLM_BILL_FREQ_CD,PRNCPL_DGNS_CD,CLM_PMT_AMT,\
BENE_PTNT_STUS_CD,ATNDG_PRVDR_NPI_NUM,CLM_ADJSMT_TYPE_CD,CLM_EFCTV_DT,CLM_ADMSN_TYPE_CD,\
DGNS_PRCDR_ICD_IND
        1,220135,A,60,2023-05-01,2023-05-04,1,1,1,J189,7200,01,9,0,2023-05-20,1,0
        2,220135,A,60,2023-05-01,2023-05-04,1,1,1,J189,7200,01,9,1,2023-06-20,1,0
        3,220135,A,60,2023-05-01,2023-05-04,1,1,7,I509,6500,01,9,2,2023-06-20,1,0
        4,22T135,A,60,2023-05-04,2023-05-14,1,1,1,I509,9000,01,9,0,2023-06-20,3,0
        5,220135,A,40,2023-08-01,2023-08-01,1,3,1,R079,300,01,9,0,2023-08-20,,0
    """,
    "cclf2": """
        CUR_CLM_UNIQ_ID,BENE_MBI_ID,CLM_LINE_PROD_REV_CTR_CD,CLM_LINE_HCPCS_CD
        5,A,0450,99284
    """,
    "cclf3": "CUR_CLM_UNIQ_ID,BENE_MBI_ID,CLM_PRCDR_CD,DGNS_PRCDR_ICD_IND\n3,A,5A1935Z,0",
    "cclf4": """
        CUR_CLM_UNIQ_ID,BENE_MBI_ID,CLM_DGNS_CD,CLM_POA_IND,DGNS_PRCDR_ICD_IND
        1,A,C500,Y,0
        2,A,C500,Y,0
        3,A,N179,N,0
    """,
    "cclf5": f"""
        {PART_B},RNDRG_PRVDR_NPI_NUM,CLM_DGNS_1_CD,DGNS_PRCDR_ICD_IND
        6,1,A,71,2023-05-02,2023-05-02,21,99232,60,0,2023-05-20,8,I509,0
    """,
    "cclf6": f"""
        {PART_B},PAYTO_PRVDR_NPI_NUM
        7,1,A,82,2023-09-01,2023-09-01,12,E0601,40,0,2023-09-20,7
    """,
    "cclf7": """
        CUR_CLM_UNIQ_ID,BENE_MBI_ID,CLM_LINE_NDC_CD,CLM_LINE_FROM_DT,CLM_LINE_SRVC_UNIT_QTY,\
CLM_LINE_DAYS_SUPLY_QTY,CLM_LINE_BENE_PMT_AMT,CLM_ADJSMT_TYPE_CD,CLM_EFCTV_DT
        8,A,00093104801,2023-05-05,60,30,5,0,2023-05-20
        9,A,00093104801,2023-05-05,60,30,5,1,2023-06-20
        10,A,00093104801,2023-06-05,60,30,5,0,2023-06-20
    """,
    "cclf8": """
        BENE_MBI_ID,BENE_DOB,BENE_SEX_CD,BENE_DEATH_DT,BENE_1ST_NAME,BENE_LAST_NAME,\
BENE_PART_A_ENRLMT_BGN_DT
        A,1950-01-01,2,,,,2015-01-01
    """,
}


@pytest.mark.slow
def test_the_example_mapping_for_cclf(connect):
    mapping = (project_dir() / "examples" / "mappings" / "cclf.yml").read_text()
    feed = connect("claims", CCLF | {"settings": mapping})
    assert feed.encounters("A") == [
        ("3", "inpatient", 6560),
        ("4", "other", 9000),
        ("5", "emergency", 300),
        ("7", "other", 40),
    ]
    assert feed.kept("diagnoses", "code, rank", "visit_id = '3'") == [("I509", 1), ("N179", 2)]
    assert feed.kept("surgeries", "visit_id, code", "is_operation") == [("3", "5A1935Z")]
    assert feed.kept("prescriptions", "month(event_date), price, copay") == [(6, None, 5)]
    assert feed.kept("patients", "sex") == [("female",)]
