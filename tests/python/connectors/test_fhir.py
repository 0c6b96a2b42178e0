"""One export, in which each patient is a situation."""

import json

import pytest

ICD10, ICD9 = "http://hl7.org/fhir/sid/icd-10-cm", "http://hl7.org/fhir/sid/icd-9-cm"
SNOMED, LOINC, NDC = "http://snomed.info/sct", "http://loinc.org", "http://hl7.org/fhir/sid/ndc"
CPT, PCS = "http://www.ama-assn.org/go/cpt", "http://www.cms.gov/Medicare/Coding/ICD10"
RXNORM = "http://www.nlm.nih.gov/research/umls/rxnorm"
BB = "https://bluebutton.cms.gov/resources/variables/"
SECRETS = ["Quillfeather", "999-12-3456", "MRN-4471", "MEMBER-88", "1 Secret Street"]


def concept(code, system="urn:local", **more):
    return {"coding": [{"system": system, "code": code, **more}]}


def to(reference):
    return {"reference": reference, "display": "Ada Quillfeather"}


def resource(kind, id, who=None, visit=None, **elements):
    role = {"Coverage": "beneficiary", "ExplanationOfBenefit": "patient"}.get(kind, "subject")
    links = {role: to(f"Patient/{who}")} if who else {}
    links |= {"encounter": to(f"Encounter/{visit}")} if visit else {}
    return {"resourceType": kind, "id": id, **links, **elements}


def patient(id, **more):
    return resource("Patient", id, **{"birthDate": "1950-01-01", "gender": "female"} | more)


def encounter(id, who, start, end=None, kind="AMB", **more):
    elements = {"status": "finished", "class": {"code": kind}}
    return resource("Encounter", id, who, period={"start": start, "end": end}, **elements | more)


def money(**amounts):
    return [{"category": concept(name), "amount": {"value": v}} for name, v in amounts.items()]


def item(code="99213", **amounts):
    return {"productOrService": concept(code, CPT), "adjudication": money(**amounts)}


def claim(id, who, start, end=None, form="professional", paid=100, **more):
    elements = {
        "status": "active",
        "type": concept(form),
        "billablePeriod": {"start": start, "end": end or start},
        "item": [item(benefit=paid)],
    }
    return resource("ExplanationOfBenefit", id, who, **elements | more)


def info(category, code=None, **more):
    return {"category": concept(category), "code": code and concept(code), **more}


def stay(id, who, start, end, bill="111", discharge="01", **more):
    told = [info("typeofbill", bill), info("discharge-status", discharge)]
    told += [info("medicalrecordnumber", valueString="MRN-4471")]
    return claim(id, who, start, end, "institutional", supportingInfo=told, **more)


def diagnosis(code, kind, **more):
    return {"diagnosisCodeableConcept": concept(code, ICD10), "type": [concept(kind)], **more}


def fill(id, who, day, ndc, **more):
    line = {"productOrService": concept(ndc, NDC), "quantity": {"value": 30}}
    line["adjudication"] = money(benefit=8, copay=2)
    supply = [info("dayssupply", valueQuantity={"value": 30})]
    return claim(id, who, day, None, "pharmacy", item=[line], supportingInfo=supply, **more)


def result(code, name, value, **more):
    quantity = {"value": value, "code": "mm[Hg]", **more}
    return {"code": concept(code, LOINC, display=name), "valueQuantity": quantity}


def drug(name, code="1", system=RXNORM):
    return {"medicationCodeableConcept": concept(code, system, display=name)}


def medicare(category, variable, value):
    codes = [{"code": category}, {"code": BB + variable}]
    return {"category": {"coding": codes}, "amount": {"value": value}}


def updated(day):
    return {"meta": {"lastUpdated": f"{day}T00:00:00Z"}}


