"""A build is skipped only when nothing that could change its result has changed."""

import os
import shutil
import time
from dataclasses import replace

import duckdb
import pytest

from support import Database, run, write_input
from wardhouse.errors import DataError
from wardhouse.pipeline import shipped
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.freshness import input_signature, leave_stamp, unchanged_summary
from wardhouse.project import project_dir

PATIENTS = "patient_id,birth_date\np1,1980-01-31"
VISITS = "visit_id,patient_id,start_date,setting\nv1,p1,2024-01-31,outpatient"
UNCHANGED = "Nothing has changed"


@pytest.fixture
def build(tmp_path, monkeypatch):
    project = tmp_path / "project"
    shutil.copytree(
        project_dir() / "models/connectors/native", project / "models/connectors/native"
    )
    shutil.copy(project_dir() / "dbt_project.yml", project)
    as_shipped = shipped.project_signature(project)
    monkeypatch.setattr(shipped, "shipped_signature", lambda: as_shipped)
    folder = write_input(tmp_path / "in", patients=PATIENTS, visits=VISITS)
    build = Build.from_vars(project, {"input": folder, "out": tmp_path / "out"})
    build.workspace.create()
    return build


def made_from(build):
    """As a new command would find it."""
    return input_signature(replace(build))


def up_to_date(build):
    return unchanged_summary(build, made_from(build))


def pretend_to_build(build):
    inputs = made_from(build)
    build.workspace.warehouse.write_text("tables")
    build.workspace.report.write_text("charts")
    build.summary = "Published"
    leave_stamp(build, inputs)


def store_model(path, artifact):
    with duckdb.connect(path) as db:
        db.execute("create schema if not exists meta; create schema if not exists ml")
        db.execute(
            "create or replace table meta.warehouse as select 1 format_version, false is_demo"
        )
        db.execute("create or replace table ml.tasks as select 't' task, 'trained' status")
        db.execute(
            "create or replace table ml.models as select 't' task, '' settings, ? artifact",
            [artifact],
        )


def test_the_same_content_written_again_is_no_change(build):
    pretend_to_build(build)
    write_input(build.input, visits=VISITS)
    assert up_to_date(build).startswith(UNCHANGED) and up_to_date(build).endswith("Published")


CHANGES = {
    "a value": lambda b: write_input(b.input, visits=VISITS.replace("01-31", "01-30")),
    "a table": lambda b: write_input(b.input, charges="visit_id,amount\nv1,1"),
    "a file that the report names": lambda b: write_input(b.input, remarks="a,b\n1,2"),
    "a setting": lambda b: write_input(b.input, "as_of: 2024-06-30"),
    "a wrong setting": lambda b: write_input(b.input, "as_off: 2024-06-30"),
    "a model": lambda b: (b.project / "models" / "own.sql").write_text("select 1"),
    "the warehouse": lambda b: b.workspace.warehouse.write_text("other tables"),
    "the report": lambda b: b.workspace.report.unlink(),
    "--full-refresh": lambda b: setattr(b, "full_refresh", True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_builds_again(build, change):
    pretend_to_build(build)
    CHANGES[change](build)
    assert up_to_date(build) is None


def test_a_drug_list_outside_the_folder_counts(build):
    write_input(build.input, "prescribing: {drug_list: ../drugs.csv}")
    write_input(build.input.parent, drugs="product,substance\na,b")
    before = made_from(build)
    write_input(build.input.parent, drugs="product,substance\na,c")
    assert before not in (None, made_from(build))


def test_stored_models_count_by_their_content(build, tmp_path):
    signatures = []
    for name, artifact in (("a", b"one"), ("b", b"one"), ("c", b"two")):
        store_model(tmp_path / f"{name}.duckdb", artifact)
        signatures.append(made_from(replace(build, models=tmp_path / f"{name}.duckdb")))
    assert signatures[0] == signatures[1] not in (signatures[2], made_from(build))


@pytest.mark.parametrize(
    "name",
    [
        "models/marts/own.sql",
        "models/connectors/native/sources.yml",
        "macros/own.sql",
        "snapshots/own.yml",
        "packages.yml",
        "dbt_packages/theirs/dbt_project.yml",
        "dbt_project.yml",
    ],
)
def test_a_project_that_is_not_wholly_ours_is_always_built(build, name):
    path = build.project / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write("\n# The user's own.")
    pretend_to_build(build)
    assert up_to_date(build) is None


def test_windows_line_ends_and_hidden_files_leave_the_project_ours(build):
    path = build.project / "dbt_project.yml"
    path.write_bytes(b"\r\n".join(path.read_bytes().splitlines()) + b"\r\n")
    (build.project / "models" / ".DS_Store").write_text("icons")
    assert build.has_shipped_project


def test_the_record_of_the_shipped_project_is_current():
    is_current = shipped.RECORD.read_text().strip() == shipped.project_signature(project_dir())
    assert is_current, "Run: python -m wardhouse.pipeline.shipped"


def swap_keeping_size_and_date(build):
    path = build.input / "patients.csv"
    state, other = path.stat(), build.input.parent / "other.csv"
    other.write_text(path.read_text().replace("p1", "p2"))
    os.utime(other, ns=(state.st_atime_ns, state.st_mtime_ns))
    time.sleep(0.02)
    other.replace(path)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("patients.csv", swap_keeping_size_and_date),
        ("visits.csv", lambda b: (b.input / "visits.csv").unlink()),
        ("charges.csv", CHANGES["a table"]),
        ("wardhouse.yml", CHANGES["a setting"]),
    ],
)
def test_input_that_changes_during_a_build_stops_it(build, name, change):
    with pytest.raises(DataError, match=f"{name} changed while"), build.inputs.unchanged():
        change(build)


def test_a_file_that_is_not_read_may_change_during_a_build(build):
    with build.inputs.unchanged():
        write_input(build.input, remarks="a,b\n1,2")
    assert [path.name for path in build.inputs.data_files] == ["patients.csv", "visits.csv"]


@pytest.mark.slow
def test_wardhouse_skips_an_unchanged_build_and_dbt_never_does(tmp_path):
    folder, out = write_input(tmp_path / "in", patients=PATIENTS, visits=VISITS), tmp_path / "out"
    paths = ["--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"]
    dbt = ["dbt", "build", "--vars", f"{{input: '{folder}', out: '{out}'}}", *paths]
    warehouse = Database(out / "warehouse.duckdb")

    def says_unchanged(*command):
        result = run(*command)
        assert result.returncode == 0, result.stdout + result.stderr
        return UNCHANGED in result.stdout

    assert not says_unchanged("wardhouse", "build", folder, "--out", out)
    published = warehouse.path.stat().st_mtime_ns
    assert says_unchanged("wardhouse", "build", folder, "--out", out)
    assert warehouse.path.stat().st_mtime_ns == published
    assert not says_unchanged(*dbt)
    assert warehouse.path.stat().st_mtime_ns > published
    assert not says_unchanged("wardhouse", "build", folder, "--out", out)
