"""Input with almost nothing in it publishes what it can, or stops with one clear message."""

import pytest

from support import build, write_input
from wardhouse.errors import DataError

pytestmark = pytest.mark.slow

PATIENT = "patient_id,birth_date\n1,1980-01-01"
VISITS = "visit_id,patient_id,start_date,setting\n"
EVERYTHING_OFF = "outcomes: {admission: no, readmission: no}\ncosts: no\nprescribing: no"


@pytest.mark.parametrize(
    ("setting", "settings"),
    [("outpatient", None), ("inpatient", "as_of: 2031-06-15"), ("other", EVERYTHING_OFF)],
)
def test_one_visit_with_only_the_required_columns_is_published(setting, settings, tmp_path):
    visits = VISITS + f"v,1,2024-03-01,{setting}"
    db = build(write_input(tmp_path / "in", settings, patients=PATIENT, visits=visits), tmp_path)
    assert db.rows("select age, total_cost from marts.encounters") == [(44, None)]
    assert db.value("select count(*) from ml.tasks where status <> 'skipped'") == 0
    assert db.value("select count(*) from scores.patient_risk") == 0


@pytest.mark.parametrize(
    ("visit", "settings", "message"),
    [
        ("", None, "visits.*no usable row"),
        ("v,1,2024-03-01,ward", None, r"visits\.csv, line 2.*`values: "),
        ("v,1,2024-03-01,other", "as_of: 2020-12-31", "No visit starts by as_of"),
    ],
)
def test_no_usable_visit_stops_the_build_and_says_why(visit, settings, message, tmp_path):
    folder = write_input(tmp_path / "in", settings, patients=PATIENT, visits=VISITS + visit)
    with pytest.raises(DataError, match=message):
        build(folder, tmp_path)
    assert not (tmp_path / "warehouse.duckdb").exists()
    assert "Why it stopped" in (tmp_path / "report.failed.html").read_text()
