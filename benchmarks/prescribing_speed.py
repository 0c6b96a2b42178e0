"""Time the default prescribing model against XGBoost for each drug, on made-up visits.

    uv run python benchmarks/prescribing_speed.py [--visits 135000] [--drugs 1000] [--sample 8]

Both learn from every visit. Times are CPU seconds, so the number of cores does not matter. XGBoost
is timed on a sample of drugs, spread evenly from the commonest to the rarest, and scaled; building
its input matrix is not counted, while encoding and cross-fitting are counted for the default.
"""

import argparse
import resource
import sys
from time import process_time

import numpy as np
import xgboost

from planted_prescriptions import planted_tables
from wardhouse.studies.prescribing.comparators import XGBOOST, XGBOOST_TREES
from wardhouse.studies.prescribing.inputs import one_hot
from wardhouse.studies.prescribing.splits import Split
from wardhouse.tasks.prescribing.model import Model
from wardhouse.tasks.prescribing.visits import Visits

LEVEL = "substance"
CODES = 2500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in {"visits": 135_000, "drugs": 1000, "sample": 8}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    requested = parser.parse_args()
    visits = Visits.of(**planted_tables(requested.visits, requested.drugs, CODES))

    started = process_time()
    drugs = Model.fit(visits, [LEVEL])[0].drugs(LEVEL)
    ours = process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / 1e9 * (1 if sys.platform == "darwin" else 1024)

    X, Y = one_hot(Split(visits, visits, visits), LEVEL, None)[0], drugs.prescribed(visits).tocsc()
    rows = xgboost.QuantileDMatrix(X, nthread=1)
    sample = ((np.arange(requested.sample) + 0.5) / requested.sample * len(drugs)).astype(int)
    started = process_time()
    for drug in sample:
        rows.set_label(Y[:, [drug]].toarray().ravel())
        xgboost.train(XGBOOST, rows, XGBOOST_TREES)
    theirs = (process_time() - started) / sample.size * len(drugs)

    print(f"{len(visits):,} visits, {len(drugs):,} drugs, {X.shape[1]:,} one-hot columns")
    print(f"default model: {ours:.1f} s, with a peak of {gigabytes:.2f} GB for the whole process")
    print(f"XGBoost for each drug: {theirs:,.0f} s, scaled from {sample.size} drugs")
    print(f"{theirs / ours:.0f} times faster")


if __name__ == "__main__":
    main()
