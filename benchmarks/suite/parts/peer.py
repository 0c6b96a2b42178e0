"""Our whole default build, against PyHealth doing admission risk alone and DuckDB only loading.

Each AUC is of a model that learnt from 2012, on 2013's patients and their admissions in 2014. The
split is by time, so no copy of a test patient is learnt from; but copies add no information, and
the AUC on them only shows that size does no harm. PyHealth's is taken on our test patients with our
labels, and also on its own.
"""

import sys
from functools import partial

import duckdb
import polars as pl
from sklearn.metrics import roc_auc_score

from suite.bench import JOBS, Bench, Cases
from suite.inputs.cache import X5
from suite.processes import CaseError

INPUTS = ["meps", X5]
JOB, LOAD, AUC_LEAD = "PyHealth, {}", "bare load, {}", "Our AUC less PyHealth's, {}"
ADMISSION_ONLY, IMPORTS, SMALLEST = "{}, admission risk only", "importing the libraries", "tuva"
ONLY_ADMISSION = (
    "outcomes: {readmission: false}\ncosts: false\nprescribing: false\npatient_cost: false\n"
)
LIBRARIES = "import dbt.cli.main, great_expectations, xgboost, sklearn, polars"
TEST_ROWS = """
    select patient_id, year(as_of) as year, label from ml.risk_examples
    where outcome = 'admission' and label is not null
    qualify as_of = max(as_of) over ()
"""
OUR_AUC = """
    select value from ml.metrics
    where task = 'admission' and model = 'ensemble' and split = 'test' and metric = 'auc'
"""


def prepare(bench: Bench) -> None:
    bench.inputs.folder(X5)


def cases(bench: Bench) -> Cases:
    for name in INPUTS:
        yield name, partial(bench.built, name)
    for name in INPUTS:
        yield ADMISSION_ONLY.format(name), partial(_admission_only, bench, name)
    for name in INPUTS:
        yield LOAD.format(name), partial(_load, bench, name)
    yield SMALLEST, partial(bench.built, SMALLEST)
    yield IMPORTS, partial(bench.time, IMPORTS, sys.executable, "-c", LIBRARIES)
    if not bench.pyhealth:
        bench.page.write("PyHealth was not run. Name its Python with `--pyhealth`.")
        return
    for name in INPUTS:
        yield JOB.format(name), partial(_pyhealth, bench, name)


def _admission_only(bench: Bench, name: str) -> None:
    settings = bench.scratch / "admission_only.yml"
    settings.write_text(ONLY_ADMISSION, encoding="utf-8")
    bench.build_once(ADMISSION_ONLY.format(name), bench.inputs.folder(name), "--config", settings)


def _load(bench: Bench, name: str) -> None:
    with bench.workspace() as to:
        job = [JOBS / "bare_load.py", bench.inputs.folder(name), to.warehouse]
        bench.time(LOAD.format(name), sys.executable, *job)


def _pyhealth(bench: Bench, name: str) -> None:
    assert bench.pyhealth
    with bench.workspace() as to:
        job = [JOBS / "pyhealth_admission.py", bench.inputs.folder(name), to.out]
        bench.time(JOB.format(name), bench.pyhealth.absolute(), *job)
        scores = pl.read_csv(to.out / "scores.csv", schema_overrides={"patient_id": pl.String})
        versions = (to.out / "versions.txt").read_text(encoding="utf-8")
    with duckdb.connect(bench.built(name).warehouse, read_only=True) as db:
        ours, [(our_auc,)] = db.sql(TEST_ROWS).pl(), db.sql(OUR_AUC).fetchall()
    own = scores.filter("is_labelled")
    shared = ours.join(scores, on=["patient_id", "year"])
    if shared.height < 0.99 * ours.height:
        raise CaseError(f"PyHealth scored {shared.height:,} of our {ours.height:,} test patients")
    its_auc = roc_auc_score(shared["label"], shared["probability"])
    bench.figures[AUC_LEAD.format(name)] = our_auc - its_auc
    for title, rows, auc in [
        ("wardhouse", ours, our_auc),
        (f"PyHealth on our patients and labels ({versions})", shared, its_auc),
        ("PyHealth on its own", own, roc_auc_score(own["label"], own["probability"])),
    ]:
        counts = {"Patients": f"{rows.height:,}", "Admitted": f"{rows['label'].sum():,}"}
        bench.page.row({f"Test on {name}": title, **counts, "AUC": f"{auc:.4f}"})
