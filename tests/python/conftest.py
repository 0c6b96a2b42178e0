import os
import sys

import pytest
from filelock import FileLock

from support import Database, run
from wardhouse.api import collecting_garbage_rarely
from wardhouse.pipeline import shipped
from wardhouse.project import project_dir

# Great Expectations imports pyspark, which takes an xdist worker for a doctest run and exits.
# Spark's tests run it in processes of their own.
sys.modules.setdefault("pyspark", None)


@pytest.fixture(scope="session", autouse=True)
def _project_under_test_is_the_shipped_one():
    """So that builds in this process share one parse, even before the project is recorded."""
    signature = shipped.project_signature(project_dir())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shipped, "shipped_signature", lambda: signature)
        yield


@pytest.fixture(scope="session", autouse=True)
def _as_quick_as_a_build():
    with collecting_garbage_rarely():
        yield


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """A folder that all of this run's workers share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def demo_out(run_folder):
    """The output of a bare `dbt build`, which runs every dbt test. Change only a copy."""
    out, log = run_folder / "demo", run_folder / "demo.log"
    with FileLock(run_folder / "demo.lock"):
        if not log.exists():
            paths = ["--target-path", out / "target", "--log-path", out / "logs"]
            log.write_text(run("dbt", "build", "--vars", f"{{out: '{out}'}}", *paths).stdout)
    assert (out / "warehouse.duckdb").exists(), log.read_text()[-5000:]
    return out


@pytest.fixture(scope="session")
def demo(demo_out):
    return Database(demo_out / "warehouse.duckdb")


@pytest.fixture(scope="session")
def population():
    """What the demo was built from, with its true risks."""
    from wardhouse.demo import generate

    return generate(late_months=3)
