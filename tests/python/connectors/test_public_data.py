"""Each public folder builds with default settings, and matches totals taken from its files."""

from functools import cache

import polars as pl
import pytest

from support import Database, public_data, run
from wardhouse.project import project_dir

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(name, layout):
        out = tmp_path_factory.mktemp(name)
        options = ["--format", layout, "--out", out]
        if layout == "synpuf":
            # Its claims dwindle through 2010, so the default would leave out some of the money.
            settings = tmp_path_factory.mktemp("settings") / "wardhouse.yml"
            settings.write_text("as_of: 2010-12-31")
            options += ["--config", settings]
        done = run("wardhouse", "build", public_data(name), *options)
        assert done.returncode == 0, done.stderr
        warehouse = Database(out / "warehouse.duckdb")
        warehouse.summary = done.stdout
        return warehouse

    return build


def read(name, pattern):
    paths = sorted(public_data(name).glob(pattern))
    return pl.concat(pl.read_csv(path, infer_schema=False) for path in paths)


def total(rows, *columns):
    amounts = pl.sum_horizontal(pl.col(column).cast(float) for column in columns)
    return rows.select(amounts.sum()).item()


def cents(amount):
    return pytest.approx(amount, abs=0.005)


def ledger(warehouse, table):
    query = "select columns('^(rows|amount)_')::double from quality.reconciliation"
    return warehouse.frame(f"{query} where source_table = ?", table).row(0, named=True)


def count(warehouse, rows):
    return warehouse.value(f"select count(*) from {rows}")


def in_years(warehouse, column):
    return warehouse.value(f"select sum({column})::double from marts.patient_years")


def stay_count(rows, patient, start, end, went_home=False):
    """Stays, counting as one those that overlap or touch, unless the first ended at home."""
    day = {column: pl.col(column).str.replace_all("-", "").str.head(8) for column in (start, end)}
    rows = rows.with_columns(**day, home=went_home).sort(patient, start, end)
    latest = pl.col(end).cast(int).cum_max().shift().over(patient)
    begins = pl.col(start).cast(int)
    is_new = latest.is_null() | (begins > latest) | ((begins == latest) & pl.col("home").shift())
    return rows.filter(is_new).height


def test_synthea(built):
    warehouse, encounters = built("synthea", "synthea"), read("synthea", "encounters.csv")
    assert count(warehouse, "marts.patients") == read("synthea", "patients.csv").height
    assert ledger(warehouse, "visits")["rows_read"] == encounters.height
    deaths = read("synthea", "patients.csv").select(PATIENT="Id", died="DEATHDATE")
    alive = encounters.join(deaths, on="PATIENT").filter(
        pl.col("START").str.head(10) <= pl.col("died").fill_null("9999")
    )
    assert warehouse.value("select sum(merged_visit_count) from marts.encounters") == alive.height
    assert ledger(warehouse, "charges")["amount_read"] == cents(
        total(encounters, "TOTAL_CLAIM_COST")
    )
    assert in_years(warehouse, "total_cost") == cents(total(alive, "TOTAL_CLAIM_COST"))
    drugs = total(read("synthea", "medications.csv"), "TOTALCOST")
    assert in_years(warehouse, "prescription_cost") == cents(drugs)


def test_omop(built):
    warehouse, visits = built("omop", "omop"), read("omop", "VISIT_OCCURRENCE*")
    assert count(warehouse, "marts.patients") == read("omop", "PERSON*").height
    assert ledger(warehouse, "visits")["rows_read"] == visits.height
    alive = visits.join(read("omop", "DEATH*"), on="person_id", how="left").filter(
        pl.col("visit_start_date") <= pl.col("death_date").fill_null("9999")
    )
    for concept, setting in {
        "9201": "inpatient",
        "9202": "outpatient",
        "9203": "emergency",
    }.items():
        merged = "select sum(merged_visit_count) from marts.encounters where setting = ?"
        assert warehouse.value(merged, setting) == alive.filter(visit_concept_id=concept).height
    assert read("omop", "COST*").is_empty()
    assert in_years(warehouse, "total_cost") is None