PEOPLE = ["refs", "status", "labs", "drugs", "both", "linked", "money", "final", "bb", "cover"]
RESOURCES = [
    *map(patient, PEOPLE[1:]),
    patient(
        "refs",
        name=[{"family": "Quillfeather"}],
        address=[{"line": ["1 Secret Street"]}],
        text={"div": "Quillfeather"},
        identifier=[{"system": "urn:ssn", "value": "999-12-3456"}, {"value": "MRN-4471"}],
    ),
    patient("old", link=[{"type": "replaced-by", "other": to("Patient/refs")}]),
    patient("dates", birthDate="1960", deceasedDateTime="2023-06", gender="unknown"),
    patient("dead", deceasedBoolean=True),
    patient("unborn", birthDate=None),
    encounter("d", "dead", "2022-03-04"),
    *(
        encounter(f"r{n}", None, f"2022-01-0{n}", subject=subject)
        for n, subject in enumerate(
            [
                to("Patient/refs"),
                to("https://example.org/r4/Patient/refs/_history/3"),
                to("Patient?identifier=urn:ssn|999-12-3456"),
                to("Patient?identifier=urn%3Assn%7C999-12-3456"),
                {"identifier": {"value": "MRN-4471"}},
                to("Patient?_id=refs"),
                to("Patient/old"),
                to("Patient?identifier=urn:other|999-12-3456"),
                to("Group/refs"),
            ],
            1,
        )
    ),
    encounter("late", "dates", "2022-12-31T23:30:00-05:00", "2023-01-02T00:10:00+09:00", "IMP"),
    encounter("zones", "dates", "2022-05-02T01:00:00Z", "2022-05-01T22:00:00-05:00"),
    encounter("month", "dates", "2021-02", "2021-02"),
    resource("Condition", "year", "dates", code=concept("I10", ICD10), onsetDateTime="2020"),
    resource("Condition", "last", "dates", code=concept("C61", ICD10), onsetDateTime="2023"),
    encounter("s1", "status", "2022-01-01", status="cancelled"),
    encounter("s2", "status", "2022-01-02", status="entered-in-error", **updated("2022-03-01")),
    encounter("s2", "status", "2022-01-02", **updated("2022-02-01")),
    encounter("s3", "status", "2022-01-03"),
    encounter(
        "s4",
        "status",
        "2022-01-04",
        "2022-01-09",
        "IMP",
        priority=concept("EL"),
        hospitalization={"dischargeDisposition": concept("aadvice")},
        diagnosis=[{"condition": to("Condition/c2"), "rank": 1}],
        reasonCode=[concept("29857009", SNOMED)],
    ),
    encounter("s5", "status", "2023-12-20", None, "IMP", status="in-progress"),
    encounter("s6", "status", "2022-02-06", kind="Ward"),
    encounter("s7", "status", "2022-02-07", kind="UNK"),
    resource(
        "Condition",
        "c1",
        "status",
        "s4",
        code=concept("E11.9", ICD10),
        verificationStatus=concept("refuted"),
    ),
    resource(
        "Condition",
        "c2",
        "status",
        onsetDateTime="2001-01-01",
        code={
            "coding": [{"system": SNOMED, "code": "22298006"}, {"system": ICD9, "code": "410.9"}]
        },
    ),
    resource("Condition", "c3", "status", "s4", code={"text": "Quillfeather feels ill"}),
    resource("Procedure", "p1", "status", "s4", status="not-done", code=concept("47562", CPT)),
    resource("Procedure", "p2", "status", "s4", code=concept("99232", CPT)),
    resource("Procedure", "p3", "status", "s4", code=concept("44950", CPT)),
    resource(
        "Observation",
        "o1",
        "labs",
        effectiveDateTime="2022-01-01",
        code=concept("85354-9"),
        component=[result("8480-6", "Systolic", 120), result("8462-4", "Diastolic", 80)],
    ),
    resource("Observation", "o2", "labs", issued="2022-01-02", **result("8480-6", "Upper", 1e-5)),
    resource(
        "Observation", "o3", "labs", issued="2022-01-03", **result("1", "A", 5, comparator="<")
    ),
    resource(
        "Observation",
        "o4",
        "labs",
        issued="2022-01-04",
        status="entered-in-error",
        **result("1", "A", 5),
    ),
    resource("Observation", "o5", "labs", issued="2022-01-05", valueString="Quillfeather"),
    resource("Medication", "m", code=concept("2", RXNORM, display="Metformin")),
    resource(
        "MedicationRequest",
        "q1",
        "drugs",
        authoredOn="2022-01-01",
        medicationReference={"reference": "Medication/m"},
    ),
    resource(
        "MedicationRequest",
        "q2",
        "drugs",
        authoredOn="2022-02-01",
        medicationReference={"reference": "#x"},
        contained=[resource("Medication", "x", code={"text": "Aspirin"})],
    ),
    resource(
        "MedicationRequest",
        "q5",
        "drugs",
        authoredOn="2022-02-02",
        medicationReference={"reference": "Medication/absent", "display": "Insulin"},
    ),
    resource(
        "MedicationRequest",
        "q3",
        "drugs",
        authoredOn="2022-03-01",
        status="cancelled",
        **drug("Warfarin", "3"),
    ),
    resource("MedicationRequest", "q4", "drugs", authoredOn="2022-04-01", **drug("Statin", "4")),
    resource(
        "MedicationDispense",
        "f1",
        "drugs",
        whenHandedOver="2022-04-02",
        status="completed",
        authorizingPrescription=[to("MedicationRequest/q4")],
        daysSupply={"value": 30},
        **drug("Atorvastatin", "5"),
    ),
    resource(
        "MedicationDispense",
        "f2",
        "drugs",
        whenHandedOver="2022-05-03",
        **drug("Atorvastatin", "0071-0155-23", NDC),
    ),
    fill("x1", "drugs", "2022-05-01", "00071015523"),
    resource(
        "MedicationDispense",
        "f3",
        "drugs",
        whenHandedOver="2022-06-01",
        quantity={"value": 30},
        daysSupply={"value": 30},
        **drug("Atorvastatin", "5"),
    ),
    fill("x2", "drugs", "2022-06-01", "00071015523"),
    encounter("b1", "both", "2022-01-10T08:00:00-05:00", "2022-01-15", "IMP"),
    resource("Condition", "c4", "both", "b1", code=concept("I50.9", ICD10)),
    resource("Procedure", "p4", "both", "b1", code=concept("80146002", SNOMED)),
    stay(
        "k1",
        "both",
        "2022-01-10",
        "2022-01-15",
        paid=9000,
        diagnosis=[
            diagnosis("R060", "admitting"),
            diagnosis("N179", "other", onAdmission=concept("n")),
            diagnosis("I509", "principal", onAdmission=concept("y")),
        ],
        procedure=[{"procedureCodeableConcept": concept("0DTJ4ZZ", PCS)}],
    ),
    claim("k2", "both", "2022-01-12"),
    stay("k3", "both", "2022-01-15", "2022-01-30", "211", paid=3000),
    encounter("b2", "both", "2022-03-02T02:00:00Z", kind="EMER"),
    claim("k4", "both", "2022-03-01", item=[item("99284", benefit=400)]),
    encounter("b3", "both", "2022-04-01"),
    claim("k5", "both", "2022-04-01"),
    claim("b3", "both", "2022-05-01"),
    encounter("b4", "both", "2022-06-01", "2022-06-20", "IMP"),
    stay("k6", "both", "2022-06-01", "2022-06-20", "211", paid=2000),
    *(
        row
        for n in (1, 2)
        for row in (
            encounter(f"l{n}", "linked", "2022-01-01", "2022-01-01"),
            claim(
                f"n{n}",
                "linked",
                "2022-01-01",
                "2023-01-01",
                item=[item(benefit=n) | {"encounter": [to(f"Encounter/l{n}")]}],
            ),
        )
    ),
    claim(
        "m1",
        "money",
        "2022-01-01",
        total=money(submitted=999, benefit=80, copay=20, memberliability=0),
        item=[item(benefit=50, copay=20), item("80053", benefit=30)],
    ),
    claim(
        "m2",
        "money",
        "2022-02-01",
        total=money(paidtoprovider=70, paidtopatient=10, memberliability=5),
        item=[item(benefit=50), item("80053")],
    ),
    claim(
        "m3",
        "money",
        "2022-03-01",
        payment={"amount": {"value": 60}},
        item=[item(benefit=60), item("80053", benefit=60)],
    ),
    claim("m4", "money", "2022-04-01", item=[item(submitted=500, eligible=200)]),
    claim("m5", "money", "2022-05-01", item=[item(submitted=500)]),
    claim("m6", "money", "2022-06-01", item=None, total=money(benefit=7)),
    claim("m7", "money", "2022-07-01", paid="lots"),
    claim("v1", "final", "2022-01-01", status="cancelled"),
    claim("v2", "final", "2022-01-01"),
    claim("v3", "final", "2022-02-01", identifier=[{"system": "urn:claim", "value": "C3"}]),
    claim(
        "v4",
        "final",
        "2022-02-02",
        paid=120,
        related=[{"relationship": concept("prior"), "reference": {"value": "C3"}}],
    ),
    claim("v5", "final", "2022-03-01", use="preauthorization"),
    claim("v6", "final", "2022-04-01", payment={"type": concept("denied")}),
    claim(
        "v7",
        "final",
        "2022-05-01",
        related=[{"relationship": concept("replacedby"), "reference": {"value": "C3"}}],
    ),
    claim(
        "i",
        "bb",
        "2022-01-01",
        "2022-01-09",
        "institutional",
        subType=concept("inpatient"),
        provider=to("#o"),
        contained=[
            resource("Organization", "o", identifier=[{"type": concept("PRN"), "value": "014001"}]),
            patient("p", identifier=[{"value": "MEMBER-88"}]),
        ],
        facility={"extension": [{"url": BB + "clm_fac_type_cd", "valueCoding": {"code": "1"}}]},
        extension=[{"url": BB + "clm_srvc_clsfctn_type_cd", "valueCoding": {"code": "1"}}],
        supportingInfo=[info("typeofbill", "1")],
        payment={"amount": {"value": 5000}},
        benefitBalance=[
            {
                "financial": [
                    {"type": concept(BB + "nch_bene_ip_ddctbl_amt"), "usedMoney": {"value": 1556}},
                    {"type": concept(BB + "clm_pps_cptl_fsp_amt"), "usedMoney": {"value": 300}},
                ]
            }
        ],
        item=[{"revenue": concept("0120")}, {"revenue": concept("0001")}],
    ),
    claim(
        "pde",
        "bb",
        "2022-02-01",
        form="pharmacy",
        item=[
            {
                "productOrService": concept("00071015523", NDC),
                "adjudication": [
                    medicare("benefit", "cvrd_d_plan_pd_amt", 30),
                    medicare("coinsurance", "gdc_blw_oopt_amt", 50),
                    medicare("paidbypatient", "ptnt_pay_amt", 5),
                    medicare("drugcost", "tot_rx_cst_amt", 50),
                ],
            }
        ],
    ),
    resource("Organization", "acme", name="Acme Health"),
    resource(
        "Coverage",
        "g1",
        "cover",
        period={"start": "2021", "end": "2022-02"},
        payor=[to("Organization/acme") | {"display": None}],
        subscriberId="MEMBER-88",
        **{
            "class": [
                {"type": concept("rxid"), "value": "MEMBER-88"},
                {"type": concept("plan"), "value": "Gold"},
            ]
        },
    ),
    resource(
        "Coverage", "g2", "cover", status="cancelled", period={"start": "2019", "end": "2019"}
    ),
    resource(
        "Coverage", "part-a-1", "cover", status="cancelled", period={"start": "2018", "end": "2018"}
    ),
    resource(
        "Coverage", "g3", "cover", period={"start": "2023-01-01"}, payor=[to("Patient/cover")]
    ),
    patient("admitted"),
    encounter("door", "admitted", "2023-05-01", kind="EMER"),
    stay("ward", "admitted", "2023-05-01", "2023-05-04", paid=900),
    claim(
        "door-doctor",
        "admitted",
        "2023-05-01",
        item=[item("99285", benefit=80) | {"encounter": [to("Encounter/door")]}],
    ),
    claim("refund", "admitted", "2023-08-01", item=[item(paidbypatient=100, paidtopatient=80)]),
]
BUNDLE = {
    "resourceType": "Bundle",
    "type": "transaction",
    "entry": [
        {"fullUrl": "urn:uuid:AAA-1", "resource": patient("bundled")},
        {
            "fullUrl": "urn:uuid:bbb-2",
            "resource": encounter(None, None, "2022-01-01", subject=to("urn:uuid:AAA-1")),
        },
        {
            "resource": resource(
                "Condition",
                None,
                subject=to("urn:uuid:AAA-1"),
                encounter=to("urn:uuid:bbb-2"),
                code=concept("I10", ICD10),
            )
        },
        {"resource": claim("v2", "final", "2022-01-01")},
        {"request": {"method": "DELETE", "url": "Encounter/s3"}},
    ],
}


