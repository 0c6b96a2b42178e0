"""What `wardhouse check` says, and what it leaves behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import write_input
from wardhouse.errors import DataError
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.check import check_input
from wardhouse.pipeline.runner import require_success
from wardhouse.project import project_dir

PATIENTS = "patient_id,birth_date,ward,bed\np1,1980-01-31,a,1"
VISITS = "visit_id,patient_id,start_date,setting\nv1,p1,2024-01-31,IP1\nv2,p1,2024-01-30,O2"

HOLD_ROWS = """
import time
from wardhouse.storage.temporary import private_folder
with private_folder() as folder:
    (folder / "rows").write_text("p1")
    print(flush=True)
    time.sleep(60)
"""


def wait_for(has_happened, seconds):
    deadline = time.monotonic() + seconds
    while not has_happened():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.slow
def test_when_every_visit_is_rejected_the_spellings_and_their_setting_come_first(tmp_path):
    text, has_passed = check_input(
        write_input(tmp_path, patients=PATIENTS, visits=VISITS), "native", None
    )
    cause = "\n".join(text.splitlines()[:3])
    assert not has_passed and "1 × 'IP1', 1 × 'O2'" in cause
    assert "values: {visits: {setting:" in cause
    assert "unique_key" not in text and ".log" not in text


@pytest.mark.parametrize("is_temporary", [False, True])
def test_an_engines_error_is_not_shown_and_no_deleted_log_is_named(tmp_path, is_temporary):
    build = Build.from_vars(project_dir(), {"out": tmp_path})
    build.is_temporary = is_temporary
    node = SimpleNamespace(
        node=SimpleNamespace(name="stays"), status="error", message="Conversion Error: 'Ann Lee'"
    )
    result = SimpleNamespace(success=False, exception=None, result=SimpleNamespace(results=[node]))
    with pytest.raises(DataError, match="step stays") as error:
        require_success(result, build, tmp_path)
    assert "Ann Lee" not in str(error.value)
    assert ("dbt.log" in str(error.value)) is not is_temporary


@pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_signal_leaves_a_private_folder_behind(tmp_path, name):
    with subprocess.Popen(
        [sys.executable, "-c", HOLD_ROWS],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        assert list(tmp_path.glob("*/rows"))
        process.send_signal(getattr(signal, name))
    assert process.returncode == -getattr(signal, name)
    wait_for(lambda: not any(tmp_path.iterdir()), 10 if name == "SIGKILL" else 0)


@pytest.mark.slow
def test_check_ended_by_sigterm_leaves_no_rows(tmp_path):
    folder = write_input(tmp_path / "in", patients=PATIENTS, visits=VISITS)
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    command = [Path(sys.executable).with_name("wardhouse"), "check", folder]

    def has_loaded():
        return any("stg_visits" in log.read_text() for log in temporary.rglob("dbt.log"))

    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        wait_for(has_loaded, 300)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    wait_for(lambda: not any(temporary.glob("wardhouse-*")), 10)
