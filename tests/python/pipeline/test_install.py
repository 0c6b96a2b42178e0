"""wardhouse as a user installs it: outside the checkout, on a machine with no network."""

import shutil
import subprocess
import sys

import duckdb
import pytest

from wardhouse.project import project_dir

NO_NETWORK = ["unshare", "--map-root-user", "--net"]


def call(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_of(environment):
    (package,) = environment.glob("lib/*/site-packages/wardhouse")
    found = (path for path in package.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(package): path.read_bytes() for path in found if path.is_file()}


def install(folder, *arguments):
    if not shutil.which("uv"):
        pytest.skip("uv is not on the PATH")
    call("uv", "venv", "--python", sys.executable, folder, cwd=folder.parent)
    call("uv", "pip", "install", "--python", folder, *arguments, cwd=folder.parent)
    return folder


def test_help_loads_none_of_the_heavy_libraries():
    loaded = call(
        sys.executable, "-c", "import sys, wardhouse, wardhouse.cli; print(*sys.modules)"
    ).split()
    assert not {"dbt", "duckdb", "numpy", "polars", "pydantic"} & set(loaded)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    if not shutil.which("uv"):
        pytest.skip("uv is not on the PATH")
    call("uv", "build", "--wheel", "--out-dir", folder, project_dir())
    return install(folder / "environment", *folder.glob("*.whl"))


@pytest.mark.slow
def test_the_demo_runs_from_a_wheel_offline_and_leaves_nothing_behind(installed, tmp_path):
    if not shutil.which("strace") or subprocess.run([*NO_NETWORK, "true"]).returncode:
        pytest.skip("this needs strace, and the right to make a network namespace")
    before, calls, temporary = files_of(installed), tmp_path / "calls", tmp_path / "temporary"
    temporary.mkdir()
    traced = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto", "-o", calls]
    demo = ["env", f"TMPDIR={temporary}", installed / "bin" / "wardhouse", "demo"]
    assert "Published" in call(*NO_NETWORK, *traced, *demo, cwd=tmp_path)
    assert "AF_INET" not in calls.read_text()
    assert files_of(installed) == before
    assert list(temporary.iterdir()) == []
    with duckdb.connect(tmp_path / "out" / "warehouse.duckdb", read_only=True) as connection:
        assert connection.table("scores.patient_risk").pl().height > 1000


@pytest.mark.slow
def test_a_git_url_installs_the_same_files_as_the_wheel(installed, tmp_path):
    if call("git", "status", "--porcelain", cwd=project_dir()):
        pytest.skip("the checkout has uncommitted changes, which a git URL would not see")
    from_git = install(tmp_path / "environment", "--no-deps", f"git+{project_dir().as_uri()}")
    assert files_of(from_git) == files_of(installed)