@pytest.fixture(scope="module")
def db(connect):
    files = {
        "all.ndjson": "".join(json.dumps(row) + "\n" for row in RESOURCES),
        "bundle.json": json.dumps(BUNDLE),
        "Encounter.ndjson": '\n{"subject": {"display": "Quillfeather',
    }
    settings = "as_of: 2023-12-31\nvalues: {Encounter: {class: {IMP: [ward]}}}"
    return connect("fhir", {"settings": settings}, texts=files)


def of(db, table, who, columns):
    return db.kept(table, columns, f"patient_id = '{who}'")


def test_every_kind_of_reference_finds_its_patient(db):
    assert of(db, "visits", "refs", "visit_id") == [(f"r{n}",) for n in range(1, 8)]
    assert of(db, "diagnoses", "bundled", "visit_id, code") == [("bbb-2", "I10")]


def test_rejected_rows_have_their_file_and_line(db):
    def line(id):
        return "all.ndjson", [row["id"] for row in RESOURCES].index(id) + 1

    *named, unknown_class = db.rejected("visits")
    assert named == [
        ("Encounter.ndjson", 2, "not valid JSON"),
        (*line("r8"), "unknown patient"),
        (*line("r9"), "unknown patient"),
    ]
    assert unknown_class[:2] == line("s7")
    assert db.rejected("patients") == [(*line("unborn"), "birthDate is missing")]
    assert db.rejected("charges") == [(*line("m7"), "amount is unreadable")]
    for table in ("coverage", "diagnoses", "surgeries", "prescriptions", "measurements"):
        assert db.rejected(table) == []


