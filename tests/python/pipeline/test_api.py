"""wardhouse from Python."""

import asyncio
import sys
from pathlib import Path

import duckdb
import polars as pl
import pytest

import wardhouse
from support import write_input
from wardhouse.pipeline.steps import matching

PATIENTS = "patient_id,birth_date,name\np1,1980-01-31,Ann Lee\np2,1980-01-31,Bo Ek"
VISITS = "visit_id,patient_id,start_date,setting\nv1,p1,2024-01-31,outpatient"
COUNT = "select count(*) from marts.encounters"


@pytest.mark.slow
def test_builds_repeat_in_one_process_under_a_running_loop(tmp_path, monkeypatch):
    folder = write_input(tmp_path / "in", patients=PATIENTS, visits=VISITS)
    monkeypatch.chdir(tmp_path)
    read_names = matching.read_identities

    def replace_the_file_first(*arguments):
        write_input(folder, patients=PATIENTS.replace("Bo Ek", "Ann Lee"))
        return read_names(*arguments)

    async def notebook():
        first = wardhouse.build("in", out="out")
        assert first.summary.startswith("Published") and first.sql(COUNT).item() == 1
        assert wardhouse.build(folder, "out").summary.startswith("Nothing has changed")
        opened, before = wardhouse.open("out"), first.path.read_bytes()

        write_input(folder, visits=VISITS + "\nv2,p2,2024-01-02,emergency")
        with monkeypatch.context() as patch:
            patch.setattr(matching, "read_identities", replace_the_file_first)
            with pytest.raises(wardhouse.DataError, match=r"patients\.csv changed while"):
                wardhouse.build("in", out="out")
        assert first.path.read_bytes() == before

        with duckdb.connect(first.path, read_only=True):
            assert wardhouse.build("in", out="out").sql(COUNT).item() == 2
            assert opened.sql(COUNT).item() == 2

    streams = sys.stdout, sys.stderr
    asyncio.run(notebook())
    assert (Path.cwd(), (sys.stdout, sys.stderr)) == (tmp_path, streams)


def test_a_query_gives_a_frame_and_only_reads(demo_out):
    warehouse = wardhouse.open(demo_out)
    found = warehouse.sql("select count(*) as n, age(date '2020-03-01', date '2020-01-01') as a;")
    assert isinstance(found, pl.DataFrame) and found.rows() == [(1, "2 months")]
    for wrong in ("drop table marts.patients", "from marts.nothing", "selec 1"):
        with pytest.raises(wardhouse.UsageError):
            warehouse.sql(wrong)


@pytest.mark.parametrize(
    ("name", "read_only"), [("warehouse.duckdb", False), (".build/warehouse.duckdb", True)]
)
def test_a_connection_of_the_notebooks_own_in_the_way_is_named(tmp_path, name, read_only):
    folder = write_input(tmp_path / "in", patients=PATIENTS, visits=VISITS)
    (tmp_path / ".build").mkdir()
    duckdb.connect(tmp_path / name).close()
    with (
        duckdb.connect(tmp_path / name, read_only=read_only),
        pytest.raises(wardhouse.DataError, match=r"warehouse\.duckdb open"),
    ):
        wardhouse.build(folder, tmp_path)


@pytest.mark.parametrize(
    "call",
    [
        lambda folder: wardhouse.open(folder),
        lambda folder: wardhouse.build(folder, folder / "out", format="omopp"),
        lambda folder: wardhouse.build(folder / "absent", folder / "out"),
        lambda folder: wardhouse.build(folder, folder / "out", config={"costs": False}),
        lambda folder: wardhouse.build(folder, folder / "out", config=folder / "absent.yml"),
        lambda folder: wardhouse.build("", folder / "out"),
    ],
)
def test_a_wrong_call_raises_our_own_error(call, tmp_path):
    with pytest.raises(wardhouse.UsageError):
        call(tmp_path)
