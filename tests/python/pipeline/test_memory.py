import duckdb
import pytest
from pydantic import ValidationError

from wardhouse.pipeline.memory import DUCKDB_SHARE, GB, default_limit, limit_memory, models_at_once
from wardhouse.pipeline.stages import timings
from wardhouse.settings import Settings


def test_the_default_grows_with_the_cores_and_the_rows_up_to_the_machine():
    assert default_limit(rows=1000, cores=1, machine=64 * GB) == 4 * GB
    assert default_limit(rows=1000, cores=16, machine=64 * GB) == 32 * GB
    assert default_limit(rows=200_000_000, cores=2, machine=64 * GB) == 20 * GB
    assert default_limit(rows=200_000_000, cores=2, machine=8 * GB) == 8 * GB


def test_duckdb_gets_its_share_and_no_more_threads_than_that_can_feed(monkeypatch):
    monkeypatch.setattr("wardhouse.pipeline.memory.cpu_count", lambda: 64)
    with duckdb.connect() as db:
        limit_memory(db, Settings.model_validate({"memory_limit": "6 GB"}).memory_limit)
        asked = "select current_setting('memory_limit'), current_setting('threads')"
        ((limit, threads),) = db.sql(asked).fetchall()
    assert float(limit.removesuffix(" GiB")) == pytest.approx(DUCKDB_SHARE * 6e9 / 2**30, abs=0.1)
    assert threads == 4


def test_models_take_turns_when_the_input_outgrows_the_memory():
    assert models_at_once(3 * GB, rows=130_000_000) == 1
    assert models_at_once(3 * GB, rows=3_000_000) >= 4


@pytest.mark.parametrize("written", ["6", "500MB", "plenty"])
def test_a_limit_that_no_build_could_keep_is_refused(written):
    with pytest.raises(ValidationError, match="such as 6GB"):
        Settings.model_validate({"memory_limit": written})


def test_stages_share_their_overlap_and_each_has_the_peak_of_its_own_time():
    spans = [("load", 0, 4), ("train", 2, 6), ("score", 7.2, 7.4)]
    memory = [(0.5, GB), (3, 2 * GB), (5, 3 * GB), (7, GB // 2), (8, 9 * GB)]
    assert timings(spans, memory) == {
        "load": {"seconds": 3, "peak_gb": 2},
        "train": {"seconds": 3, "peak_gb": 3},
        "score": {"seconds": 0.2, "peak_gb": 0.5},
    }
