"""No step pairs each of a patient's visits with all the others. Work is counted in rows."""

import json
from datetime import date, timedelta

import polars as pl
import pytest

from support import build, write_input

pytestmark = pytest.mark.slow

VISITS, DAYS = 6_000, 60


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("busy")
    ids = pl.DataFrame({"visit_id": [f"v{n}" for n in range(VISITS)]})
    days = pl.Series([date(2024, 1, 1) + timedelta(n % DAYS) for n in range(VISITS)])
    write_input(
        folder / "in",
        patients="patient_id,birth_date\np,1950-01-01",
        visits=ids.with_columns(patient_id=pl.lit("p"), setting=pl.lit("other"), start_date=days),
        charges=ids.with_columns(amount=pl.int_range(VISITS)),
        prescriptions=ids.with_columns(substance=pl.lit("aspirin")),
    )
    return build(folder / "in", folder / "out", select="+suspected_duplicates +prescribing_history")


def row_counts(plan):
    if isinstance(plan, dict):
        yield plan.get("intermediate_rows", 0)
        plan = list(plan.values())
    for part in plan if isinstance(plan, list) else []:
        yield from row_counts(part)


@pytest.mark.parametrize("model", ["suspected_duplicates", "prescribing_history"])
def test_no_operator_makes_many_more_rows_than_there_are_visits(busy, model):
    [file] = (busy.path.parent / "target" / "compiled").rglob(f"{model}.sql")
    [(_, plan)] = busy.rows(f"explain (analyze, format json) {file.read_text(encoding='utf-8')}")
    assert VISITS <= max(row_counts(json.loads(plan))) <= VISITS * DAYS


def test_each_visit_still_has_its_whole_history(busy):
    found = busy.rows(
        "select times, count(*) from ml.prescribing_history group by all order by all"
    )
    each_day = VISITS // DAYS
    assert found == [(day * each_day, each_day) for day in range(1, DAYS)]
