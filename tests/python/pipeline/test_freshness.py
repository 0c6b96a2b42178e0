"""A build is skipped only when nothing that could change its result has changed."""

import shutil
from dataclasses import replace

import duckdb
import pytest

from support import Database, run, write_input
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.freshness import (
    PROJECT_FILES,
    leave_stamp,
    made_from,
    start,
    up_to_date,
)
from wardhouse.project import project_dir

PATIENTS = "patient_id,birth_date\np1,1980-01-31"
VISITS = "visit_id,patient_id,start_date,setting\nv1,p1,2024-01-31,outpatient"
UNCHANGED = "Nothing has changed"


@pytest.fixture
def asked(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(
        project_dir() / "models/connectors/native", project / "models/connectors/native"
    )
    for name in PROJECT_FILES:
        shutil.copy(project_dir() / name, project)
    folder = write_input(tmp_path / "in", patients=PATIENTS, visits=VISITS)
    build = Build.from_vars(project, {"input": folder, "out": tmp_path / "out"})
    build.workspace.create()
    return build


def pretend_to_build(build, is_whole=True, meanwhile=lambda: None, node="models/marts/own.sql"):
    start(build, is_whole)
    meanwhile()
    build.workspace.warehouse.write_text("tables")
    build.workspace.report.write_text("charts")
    build.summary = "Published"
    leave_stamp(build, [node])


def store_model(path, artifact):
    with duckdb.connect(path) as db:
        db.execute("create schema if not exists meta; create schema if not exists ml")
        db.execute(
            "create or replace table meta.warehouse as select 1 format_version, false is_demo"
        )
        db.execute(
            "create or replace table ml.models as select 't' task, '' settings, ? artifact",
            [artifact],
        )


def test_the_same_content_written_again_is_no_change(asked):
    pretend_to_build(asked)
    write_input(asked.input, visits=VISITS)
    assert up_to_date(asked).startswith(UNCHANGED) and up_to_date(asked).endswith("Published")


CHANGES = {
    "a value": lambda b: write_input(b.input, visits=VISITS.replace("01-31", "01-30")),
    "a table": lambda b: write_input(b.input, charges="visit_id,amount\nv1,1"),
    "a file that the report names": lambda b: write_input(b.input, remarks="a,b\n1,2"),
    "a setting": lambda b: write_input(b.input, "as_of: 2024-06-30"),
    "a wrong setting": lambda b: write_input(b.input, "as_off: 2024-06-30"),
    "a model": lambda b: (b.project / "models" / "own.sql").write_text("select 1"),
    "a var": lambda b: b.other_vars.update(threshold=3),
    "the warehouse": lambda b: b.workspace.warehouse.write_text("other tables"),
    "the report": lambda b: b.workspace.report.unlink(),
    "a partial run": lambda b: start(b, is_whole=False),
    "--full-refresh": lambda b: setattr(b, "full_refresh", True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_builds_again(asked, change):
    pretend_to_build(asked)
    CHANGES[change](asked)
    assert up_to_date(asked) is None


def test_a_drug_list_outside_the_folder_counts(asked):
    write_input(asked.input, "prescribing: {drug_list: ../drugs.csv}")
    write_input(asked.input.parent, drugs="product,substance\na,b")
    before = made_from(asked)
    write_input(asked.input.parent, drugs="product,substance\na,c")
    assert before not in (None, made_from(asked))


def test_stored_models_count_by_their_content(asked, tmp_path):
    signatures = []
    for name, artifact in (("a", b"one"), ("b", b"one"), ("c", b"two")):
        store_model(tmp_path / f"{name}.duckdb", artifact)
        signatures.append(made_from(replace(asked, models=tmp_path / f"{name}.duckdb")))
    assert signatures[0] == signatures[1] not in (signatures[2], made_from(asked))


@pytest.mark.parametrize(
    "how",
    [
        {"is_whole": False},
        {"node": "elsewhere/own.sql"},
    ],
)
def test_a_build_that_we_cannot_vouch_for_leaves_no_stamp(asked, how):
    pretend_to_build(asked, **how)
    assert up_to_date(asked) is None


def test_input_that_changed_during_the_build_is_built_again(asked):
    pretend_to_build(asked, meanwhile=lambda: CHANGES["a value"](asked))
    assert up_to_date(asked) is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("own.sql", "select * from read_csv('targets.csv')"),
        ("own.sql", "select * from 'targets.parquet'"),
        ("own.sql", "select CURRENT_DATE"),
        ("own.sql", "select '{{ env_var(\"WARD\") }}'"),
        ("own.py", "def model(dbt, session): ..."),
    ],
)
def test_a_model_that_looks_beyond_the_input_is_always_built(asked, name, text):
    (asked.project / "models" / name).write_text(text)
    pretend_to_build(asked)
    assert up_to_date(asked) is None


@pytest.mark.slow
def test_both_commands_skip_an_unchanged_build_and_make_a_changed_one(tmp_path):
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
    assert says_unchanged(*dbt)
    assert warehouse.path.stat().st_mtime_ns == published
    write_input(folder, visits=VISITS + "\nv2,p1,2024-01-02,emergency")
    assert not says_unchanged(*dbt)
    assert warehouse.value("select count(*) from marts.encounters") == 2
    assert not says_unchanged("wardhouse", "build", folder, "--out", out, "--full-refresh")
