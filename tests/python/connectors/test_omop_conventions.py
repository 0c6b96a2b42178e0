"""The conventions of OMOP 5.4, each on a person of its own."""

from datetime import date
from decimal import Decimal

import polars as pl
import pytest

from wardhouse.project import project_dir

pytestmark = pytest.mark.slow

TABLES = {
    "person": "person_id,year_of_birth\n" + "\n".join(f"{n},1950" for n in range(1, 6)),
    "death": "person_id,death_date\n5,2020-06-20\n5,2020-06-01\n5,9999-12-31",
    "visit_occurrence": """
        visit_occurrence_id,person_id,visit_concept_id,visit_start_date,visit_end_date,\
visit_type_concept_id,discharged_to_concept_id,discharged_to_source_value
        11,1,581379,2020-01-01,2020-01-05,,38004279,
        12,1,2000000001,2020-02-01,2020-02-05,,0,
        13,1,2000000002,2020-03-01,2020-03-05,,0,Nursing home
        14,1,38004284,2020-04-01,2020-04-05,,4021968,
        15,1,581381,2020-05-01,2020-05-01,,2000000001,
        16,1,8717,2020-06-01,2020-06-05,,38004285,
        17,1,9201,2020-12-27,2020-12-31,32220,0,
        21,2,9202,2020-01-01,2020-01-01,,,
        31,3,9202,2020-01-01,2020-01-01,,,
        32,3,9202,2020-02-01,2020-02-01,,,
        33,3,9202,2020-03-01,2020-03-01,,,
        41,4,9202,2020-01-01,2020-01-01,,,
        51,5,9201,2020-06-12,2020-06-20,,4216643,
    """,
    "concept": """
        concept_id,concept_name,vocabulary_id,concept_code
        1,Secondary cancer of liver,ICD10CM,C78.7
        2,Liver transplant status,ICD9CM,V42.7
        3,"Ward" visit,CPT4,99232
        4,"Knee replacement,CPT4,27447
        5,Hip replacement,ICD9Proc,81.51
        6,Appendectomy,SNOMED,80146002
        7,Depression screening,SNOMED,171207006
        8,Chemotherapy,ICD10CM,Z51.11
    """.replace(",", "\t"),
    "concept_ancestor": """
        ancestor_concept_id,descendant_concept_id
        9201,2000000001
        9201,2000000002
        38004285,2000000002
        9201,38004284
        4301351,6
    """,
    "measurement": """
        measurement_id,person_id,visit_occurrence_id,measurement_date,measurement_concept_id,\
measurement_source_concept_id
        1,2,21,2020-01-01,0,1
    """,
    "observation": """
        observation_id,person_id,observation_date,observation_concept_id,\
observation_source_concept_id,observation_source_value
        1,2,2020-01-01,0,2,V427
        2,2,2020-01-01,0,0,Z99.2
        3,2,2020-01-01,0,0,smoker
    """,
    "procedure_occurrence": """
        procedure_occurrence_id,person_id,visit_occurrence_id,procedure_date,procedure_concept_id,\
procedure_source_concept_id,procedure_source_value
        1,3,31,2020-01-01,3,3,
        2,3,31,2020-01-01,4,4,
        3,3,32,2020-02-01,0,0,36415
        4,3,33,2020-03-01,0,5,
        5,3,33,2020-03-01,6,0,
        6,3,33,2020-03-01,7,0,
        7,2,21,2020-01-01,0,8,
    """,
    "cost": """
        cost_id,cost_event_id,cost_domain_id,total_paid,paid_by_payer,paid_patient_copay,\
paid_patient_coinsurance,paid_patient_deductible
        1,31,Visit,900,,100,,
        2,1,Procedure,600,,,,
        3,2,Procedure,300,,,,
        4,32,Visit,80,,,,
        5,3,Procedure,15,,,,
        6,33,Visit,50,,,,
        7,33,Visit,700,,,,
        8,4,Procedure,700,,,,
        9,41,Visit,,100,20,5,1.50
    """,
}


@pytest.fixture(scope="module")
def omop(connect):
    return connect("omop", TABLES)


def test_descendants_of_inpatient_and_emergency_visits(omop):
    assert omop.rows(
        "select visit_id, setting, service_category, discharge_status from input.input_visits "
        "where patient_id = '1' order by all"
    ) == [
        ("11", "inpatient", "acute", "transfer"),
        ("12", "inpatient", "acute", "home"),
        ("13", "other", "rehabilitation", None),
        ("14", "inpatient", "psychiatric", "left"),
        ("15", "emergency", "emergency", "transfer"),
        ("16", "inpatient", "acute", "other"),
        ("17", "inpatient", "acute", "still_in"),
    ]


def test_icd_codes_in_other_domains_are_diagnoses(omop):
    assert omop.kept("diagnoses", "system, code") == [
        ("icd10", "C787"),
        ("icd10", "Z5111"),
        ("icd10", "Z992"),
        ("icd9", "V427"),
    ]


def test_the_later_of_two_deaths_stands(omop):
    assert omop.kept("patients", "death_date", "patient_id = '5'") == [(date(2020, 6, 20),)]
    assert omop.encounters("5") == [("51", "inpatient", None)]


def test_only_operations_are_surgeries(omop):
    assert omop.kept("surgeries", "code", "is_operation") == [("27447",), ("80146002",), ("8151",)]
    assert len(omop.kept("surgeries", "code", "not is_operation")) == 3
    assert omop.notices("omop") == [
        ("left_out", "death", 2),
        ("left_out", "observation", 1),
    ]


def test_a_total_of_procedures_counts_once_and_keeps_the_patients_part(omop):
    assert [cost for *_, cost in omop.encounters("3")] == [900, 95, 750]
    assert omop.kept("charges", "amount, patient_amount", "visit_id = '31'") == [
        (300, Decimal("33.33")),
        (600, Decimal("66.67")),
    ]
    assert omop.value("select sum(amount) from staging.stg_charges where status <> 'kept'") == 1600


def test_copay_coinsurance_and_deductible_are_the_patients_part(omop):
    assert omop.kept("charges", "amount, patient_amount", "visit_id = '41'") == [(126.5, 26.5)]


def test_our_own_cost_categories_need_no_mapping(omop):
    known = pl.read_csv(project_dir() / "seeds" / "costs" / "cost_categories.csv")["spelling"]
    used = {category for (category,) in omop.kept("charges", "category")}
    assert "visit" in used
    assert used <= set(known)


def test_an_athena_name_may_start_with_a_quote(omop):
    assert omop.value("select concept_name from input.omop_concepts where concept_id = '3'") == (
        '"Ward" visit'
    )
    assert omop.value("select count(*) from input.omop_concepts") == 8