def test_mimic(built):
    warehouse, stays = built("mimic4", "mimic"), read("mimic4", "hosp/admissions*")
    is_observed = pl.col("admission_type").str.ends_with("OBSERVATION")
    admitted = stays.filter(~is_observed)
    emergencies = read("mimic4", "hosp/transfers*").filter(eventtype="ED")
    emergencies = emergencies.join(admitted, on="hadm_id", how="anti")
    assert count(warehouse, "marts.patients") == read("mimic4", "hosp/patients*").height
    assert ledger(warehouse, "visits")["rows_kept"] == stays.height + emergencies.height
    home = pl.col("discharge_location").str.starts_with("HOME").fill_null(False)
    services = read("mimic4", "hosp/services*").filter(pl.col("prev_service").is_null())
    wards = admitted.join(services.select("hadm_id", "curr_service"), on="hadm_id", how="left")
    wards = wards.with_columns(is_psychiatric=pl.col("curr_service").eq_missing("PSYCH"))
    assert in_years(warehouse, "admission_count") == sum(
        stay_count(ward, "subject_id", "admittime", "dischtime", home)
        for ward in wards.partition_by("is_psychiatric")
    )
    assert ledger(warehouse, "diagnoses")["rows_kept"] == read("mimic4", "hosp/diagnoses*").height
    assert in_years(warehouse, "total_cost") is None


def test_mimic_iii(built):
    warehouse, stays = built("mimic3", "mimic"), read("mimic3", "ADMISSIONS*")
    people = read("mimic3", "PATIENTS*")
    assert count(warehouse, "marts.patients") == people.height
    assert warehouse.value("select sum(merged_visit_count) from marts.encounters") == stays.height
    home = pl.col("discharge_location").str.starts_with("HOME")
    assert in_years(warehouse, "admission_count") == stay_count(
        stays, "subject_id", "admittime", "dischtime", home
    )
    assert ledger(warehouse, "diagnoses")["rows_kept"] == read("mimic3", "DIAGNOSES*").height
    shifted = stays.join(people, on="subject_id").filter(pl.col("dob") < "2000")
    assert count(warehouse, "marts.encounters where age between 91 and 100") == shifted.height > 0
    assert count(warehouse, "marts.encounters where age > 100") == 0


def test_tuva(built):
    warehouse, lines = built("tuva", "tuva"), read("tuva", "medical_claim.csv")
    people = read("tuva", "eligibility.csv").group_by("patient_id").agg(pl.max("death_date"))
    assert count(warehouse, "marts.patients") == people.height
    charges = ledger(warehouse, "charges")
    assert charges["amount_read"] == cents(total(lines, "paid_amount"))

    # Every institutional claim of this sample has its total on all its lines.
    bills = lines.filter(claim_type="institutional").unique(["claim_id", "paid_amount"])
    assert bills["claim_id"].is_unique().all()
    paid = total(bills, "paid_amount") + total(
        lines.filter(claim_type="professional"), "paid_amount"
    )
    assert in_years(warehouse, "total_cost") + charges["amount_rejected"] == cents(paid)
    assert charges["amount_rejected"] < paid / 1000

    stays = bills.filter(pl.col("bill_type_code").str.starts_with("11"))
    assert in_years(warehouse, "admission_count") == stay_count(
        stays, "patient_id", "claim_start_date", "claim_end_date"
    )
    fills = read("tuva", "pharmacy_claim.csv")
    assert ledger(warehouse, "prescriptions")["amount_read"] == cents(total(fills, "paid_amount"))


