"""A new user's way from a European or a Chinese export to the marts."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

from exports import GERMAN_HEADERS, write_chinese, write_european
from support import build, run, write_input
from wardhouse.cli import app
from wardhouse.demo import generate
from wardhouse.onboarding.spellings import guess_value

EXPORTS = {"cp1252": write_european, "gb18030": write_chinese}
MARTS = ["patients", "encounters", "encounter_costs", "patient_years", "patient_year_costs"]
MARTS += ["patient_year_measurements", "patient_features", "patient_code_features"]


def init(*arguments):
    return CliRunner().invoke(app, ["init", *map(str, arguments)])


def marts_of(folder, out):
    built = build(folder, out, select=" ".join(f"+{name}" for name in MARTS))
    return {name: built.frame(f"from marts.{name} order by all") for name in MARTS}


@pytest.fixture(scope="module")
def tables():
    """With the columns that a hospital has, and not a payer's."""
    known = pl.selectors.by_name(GERMAN_HEADERS, require_all=False)
    tables = generate(300, years=3, dirty=False).tables
    kept = {name: table.select(known) for name, table in tables.items() if name != "enrolments"}
    return kept | {"charges": kept["charges"].drop("code")}


@pytest.fixture(scope="module")
def clean_marts(tables, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    return marts_of(write_input(folder / "in", **tables), folder / "out")


@pytest.mark.slow
@pytest.mark.parametrize("encoding", EXPORTS)
def test_the_drafted_settings_give_the_clean_marts(tables, clean_marts, encoding, tmp_path):
    folder = EXPORTS[encoding](tables, tmp_path / "in")
    assert "Check its guesses" in init(folder, "--encoding", encoding).output
    for name, mart in marts_of(folder, tmp_path / "out").items():
        assert mart.height, name
        assert_frame_equal(mart, clean_marts[name])


def test_init_asks_for_the_code_page_and_writes_nothing(tables, tmp_path):
    folder = write_chinese(tables, tmp_path / "in")
    asked, wrong = init(folder), init(folder, "--encoding", "chinese-simple")
    assert (asked.exit_code, wrong.exit_code) == (1, 2)
    assert "--encoding cp1252" in asked.output
    assert "unknown encoding" in wrong.output
    assert not (folder / "wardhouse.yml").exists()


def test_init_never_overwrites(tables, tmp_path):
    write_input(tmp_path, "as_of: 2024-12-31", **tables)
    assert init(tmp_path).exit_code == 2
    assert (tmp_path / "wardhouse.yml").read_text() == "as_of: 2024-12-31"


def test_init_counts_what_is_open_and_gives_the_next_command(tables, tmp_path):
    folder = write_input(tmp_path / "in", patients=tables["patients"])
    said = init(folder, "--config", tmp_path / "own.yml").output
    assert "Settle the 1 marked TODO" in said
    assert f"wardhouse check {folder} --config {tmp_path / 'own.yml'}" in said


@pytest.mark.parametrize(
    ("spelling", "value"), [("择期入院", "planned"), ("非择期", None), ("急诊转择期", None)]
)
def test_a_chinese_word_is_found_inside_a_longer_one_unless_negated(spelling, value):
    known = {"择期": "planned", "急诊": "unplanned"}
    assert guess_value("admission_type", spelling, known) == value


@pytest.mark.slow
@pytest.mark.parametrize("encoding", EXPORTS)
def test_check_fails_before_init_and_passes_after(tables, encoding, tmp_path):
    folder = EXPORTS[encoding](tables, tmp_path / "in")
    before = run("wardhouse", "check", folder)
    assert before.returncode == 1
    assert "wardhouse init" in before.stderr
    init(folder, "--encoding", encoding)
    after = run("wardhouse", "check", folder)
    assert after.returncode == 0, after.stderr
    assert "patients: 300 rows; 300 kept" in after.stdout
    assert "Rejected" not in after.stdout


@pytest.mark.slow
def test_check_stops_on_a_circle_of_merges(tables, tmp_path):
    merges = "patient_id,duplicate_id\nP0000001,P0000002\nP0000002,P0000001"
    checked = run("wardhouse", "check", write_input(tmp_path, patient_merges=merges, **tables))
    assert checked.returncode == 1
    assert "patient_merges.csv, line 3: these merges go round in a circle" in checked.stderr
    assert "Traceback" not in checked.stderr
