"""What the first release stored still opens, scores and survives a rebuild."""

import io
import json
import tarfile
import zipfile
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import wardhouse
from support import Database, build
from wardhouse.errors import DataError, UsageError
from wardhouse.project import project_dir
from wardhouse.settings import Settings
from wardhouse.storage.migrations import VERSION
from wardhouse.tasks.registry import TASKS, kind_of

TABLES = {
    "risk": {
        "examples": "ml.risk_examples",
        "wide": "marts.patient_features",
        "long": "marts.patient_code_features",
    },
    "stay_cost": {"stays": "marts.stays", "factors": "marts.stay_factors"},
    "prescribing": {
        "rows": "ml.prescribing_visits",
        "diagnoses": "ml.prescribing_diagnoses",
        "history": "ml.prescribing_history",
    },
}
# Where each kind's scores were published: the table, its key, a figure and that figure's rounding.
SCORES = {
    "risk": ("scores.patient_risk", ["outcome", "patient_id"], "probability", 1e-6),
    "stay_cost": ("scores.stay_costs", ["visit_id"], "expected_cost", 0.01),
    "prescribing": ("scores.visit_drugs", ["visit_id", "level", "drug"], "probability", 1e-6),
}
MODELS = "select task, artifact from ml.models order by task"


def unpack(folder):
    with tarfile.open(Path(__file__).with_name("format_1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return Database(folder / "out" / "warehouse.duckdb")


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("format_1"))


def test_it_opens(old):
    opened = wardhouse.open(old.path.parent)
    assert opened.sql("select format_version from meta.warehouse").item() == 1
    assert opened.sql("from mine.call_count").item() == 3


@pytest.mark.parametrize("name", SCORES)
def test_its_models_give_the_scores_that_they_gave(old, name):
    kind, (table, key, figure, rounding) = TASKS[name], SCORES[name]
    artifacts = dict(old.rows(MODELS))
    text = old.value("select settings from ml.models where task = 'admission'")
    with duckdb.connect(old.path, read_only=True) as db:
        tables = {role: db.sql(f"from {source}") for role, source in TABLES[name].items()}
        if name == "risk":
            tables["phrases"] = db.read_csv(project_dir() / "seeds" / "feature_phrases.csv")
        scores = pl.concat(
            batch
            for task in kind.each(Settings.model_validate_json(text), db, tables)
            if task.name in artifacts
            # Through today's format too, as a model that is stored again would go.
            for batch in task.score(kind.load(kind.dump(kind.load(artifacts[task.name]))))
        )
    published = old.frame(f"from {table}")
    both = published.join(scores, on=key)
    assert both.height == published.height > 100
    np.testing.assert_allclose(both[figure].cast(float), both[f"{figure}_right"], atol=rounding)


def test_it_holds_every_learner(old):
    fits = [kind_of(task).load(artifact) for task, artifact in old.rows(MODELS)]
    learners = {name for stored in fits if hasattr(stored, "name") for name in stored.model.fits}
    assert learners == {"xgboost", "logistic", "forest", "averaging", "cloglog", "lasso", "network"}


@pytest.mark.slow
def test_a_monthly_run_over_it_loses_nothing_not_even_a_model_that_is_off(old, tmp_path):
    new = unpack(tmp_path)
    (tmp_path / "input" / "wardhouse.yml").write_text("as_of: 2024-12-31\ncosts: false")
    build(tmp_path / "input", tmp_path / "out", models=new.path)

    assert new.value("select format_version from meta.warehouse") > 1
    statuses = dict(new.rows("select task, status from ml.tasks"))
    in_use = {task for task, _ in old.rows(MODELS)} - {"stay_cost"}
    assert {task for task, status in statuses.items() if status == "stored"} == in_use
    assert "stay_cost" not in statuses and not new.rows("from scores.stay_costs")
    assert new.rows(MODELS) == old.rows(MODELS)
    for kept in (
        "from mine.calls",
        "from mine.call_count",
        "from studies.runs",
        "from studies.cost_amount_learners",
        "from scores.patient_risk_history where as_of = '2023-12-31'",
    ):
        assert old.rows(kept)
        assert_frame_equal(new.frame(kept), old.frame(kept), check_row_order=False)
    query = "select patient_id, probability from scores.patient_risk where outcome = 'admission'"
    both = old.frame(query).join(new.frame(query), on="patient_id")
    assert both.select(pl.corr("probability", "probability_right")).item() > 0.9


@pytest.mark.slow
def test_retraining_keeps_the_models_of_tasks_that_are_off_or_skipped(old, tmp_path):
    new, settings = unpack(tmp_path), tmp_path / "input" / "wardhouse.yml"
    before = dict(old.rows(MODELS))
    settings.write_text(
        "costs: false\nprescribing: false\npatient_cost: false\ncohort: {min_age: 90}"
    )
    build(tmp_path / "input", tmp_path / "out")
    assert new.value("select status from ml.tasks where task = 'admission'") == "skipped"
    assert dict(new.rows(MODELS)) == before and not new.rows("from scores.patient_risk")

    settings.write_text("costs: true\ncohort: {min_age: 90}")
    build(tmp_path / "input", tmp_path / "out", models=new.path)
    assert new.value("select count(*) from scores.stay_costs") > 100
    message = new.value("select message from ml.tasks where task = 'admission'")
    assert "another event, horizon or cohort" in message


def archive_of(index):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("model.json", json.dumps(index))
    return buffer.getvalue()


def stored(tag, version=VERSION, **fields):
    return archive_of({"version": version, "model": {"tag": tag, "fields": {"dict": fields}}})


@pytest.mark.parametrize(
    ("artifact", "error", "words"),
    [
        (b"\x80\x04not a zip", DataError, "damaged"),
        (archive_of({"class": "Popen", "state": {"dict": {}}}), DataError, "no part of a model"),
        (stored("risk.profile", edges=1, counts=1), DataError, "wrong fields: mean"),
        (stored("risk", version=VERSION + 1), UsageError, "Upgrade wardhouse"),
    ],
    ids=["no zip", "unknown class", "missing field", "newer"],
)
def test_a_model_that_cannot_be_trusted_is_refused_as_it_loads(artifact, error, words):
    with pytest.raises(error, match=words):
        TASKS["risk"].load(artifact)


def test_a_renamed_attribute_cannot_be_stored(old):
    model = TASKS["risk"].load(dict(old.rows(MODELS))["admission"])
    vars(model)["title"] = vars(model).pop("name")
    with pytest.raises(ValueError, match="wrong fields: name, title"):
        TASKS["risk"].dump(model)
