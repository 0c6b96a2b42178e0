"""wardhouse as a package of somebody else's dbt project."""

import json
import shutil
import subprocess

import pytest

from support import Database, run, write_input
from wardhouse.project import project_dir

# The name is not ours, and the file is the user's own.
PROFILE = """
clinic:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: clinic.duckdb
      threads: 4
      plugins: [{module: wardhouse.pipeline.plugin}]
"""
PROJECT = """
name: clinic
profile: clinic
flags: {send_anonymous_usage_stats: false}
models: {clinic: {staging: {+schema: staging}}}
"""
ELIGIBILITY = """
    person_id,sex,birth_date,enrollment_start_date,enrollment_end_date
    1,female,1950-01-01,2020-01-01,2020-12-31
"""
CLAIMS = """
    claim_id,claim_line_number,person_id,claim_type,claim_start_date,claim_end_date,\
place_of_service_code,paid_amount
    c,1,1,professional,2020-04-01,2020-04-01,11,9
"""


def host_project(folder, package, variables, **models):
    files = {
        "profiles.yml": PROFILE,
        "dbt_project.yml": f"{PROJECT}vars: {json.dumps(variables)}",
        "packages.yml": json.dumps({"packages": [package]}),
        **{f"models/{name}.sql": text for name, text in models.items()},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    installed = run("dbt", "deps", cwd=folder)
    assert installed.returncode == 0, installed.stdout
    return folder


def test_every_model_of_a_connector_is_enabled_by_its_layout_alone():
    models = list(project_dir().glob("models/connectors/*/**/*.sql"))
    layouts = {path: path.relative_to(project_dir()).parts[2] for path in models}
    unmarked = [p for p in models if f"connector('{layouts[p]}')" not in p.read_text("utf-8")]
    assert models and not unmarked


def test_the_project_file_enables_nothing_by_layout():
    """It cannot see a host's vars."""
    text = (project_dir() / "dbt_project.yml").read_text("utf-8")
    assert "var('format'" not in text[text.index("\nmodels:") :]


@pytest.mark.slow
def test_a_local_package_builds_and_publishes_our_models_and_the_hosts(tmp_path, monkeypatch):
    monkeypatch.setenv("CLINIC_EXPORT", "export")
    variables = {"out": "built", "input": "{{ env_var('CLINIC_EXPORT') }}", "format": "their own"}
    models = {
        "spend": "select sum(total_cost)::int as total from {{ ref('encounters') }}",
        "staging/stg_wards": "select 'east' as ward",
    }
    package = {"local": str(project_dir())}
    host = host_project(tmp_path, package, variables | {"wardhouse": {"format": "tuva"}}, **models)
    write_input(host / "export", eligibility=ELIGIBILITY, medical_claim=CLAIMS)
    result = run("dbt", "build", cwd=host)
    assert result.returncode == 0 and "Published" in result.stdout, result.stdout[-4000:]
    assert "unit_test" not in result.stdout and "WARNING" not in result.stdout
    warehouse = Database(host / "built" / "warehouse.duckdb")
    assert warehouse.value("select patient_id from marts.patients") == "1"
    assert warehouse.value("from main.spend") == 9
    assert warehouse.value("from main_staging.stg_wards") == "east"
    assert not (host / "clinic.duckdb").exists()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_git_package_reads_the_hosts_vars_and_refuses_a_model_that_would_shadow_ours(tmp_path):
    source = tmp_path / "source"
    for name in ("expectations", "macros", "models", "seeds", "tests/dbt"):
        shutil.copytree(project_dir() / name, source / name)
    for name in (".dbtignore", "dbt_project.yml"):
        shutil.copy(project_dir() / name, source)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-b", "main"], ["add", "."], [*author, "commit", "-m", "Release"]):
        subprocess.run(["git", *command], cwd=source, check=True, capture_output=True)
    package = {"git": source.as_uri(), "revision": "main", "warn-unpinned": False}
    host = host_project(tmp_path / "host", package, {"input": "export"})
    write_input(
        host / "export",
        patients="patient_id,birth_date\np1,1980-01-31",
        visits="visit_id,patient_id,start_date,setting\nv1,p1,2024-01-31,outpatient",
    )
    result = run("dbt", "build", "--select", "+stg_visits", "--indirect-selection=empty", cwd=host)
    assert result.returncode == 0, result.stdout[-4000:]
    working_copy = Database(host / "out" / ".build" / "clinic.duckdb")
    assert working_copy.value("select visit_id from staging.stg_visits") == "v1"

    (host / "models").mkdir()
    (host / "models" / "stg_visits.sql").write_text("select 1 as visit_id")
    result = run("dbt", "build", cwd=host)
    assert result.returncode and "wardhouse has a model `stg_visits` too" in result.stdout
