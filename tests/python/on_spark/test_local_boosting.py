"""With a local master, trees are grown without a socket, and the workers score with them alike."""

import shutil
import sys
from importlib.util import find_spec
from ipaddress import ip_address

import pytest

from on_spark.listeners import run_watched

GROW_AND_SCORE = """
import sys
from pathlib import Path

import numpy as np
from pyspark.ml.linalg import Vectors
from scipy import sparse

from wardhouse.learners.trees import margin
from wardhouse.project import project_dir
from wardhouse.spark.boosting import grow_without_fold
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.session import parameters, spark_session
from wardhouse.spark.vectors import ZERO

folder = SparkFolder(Path(sys.argv[1]))
folder.create()
# The second feature is -1, a recorded zero or missing, and the zero marks an event.
kinds = np.arange(300) % 3
entries = [{0: 1.0} | [{1: -1.0}, {1: ZERO}, {}][kind] for kind in kinds]
rows = [
    (n, 0, n % 2, int(kinds[n] == 1), 1.0, Vectors.sparse(2, entries[n])) for n in range(300)
]
names = ["person_key", "as_of", "fold", "label", "weight", "features"]
with spark_session(parameters(project_dir(), folder, {}), folder.logs) as spark:
    spark.createDataFrame(rows, names).coalesce(1).write.parquet(str(folder.out / "rows"))
    training = spark.read.parquet(str(folder.out / "rows"))
    model = grow_without_fold(training, 0, 20, {"random_state": 0}, workers=2)
    outputs = {model.rawPredictionCol: "raw", model.predictionCol: "", model.probabilityCol: ""}
    scored = sorted(model.transform(training.repartition(1), outputs).collect())[:3]
on_workers = [row.raw[1] for row in scored]
usual = sparse.csr_array(([1.0, -1.0, 1.0, 0.0, 1.0], [0, 1, 0, 1, 0], [0, 2, 4, 5]))
np.testing.assert_allclose(on_workers, margin(model.get_booster(), usual), rtol=1e-6)
assert list(np.sign(on_workers)) == [-1, 1, -1], on_workers
"""


@pytest.mark.slow
@pytest.mark.skipif(not (find_spec("py4j") and shutil.which("java")), reason="needs Spark")
def test_nothing_listens_beyond_loopback_while_trees_grow_and_score(tmp_path):
    done, addresses = run_watched([sys.executable, "-c", GROW_AND_SCORE, tmp_path / "the out"])
    assert done.returncode == 0, done.stderr[-3000:]
    assert addresses
    assert all(ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in addresses), addresses
