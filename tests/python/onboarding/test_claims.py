"""What `init` makes of a payer's extract, judged by the settings that it writes."""

from datetime import date, timedelta
from itertools import cycle, islice

import duckdb
import polars as pl
import pytest
from typer.testing import CliRunner

import wardhouse
from wardhouse.cli import app
from wardhouse.onboarding.draft import draft_settings
from wardhouse.onboarding.headers import read_header
from wardhouse.pipeline.build import Build
from wardhouse.project import project_dir
from wardhouse.reading.load import load_input
from wardhouse.settings import load_settings

PEOPLE, LINES = 40, 240


def column(*values, rows=LINES):
    return list(islice(cycle(values), rows))


def days(first, step, rows=LINES):
    return [f"{first + timedelta(days=int(row * step)):%m/%d/%Y}" for row in range(rows)]


def money(factor):
    return [f"{(row % 17 + 1) * factor:.2f}" for row in range(LINES)]


IDS = [f"Q{7001 + 13 * row}" for row in range(PEOPLE)]
FAMILIES = [f"S{500 + row // 2}" for row in range(PEOPLE)]
BIRTHS = days(date(1940, 3, 17), 401, PEOPLE)
# Two lines a claim.
OWNERS = [row // 2 % PEOPLE for row in range(LINES)]
CLAIMS = [f"C{90000 + row // 2}" for row in range(LINES)]
SERVED = [day for day in days(date(2023, 1, 13), 3, LINES // 2) for _ in "12"]
LATER = days(date(2024, 2, 14), 1)
DIAGNOSES = column("E11.9", "I10", "J45.909", "M54.50", "N18.3")
PROCEDURES = column("99213", "80053", "J1100", "36415")
NDCS = column("00093505698", "68180051301", "00378180110", "59762374001")

MEMBERS = {"MBR_ID": IDS, "DOB": BIRTHS, "EFF_DT": column("01/01/2023", rows=PEOPLE)}
MEMBERS["TERM_DT"] = column("12/31/2024", "06/30/2024", rows=PEOPLE)
KEYS = {"CLM_NBR": CLAIMS, "MBR_ID": [IDS[at] for at in OWNERS], "SVC_FROM_DT": SERVED}
MEDICAL = KEYS | {"DX1": DIAGNOSES, "PAID_AMT": money(3.1)}


class Drafted:
    def __init__(self, folder, **files):
        for name, columns in files.items():
            pl.DataFrame(columns).write_csv(folder / f"{name}.csv")
        draft = draft_settings(folder)
        (folder / "wardhouse.yml").write_text(draft.text, encoding="utf-8")
        self.text, self.summary, self.todos = draft.text, draft.summary, draft.todos
        loaded = load_settings(folder)
        self.settings = loaded.model_dump(exclude_unset=True)
        self.medical = self.settings.get("columns", {}).get("medical_claims")
        self.raw = duckdb.connect()
        if not self.todos:
            load_input(self.raw, folder, draft.guess.layout, loaded)

    def checks(self, *parts):
        lines = [line for line in self.summary.splitlines() if line.startswith("CHECK")]
        return [line for line in lines if all(part in line for part in parts)]


@pytest.mark.parametrize(
    "header",
    [
        "SVCFROMDT",
        "Svc From Dt",
        "serviceStartDate",
        "SRVC_BGN_DT",
        "FDOS",
        "MC059_Srvce Begin Dte",
    ],
)
def test_headers_of_any_style_are_the_same_words(header):
    assert {"service", "start", "date"} in read_header(header).readings


@pytest.mark.parametrize(
    ("header", "number"), [("dx01", 1), ("ICD10_DX_3", 3), ("2nd Diagnosis", 2), ("CPT4", None)]
)
def test_a_number_counts_columns_unless_it_names_a_standard(header, number):
    assert read_header(header).number == number


def test_three_files_with_unhelpful_names(tmp_path):
    drugs = {"MemberIdentifier": KEYS["MBR_ID"], "Fill Dt": SERVED, "NDC11": NDCS}
    drafted = Drafted(tmp_path, rx=MEMBERS, b=MEDICAL, claims=drugs | {"Plan Paid": money(2)})
    assert drafted.settings["format"] == "claims"
    assert drafted.settings["files"] == {
        "members": ["rx.csv"],
        "medical_claims": ["b.csv"],
        "pharmacy_claims": ["claims.csv"],
    }
    assert drafted.raw.sql("select member_id, fill_date from raw.pharmacy_claims").fetchall()[
        0
    ] == (
        IDS[0],
        "2023-01-13",
    )
    assert not drafted.checks()
    for value in (*IDS, *BIRTHS, *CLAIMS, *DIAGNOSES, *NDCS):
        assert value not in drafted.text + drafted.summary


def test_decoys_are_left_and_listed_with_their_meanings(tmp_path):
    decoys = {
        "SUBSCRIBER_ID": [FAMILIES[at] for at in OWNERS],
        "RCVD_DT": LATER,
        "ADMIT_DX": DIAGNOSES[::-1],
        "REF_PROV_NPI": column("1234567893"),
        "BILL_PROV_NPI": column("1987654321"),
        "TOTAL_PAID_AMT": money(7),
        "MS_DRG": column("470", "291"),
        "MBR_ZIP": column("99213", "10001"),
        "CPT_MOD1": column("25", None),
        "NET_PAID": column(None),
    }
    wanted = {"PD_DT": LATER, "REND_NPI": column("1112223334"), "PROC_CD": PROCEDURES}
    wanted |= {"BILLED": money(9), "ALWD_AMT": money(4), "COPAY": money(0.9), "DX2": DIAGNOSES}
    members = {"SUBSCRIBER_ID": FAMILIES} | MEMBERS
    drafted = Drafted(tmp_path, a=members, b=decoys | MEDICAL | wanted)
    assert drafted.medical == {
        "claim_id": "CLM_NBR",
        "member_id": "MBR_ID",
        "start_date": "SVC_FROM_DT",
        "hcpcs_code": "PROC_CD",
        "provider_id": "REND_NPI",
        "paid_amount": "PAID_AMT",
        "allowed_amount": "ALWD_AMT",
        "copay_amount": "COPAY",
        "billed_amount": "BILLED",
        "paid_date": "PD_DT",
        "diagnosis_code": ["DX{n}"],
    }
    assert "cost: PAID_AMT + COPAY, or ALWD_AMT where PAID_AMT is empty" in drafted.summary
    assert all(f"#   {header}: " in drafted.text for header in decoys)
    assert "ADMIT_DX: admission diagnosis" in drafted.text


def test_values_overrule_a_header(tmp_path):
    icd = column("0SR9019", "02HV33Z")
    account = [f"A{row}" for row in range(LINES)]
    drafted = Drafted(tmp_path, a=MEMBERS, b={"PATIENT_ID": account, "PROC_CD": icd} | MEDICAL)
    assert (drafted.medical["member_id"], drafted.medical["procedure_code"]) == (
        "MBR_ID",
        "PROC_CD",
    )


def test_of_two_equal_headers_neither_is_taken(tmp_path):
    drafted = Drafted(tmp_path, b=KEYS | {"PD_AMT": money(1), "PMT_AMT": money(2)})
    assert "paid_amount" not in drafted.medical
    assert drafted.checks("PD_AMT", "PMT_AMT")
    assert drafted.todos


def test_a_billed_charge_is_never_the_cost_in_silence(tmp_path):
    drafted = Drafted(tmp_path, b=KEYS | {"TOT_CHG": money(9), "PAID_AMT": column(None)})
    assert "paid_amount" not in drafted.medical
    assert drafted.checks("billed charge TOT_CHG")


def test_what_could_make_a_figure_wrong_stands_out(tmp_path):
    left = {"ADJ_TYPE": column("0", "1", "2"), "HRA_PD_AMT": money(0.2)}
    drafted = Drafted(tmp_path, b=MEDICAL | left)
    assert drafted.checks("reversed", "ADJ_TYPE")
    assert drafted.checks("cost", "HRA_PD_AMT")


def test_a_repeated_total_is_not_added_to_the_lines(tmp_path):
    total = [f"{row // 2 + 1}.00" for row in range(LINES)]
    drafted = Drafted(
        tmp_path, b={"CLM_PD_AMT": total, "CLM_COPAY": total} | KEYS | {"LN_PD": money(1)}
    )
    assert drafted.medical["paid_amount"] == "LN_PD"
    assert "copay_amount" not in drafted.medical
    assert drafted.checks("CLM_COPAY repeats")


def test_headers_that_say_nothing_are_placed_by_values_but_never_money(tmp_path):
    people = [FAMILIES, IDS, BIRTHS, column("F", "M", rows=PEOPLE), *list(MEMBERS.values())[2:]]
    lines = [CLAIMS, column("1", "2"), [FAMILIES[at] for at in OWNERS], KEYS["MBR_ID"], SERVED]
    lines += [SERVED, column("R07.9", None, "K21.9", "A09"), DIAGNOSES, PROCEDURES, money(9)]
    files = {
        name: {f"FIELD{at}": cells for at, cells in enumerate(own, start=1)}
        for name, own in {"a": people, "b": [*lines, money(3)]}.items()
    }
    drafted = Drafted(tmp_path, **files)
    numbers = {
        table: {name: int(header.removeprefix("FIELD")) for name, header in own.items()}
        for table, own in drafted.settings["columns"].items()
    }
    assert numbers["members"] == {
        "member_id": 2,
        "birth_date": 3,
        "sex": 4,
        "start_date": 5,
        "end_date": 6,
    }
    assert numbers["medical_claims"] == {
        "claim_id": 1,
        "line_number": 2,
        "member_id": 4,
        "start_date": 5,
        "end_date": 6,
        "diagnosis_code": 8,
        "hcpcs_code": 9,
    }
    assert drafted.checks("FIELD10", "FIELD11")
    assert any("paid_amount" in todo for todo in drafted.todos)


def test_a_family_id_is_joined_with_its_suffix(tmp_path):
    suffixes = column("01", "02", rows=PEOPLE)
    members = {"SUB_ID": FAMILIES, "MBR_NO": suffixes, "DOB": BIRTHS}
    own = {"SUB_ID": [FAMILIES[at] for at in OWNERS], "MBR_SFX": [suffixes[at] for at in OWNERS]}
    claims = {name: cells for name, cells in MEDICAL.items() if name != "MBR_ID"}
    drafted = Drafted(tmp_path, a=members, b=own | claims)
    joined = "select count(*) from raw.members semi join raw.medical_claims using (member_id)"
    assert drafted.raw.sql(joined).fetchall()[0] == (PEOPLE,)


def test_a_family_id_alone_is_pointed_out(tmp_path):
    drafted = Drafted(tmp_path, a=MEMBERS | {"MBR_ID": FAMILIES}, b=MEDICAL)
    assert drafted.checks("id of a family")
    assert drafted.checks("no id in MBR_ID")


def test_each_file_keeps_its_own_headers_and_kind(tmp_path):
    other = {"ClaimId": [f"P{n}" for n in range(LINES)], "MBR_ID": KEYS["MBR_ID"], "DOS": SERVED}
    drafted = Drafted(tmp_path, ip_claims=MEDICAL, prof_claims=other | {"LinePaid": money(1)})
    assert drafted.medical == {"member_id": "MBR_ID"}
    query = (
        "select claim_type, count(paid_amount) from raw.medical_claims group by all order by all"
    )
    assert drafted.raw.sql(query).fetchall() == [("inpatient", LINES), ("professional", LINES)]


def test_claims_and_their_lines_in_two_files_count_once(tmp_path):
    lines = KEYS | {"REV_CD": column("0450", "0300"), "LINE_PAID": money(1)}
    drafted = Drafted(tmp_path, a=lines, b=MEDICAL | {"TOB": column("131")})
    assert drafted.settings["files"] == {"medical_claims": ["b.csv"], "claim_details": ["a.csv"]}
    assert drafted.checks("only its codes")


def test_other_files_are_not_taken_for_members(tmp_path):
    doctors = {"NPI": column("1234567893"), "EFF_DT": SERVED, "SPECIALTY": column("ENT")}
    fees = {"MBR_ID": KEYS["MBR_ID"], "MONTH": column("202301"), "PLAN": column("HMO")}
    drafted = Drafted(tmp_path, a=MEMBERS, b=MEDICAL, c=doctors, d=fees | {"PAID": money(1)})
    assert drafted.settings["files"] == {"members": ["a.csv"], "medical_claims": ["b.csv"]}
    assert len(drafted.checks("is not read")) == 2


def test_a_source_in_one_file_only_is_left_out(tmp_path):
    drafted = Drafted(tmp_path, a=MEMBERS, b=MEDICAL | {"data_source": column("x")})
    assert drafted.medical["data_source"] == []


def test_flags_follow_their_diagnoses(tmp_path):
    codes = {"PRIN_DX": DIAGNOSES, "DX2": DIAGNOSES[::-1], "POA2": column("N"), "POA1": column("Y")}
    drafted = Drafted(tmp_path, b=MEDICAL | codes)
    query = "select diagnosis_code, present_on_admission from raw.medical_claims"
    assert drafted.raw.sql(query).fetchall()[0] == ("E11.9\x1fN18.3", "Y\x1fN")


@pytest.mark.parametrize(
    ("header", "found", "values"),
    [
        ("CLM_STATUS", ["PAID", "Denied - duplicate"], {"denied": ["denied - duplicate"]}),
        ("CLM_STATUS", ["1", "4", "22"], {"paid": ["1"], "reversed": ["22"], "denied": ["4"]}),
        ("DENIED_FLAG", ["Y", "N"], {"paid": ["n"], "denied": ["y"]}),
        ("CLM_STATUS", ["A7", "B2"], None),
    ],
)
def test_statuses_are_drafted_or_asked_for(tmp_path, header, found, values):
    drafted = Drafted(tmp_path, b=MEDICAL | {header: column(*found)})
    assert drafted.medical["claim_status"] == header
    if values:
        assert drafted.settings["values"]["medical_claims"]["claim_status"] == values
    else:
        assert '"a7", "b2"' in drafted.todos[0]


def test_codes_whose_meaning_may_differ_are_spelled_out(tmp_path):
    members = MEMBERS | {"SEX": column("1", "2", rows=PEOPLE)}
    drafted = Drafted(tmp_path, a=members, b=MEDICAL | {"STATUS": column("P", "P", "R")})
    assert drafted.settings["values"]["members"]["sex"] == {"male": ["1"], "female": ["2"]}
    assert drafted.checks("SEX", "2 is read as female")
    assert drafted.checks("STATUS", "r is read as reversed")


def test_nothing_is_written_for_a_folder_of_other_things(tmp_path):
    (tmp_path / "rooms.csv").write_text("site,floor\nA,1\n")
    assert CliRunner().invoke(app, ["init", str(tmp_path)]).exit_code == 1
    assert not (tmp_path / "wardhouse.yml").exists()


def test_a_file_without_a_header_is_not_copied(tmp_path):
    (tmp_path / "members.csv").write_text(
        "M1,Secret,Paid Plan,1950-01-02\nM2,Secret,Member,19510102\n"
    )
    assert "secret" not in Drafted(tmp_path, b=MEDICAL).text.lower()


def test_only_the_start_of_a_large_file_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("wardhouse.onboarding.samples._SAMPLED_ROWS", 100)
    pl.DataFrame(MEDICAL | {"DX2": [None] * 200 + DIAGNOSES[:40]}).write_csv(tmp_path / "b.csv")
    (placement,) = draft_settings(tmp_path).guess.placements
    assert [len(own.values.cells) for own in placement.columns["diagnosis_code"]] == [100, 100]


@pytest.mark.slow
def test_the_layout_is_written_down_for_the_commands_after(tmp_path):
    pl.DataFrame(MEDICAL).write_csv(tmp_path / "b.csv")
    said = CliRunner().invoke(app, ["init", str(tmp_path)]).output
    assert said.startswith("Layout: claims")
    assert "--format" not in said
    assert Build.from_vars(project_dir(), {"input": tmp_path}).layout == "claims"
    with pytest.raises(wardhouse.UsageError, match="says `format: claims`"):
        wardhouse.build(tmp_path, tmp_path / "out", format="tuva")


def test_a_total_on_every_line_is_not_added_to_amounts_by_line(tmp_path):
    totals = [f"{50 + row // 2}.25" for row in range(LINES)]
    claims = MEDICAL | {"PAID_AMT": totals, "ALLOWED_AMT": money(4), "COPAY_AMT": money(0.3)}
    drafted = Drafted(tmp_path, members=MEMBERS, claims=claims)
    assert "paid_amount" not in drafted.medical
    assert drafted.medical["allowed_amount"] == "ALLOWED_AMT"
    assert drafted.checks("PAID_AMT is left out")


def test_a_status_that_marks_only_some_lines_is_not_taken_for_paid(tmp_path):
    claims = MEDICAL | {"CLM_STATUS": column(None, None, None, "RJ")}
    drafted = Drafted(tmp_path, members=MEMBERS, claims=claims)
    assert '"paid": ["rj"]' not in drafted.text
    assert "rj" in drafted.text


def test_other_signs_of_lapsed_cover_and_void_claims_are_pointed_out(tmp_path):
    members = MEMBERS | {"MED_ELIG_IND": column("Y", "Y", "N", rows=PEOPLE)}
    claims = MEDICAL | {"VOID_DT": column(None, None, None, "03/14/2024")}
    drafted = Drafted(tmp_path, members=members, claims=claims, claims_reversals=claims)
    assert drafted.checks("MED_ELIG_IND", "without medical cover")
    assert drafted.checks("VOID_DT")
    assert drafted.checks("claims_reversals.csv is named like")