def test_the_example_mapping_for_rif(tmp_path):
    mapping = project_dir() / "examples" / "mappings" / "rif.yml"
    done = run("wardhouse", "build", public_data("cms_rif"), "--config", mapping, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    warehouse = Database(tmp_path / "warehouse.duckdb")

    def rows(name):
        path = public_data("cms_rif") / f"{name}.csv"
        return pl.read_csv(path, separator="|", infer_schema=False)

    assert count(warehouse, "marts.patients") == rows("beneficiary_2020").height
    by_claim = "CLM_PMT_AMT", "^NCH_(PRMRY_PYR_CLM_PD|BENE_(IP|PTA|PTB|BLOOD))_.*$"
    by_line = "^LINE_(NCH_PMT|BENE_PTB_DDCTBL|COINSRNC|BENE_PRMRY_PYR_PD)_AMT$"
    facilities = ["inpatient", "outpatient", "snf", "hha", "hospice"]
    paid = sum(total(rows(name).unique("CLM_ID"), *by_claim) for name in facilities)
    paid += total(rows("carrier"), by_line) + total(rows("dme"), by_line)
    assert in_years(warehouse, "total_cost") == cents(paid)
    assert in_years(warehouse, "prescription_cost") == cents(total(rows("pde"), "TOT_RX_CST_AMT"))
    # No two of the sample's stays touch.
    assert in_years(warehouse, "admission_count") == rows("inpatient")["CLM_ID"].n_unique()
    assert count(warehouse, "marts.encounters where service_category = 'skilled nursing'") == 1


def inpatient_cost(claims):
    days = pl.col("CLM_UTLZTN_DAY_CNT").cast(float)
    claims = claims.with_columns(daily=pl.col("CLM_PASS_THRU_PER_DIEM_AMT").cast(float) * days)
    return total(claims, "CLM_PMT_AMT", "daily", "^NCH_(PRMRY|BENE_(IP|PTA|BLOOD))_.*$")


@pytest.mark.parametrize("name", ["synpuf_all_claims", "synpuf_100k"])
def test_synpuf_people_and_stays(built, name):
    warehouse = built(name, "synpuf")
    assert count(warehouse, "marts.patients") == read(name, "*Benef*")["DESYNPUF_ID"].n_unique()
    claims = read(name, "*Inpatient*").filter(SEGMENT="1")
    is_rehabilitation = pl.col("ICD9_DGNS_CD_1").str.starts_with("V57").fill_null(False)
    claims = claims.filter(~is_rehabilitation)
    assert in_years(warehouse, "admission_count") == stay_count(
        claims, "DESYNPUF_ID", "CLM_ADMSN_DT", "NCH_BENE_DSCHRG_DT"
    )


def test_synpuf_money_matches_the_publishers_own_summaries(built):
    name = "synpuf_all_claims"
    warehouse, summaries = built(name, "synpuf"), read(name, "*Benef*")
    outpatient = total(read(name, "*Outpatient*"), "CLM_PMT_AMT", "^NCH_.*$")
    charges = ledger(warehouse, "charges")
    final = charges["amount_read"] - charges["amount_not_final"]
    assert final == cents(total(summaries, "^.*_(IP|CAR)$") + outpatient)
    assert in_years(warehouse, "total_cost") + charges["amount_rejected"] == cents(final)
    assert charges["rows_rejected"] == 1
    flagged = "quality.monthly_volumes where verdict in ('low', 'high')"
    assert count(warehouse, f"{flagged} and source_table = 'measurements'") == 0
    drugs = total(read(name, "*Drug_Events*"), "TOT_RX_CST_AMT")
    assert in_years(warehouse, "prescription_cost") == cents(drugs)


def test_synpuf_100k_is_scored_and_shows_its_drift(built):
    warehouse = built("synpuf_100k", "synpuf")
    cost = inpatient_cost(read("synpuf_100k", "*Inpatient*"))
    assert in_years(warehouse, "total_cost") == cents(cost)
    covered = read("synpuf_100k", "*2010_Benef*").filter(
        pl.col("BENE_DEATH_DT").is_null(), BENE_HI_CVRAGE_TOT_MONS="12"
    )
    scored = count(warehouse, "scores.patient_risk where outcome = 'admission'")
    assert covered.height <= scored < covered.height * 1.05
    assert count(warehouse, "ml.drift where task = 'admission' and is_drift") > 0
    assert "Drift" in warehouse.value("select warnings from ml.tasks where task = 'admission'")