def test_names_and_identifiers_are_not_in_the_working_copy(db):
    tables = db.rows("select schema_name, table_name from duckdb_tables()")
    dump = " union all ".join(f'select t::varchar from {s}."{name}" as t' for s, name in tables)
    stored = str(db.rows(dump))
    assert "Acme Health" in stored
    assert [secret for secret in SECRETS if secret in stored] == []


def test_partial_dates_and_time_zones(db):
    life = "birth_date::text, death_date::text, sex"
    assert of(db, "patients", "dates", life) == [("1960-01-01", "2023-06-30", None)]
    assert of(db, "patients", "dead", life) == [("1950-01-01", "2022-03-04", "female")]
    assert of(db, "visits", "dates", "start_date::text, end_date::text") == [
        ("2021-02-01", "2021-02-01"),
        ("2022-05-02", "2022-05-02"),
        ("2022-12-31", "2023-01-02"),
    ]
    assert of(db, "diagnoses", "dates", "known_date::text") == [("2020-12-31",), ("2023-06-30",)]


def test_only_what_happened_counts(db):
    assert of(db, "visits", "status", "visit_id, setting, admission_type, discharge_status") == [
        ("s4", "inpatient", "planned", "left"),
        ("s5", "inpatient", None, "still_in"),
        ("s6", "inpatient", None, None),
    ]
    assert of(db, "diagnoses", "status", "code, system, rank, known_date::text") == [
        ("29857009", "snomed", None, "2022-01-09"),
        ("4109", "icd9", 1, "2022-01-09"),
    ]
    assert of(db, "surgeries", "status", "code, is_operation") == [
        ("44950", True),
        ("99232", False),
    ]


