"""The benchmarks' own logic, on which their figures rest."""

import sys
from datetime import date, timedelta

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from suite import targets
from suite.bench import Bench
from suite.inputs.cache import X5, X50, Inputs
from suite.inputs.copies import read_tables, replicate
from suite.inputs.deliveries import HISTORY, LAST_MONTH, deliver, split
from suite.marts import differing_rows
from suite.processes import CaseError, Usage, measure
from support import write_input


@pytest.fixture
def source(tmp_path):
    people, rows = [f"{n:04}" for n in range(5_000)], range(10_000)
    days = [str(date(2020, 1, 1) + timedelta(n % 366)) for n in rows]
    visits = pl.DataFrame({"visit_id": [f"v{n}" for n in rows], "patient_id": people * 2})
    charges = visits.with_columns(date=pl.Series(days), amount=pl.lit("1.50"))
    loose = charges.head(9).with_columns(visit_id=None), charges.head(9).with_columns(date=None)
    return write_input(
        tmp_path / "source",
        patients=pl.DataFrame({"patient_id": people, "birth_date": "1950-03-04"}),
        visits=visits.with_columns(start_date=pl.Series(days), specialty=pl.lit("gp")),
        charges=pl.concat([charges, charges.head(50), *loose]),
    )


@pytest.fixture
def inputs(tmp_path):
    return Inputs(tmp_path, tmp_path / "cache")


@pytest.fixture
def bench(tmp_path, inputs):
    return Bench(inputs, tmp_path, tmp_path, None, False, 60)


def test_copies_have_fresh_ids_that_still_join(source, inputs):
    once = dict(read_tables(source))
    thrice = dict(read_tables(inputs.made("copies", lambda to: replicate(source, to, 3))))
    assert {name: 3 * len(rows) for name, rows in once.items()} == {
        name: len(rows) for name, rows in thrice.items()
    }
    assert thrice["patients"]["patient_id"].is_unique().all()
    assert thrice["visits"]["visit_id"].is_unique().all()
    assert thrice["visits"].join(thrice["patients"], on="patient_id", how="anti").is_empty()
    unmatched = thrice["charges"].join(thrice["visits"], on=["visit_id", "patient_id"], how="anti")
    assert unmatched["visit_id"].to_list() == [None] * 27
    assert set(thrice["charges"]["amount"]) == {"1.50"}


def test_the_deliveries_together_say_what_the_source_says(source, inputs, tmp_path):
    deliveries, export = inputs.made("split", lambda to: split(source, to)), tmp_path / "export"
    deliver(deliveries, HISTORY, export)
    assert {file.name for file in export.glob("*/*")} == {HISTORY}
    deliver(deliveries, LAST_MONTH, export)
    keys = {"patients": "patient_id", "visits": "visit_id"}
    for name, whole in read_tables(source):
        history, last = (rows for _, rows in read_tables(export / name))
        both = pl.concat([history, last])
        if key := keys.get(name):
            assert both.n_unique() > len(whole), "some rows are corrected"
            both = both.unique(key, keep="last")
        assert_frame_equal(both, whole, check_row_order=False)
    history, last = (rows["date"] for _, rows in read_tables(export / "charges"))
    assert history.max() == "2020-11-30"
    assert "2020-09-01" <= last.min() < "2020-12-01", "some rows are late"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("select 1", {"t": 0}),
        ("update marts.t set x = x + 1e-12 where id = 1", {"t": 2}),
        ("update marts.t set x = 0 where id = 2", {"t": 2}),
        ("insert into marts.t values (1, 0.5)", {"t": 1}),
        ("delete from marts.t where id = 2", {"t": 1}),
        ("alter table marts.t rename x to y", {"t": 4}),
        ("create table marts.u (id int)", {"t": 0, "u": 1}),
    ],
)
def test_the_comparison_of_marts_sees_any_difference(tmp_path, change, expected):
    files = [tmp_path / side / "warehouse.duckdb" for side in ("one", "other")]
    for file, last in zip(files, ["select 1", change], strict=True):
        file.parent.mkdir()
        with duckdb.connect(file) as db:
            db.execute("create schema marts; create table marts.t (id int, x double)")
            db.execute(f"insert into marts.t values (1, 0.5), (2, null); {last}")
    assert differing_rows(*files) == differing_rows(*files[::-1]) == expected


def test_memory_is_that_of_all_the_processes(tmp_path):
    hold = "import time; held = b'x' * 200_000_000; time.sleep(1)"
    parent = (
        "import subprocess, sys; held = b'x' * 200_000_000; "
        f"subprocess.run([sys.executable, '-c', {hold!r}])"
    )
    assert measure([sys.executable, "-c", parent], tmp_path / "log", 60).peak_gb > 0.4


def test_a_command_that_runs_on_is_stopped(tmp_path):
    with pytest.raises(CaseError, match="out of time"):
        measure([sys.executable, "-c", "import time; time.sleep(60)"], tmp_path / "log", 0.1)


def test_a_failed_case_is_reported_and_gives_no_figure(bench, capsys):
    bench.attempt("bad", lambda: bench.time("bad", sys.executable, "-c", "exit('no luck')"))
    assert (bench.failed, bench.usage) == (["bad"], {})
    assert "no luck" in capsys.readouterr().out


def test_a_target_is_met_missed_or_not_measured(bench, capsys):
    bench.usage |= {X5: Usage(10, 20, 4.5), X50: Usage(110, 220, 6)}
    targets.judge(bench)
    said = capsys.readouterr().out
    assert "| Time of meps x50 over meps x5 | at most 12 | 11 | met |" in said
    assert "| Peak GB, meps x5 | under 4 | 4.5 | missed |" in said
    assert "| PyHealth's time over ours, meps | at least 2.5 |  | not measured |" in said


def test_an_input_cut_short_is_made_again(inputs):
    with pytest.raises(ZeroDivisionError):
        inputs.made("x", lambda to: [(to / "half").touch(), 1 / 0])
    folder = inputs.made("x", lambda to: (to / "whole").touch())
    assert [file.name for file in folder.iterdir()] == ["whole"]
