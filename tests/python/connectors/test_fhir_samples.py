"""The public FHIR samples build with default settings, and match totals taken from their files."""

import gzip
import json
import shutil
from collections import Counter

import pytest

from support import Database, public_data, run

pytestmark = pytest.mark.slow


def built(folder, out):
    done = run("wardhouse", "build", folder, "--format", "fhir", "--out", out)
    assert done.returncode == 0, done.stdout + done.stderr
    return Database(out / "warehouse.duckdb")


def resources(kind):
    (path,) = public_data("fhir").glob(f"{kind}.*")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def test_the_bulk_export(tmp_path):
    db = built(public_data("fhir"), tmp_path)
    patients = resources("Patient")
    assert db.rows("select patient_id, birth_date::text, sex from marts.patients order by all") == (
        sorted((patient["id"], patient["birthDate"], patient["gender"]) for patient in patients)
    )
    deaths = {f"Patient/{p['id']}": p.get("deceasedDateTime", "9999")[:10] for p in patients}
    visits = Counter(
        visit["subject"]["reference"].removeprefix("Patient/")
        for visit in resources("Encounter")
        if visit["period"]["start"][:10] <= deaths[visit["subject"]["reference"]]
    )
    assert dict(db.rows("select patient_id, count(*) from marts.encounters group by all")) == visits
    kept = dict(db.rows("select source_table, rows_kept from quality.reconciliation"))
    assert kept["prescriptions"] == len(resources("MedicationRequest"))
    assert kept["charges"] == 0

    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    for patient in patients:
        numbers = {number["value"] for number in patient["identifier"]} - {patient["id"]}
        for secret in (patient["name"][0]["family"], *numbers):
            assert secret.encode() not in stored


def named(entries, key, money, *variables):
    return sum(
        entry[money]["value"]
        for entry in entries
        if entry[key]["coding"][-1]["code"].split("/")[-1] in variables
    )


@pytest.mark.parametrize("has_patient", [False, True])
def test_blue_buttons_claims(tmp_path, has_patient):
    folder = shutil.copytree(public_data("fhir_claims"), tmp_path / "in")
    if has_patient:
        folder.chmod(0o700)
        patient = {"resourceType": "Patient", "id": "567834", "birthDate": "1940-03-17"}
        (folder / "patient.json").write_text(json.dumps(patient))
    db = built(folder, tmp_path / "out")

    claims = [json.loads(path.read_text()) for path in folder.glob("eobRead*.json")]
    lines = [row for claim in claims for item in claim["item"] for row in item["adjudication"]]
    balances = [
        row
        for claim in claims
        for balance in claim.get("benefitBalance", [])
        for row in balance["financial"]
    ]
    medicare = [claim["payment"]["amount"]["value"] for claim in claims if "pde" not in claim["id"]]
    patient_part = named(
        lines, "category", "amount", "line_bene_ptb_ddctbl_amt", "line_coinsrnc_amt"
    ) + named(
        balances, "type", "usedMoney",
        "nch_bene_ip_ddctbl_amt", "nch_bene_pta_coinsrnc_lblty_amt", "nch_bene_ptb_ddctbl_amt",
        "nch_bene_ptb_coinsrnc_amt", "nch_bene_blood_ddctbl_lblty_am",
    )  # fmt: skip

    assert db.rows("select patient_id, birth_date is not null from marts.patients") == [
        ("567834", has_patient)
    ]
    money = "select count(*), sum(total_cost)::double, sum(patient_cost)::double"
    assert db.rows(f"{money} from marts.encounters")[0] == pytest.approx(
        (len(medicare), sum(medicare) + patient_part, patient_part), abs=0.005
    )
    drugs = "select amount_kept from quality.reconciliation where source_table = 'prescriptions'"
    assert db.value(drugs) == named(lines, "category", "amount", "tot_rx_cst_amt")