def test_components_are_measurements_and_a_code_has_one_name(db):
    assert of(db, "measurements", "labs", "name, value, unit") == [
        ("diastolic", 80, "mm[hg]"),
        ("systolic", 1e-5, "mm[hg]"),
        ("systolic", 120, "mm[hg]"),
    ]
    assert ("left_out", "Observation", 2) in db.notices("fhir")


def test_a_request_its_dispense_and_its_claim_are_one_prescription(db):
    columns = "event_date::text, product, filled, days_supply, price::int, copay::int"
    assert of(db, "prescriptions", "drugs", columns) == [
        ("2022-01-01", "metformin", None, None, None, None),
        ("2022-02-01", "aspirin", None, None, None, None),
        ("2022-02-02", "insulin", None, None, None, None),
        ("2022-04-02", "atorvastatin", True, 30, None, None),
        ("2022-05-01", "00071015523", True, 30, 10, 2),
        ("2022-06-01", "00071015523", True, 30, 10, 2),
    ]


def test_care_in_both_claims_and_clinical_resources_counts_once(db):
    assert db.encounters("both") == [
        ("b1", "inpatient", 9100),
        ("b2", "emergency", 400),
        ("b3", "outpatient", 100),
        ("b4", "other", 2000),
        ("claim:b3", "outpatient", 100),
        ("k3", "other", 3000),
    ]
    assert of(db, "diagnoses", "both", "visit_id, code, rank, present_on_admission") == [
        ("b1", "I509", 1, True),
        ("b1", "N179", 2, False),
    ]
    operations = db.kept("surgeries", "visit_id, code", "patient_id = 'both' and is_operation")
    assert operations == [("b1", "0DTJ4ZZ")]
    assert db.encounters("linked") == [("l1", "outpatient", 1), ("l2", "outpatient", 2)]


def test_a_claim_costs_its_own_total_and_never_what_was_billed(db):
    assert of(db, "charges", "money", "charge_id, amount::int, patient_amount::int") == [
        ("m1:1", 70, 20),
        ("m1:2", 30, None),
        ("m2:1", 50, None),
        ("m2:claim", 35, 5),
        ("m3:claim", 60, None),
        ("m4:1", 200, None),
        ("m6:1", 7, None),
    ]


def test_a_stay_is_not_the_emergency_visit_that_its_doctor_names(db):
    assert db.encounters("admitted") == [
        ("door", "emergency", None),
        ("refund", "outpatient", 100),
        ("ward", "inpatient", 980),
    ]


def test_only_final_claims_cost_anything(db):
    assert [(id, cost) for id, _, cost in db.encounters("final")] == [
        ("v2", 100),
        ("v4", 120),
        ("v6", None),
    ]


def test_blue_buttons_own_variables(db):
    assert of(db, "visits", "bb", "service_category, facility_id") == [("psychiatric", "014001")]
    assert of(db, "charges", "bb", "amount::int, patient_amount::int") == [(6556, 1556)]
    assert of(db, "prescriptions", "bb", "price::int, copay::int") == [(50, 5)]


def test_cover(db):
    assert of(db, "coverage", "cover", "start_date::text, end_date::text, payer, plan") == [
        ("2018-01-01", "2018-12-31", "Medicare", None),
        ("2021-01-01", "2022-02-28", "Acme Health", "Gold"),
        ("2023-01-01", None, None, None),
    ]
