"""The columns of the study's tables."""

from collections.abc import Iterable, Mapping
from typing import Any

from wardhouse.storage.study_tables import (
    COUNT,
    FLAG,
    NUMBER,
    TEXT,
    WHOLE,
    StudyTable,
    with_interval,
)

Rows = Iterable[Mapping[str, Any]]

DISEASE = {"disease": (TEXT, "The disease whose clusters are predicted.")}
LEARNER = {"learner": (TEXT, "The method.")}
SIZES = {
    "training_stays": (COUNT, "Stays that it learnt from."),
    "test_stays": (COUNT, "Stays of other patients that it is tested on."),
    "training_seconds": (NUMBER, "Processor time to train, on one core. It varies between runs."),
}
ACCURACY = with_interval("accuracy", "The share of test stays put in their nearest cluster.")


def clusters_table(rows: Rows) -> StudyTable:
    columns = {
        **DISEASE,
        "knows_length_of_stay": (
            FLAG,
            "Whether the stay's length, which is clustered on, is given.",
        ),
        **LEARNER,
        **ACCURACY,
        **with_interval("points_over_adaboost", "Its accuracy less AdaBoost's, in points of 100."),
        **SIZES,
    }
    about = "One row per learner and set of factors, none of them from the bill."
    return StudyTable.of(
        "cost_cluster_learners", "Predicting a stay's cluster", about, columns, rows
    )


def sweep_table(rows: Rows) -> StudyTable:
    columns = {
        **DISEASE,
        "depth": (WHOLE, "Hidden layers before the two of the classifier stage."),
        "width": (WHOLE, "Units in each layer."),
        **ACCURACY,
        **SIZES,
    }
    about = "One row per size of the network, predicting clusters."
    return StudyTable.of("cost_network_sweep", "Depth and width", about, columns, rows)


def amounts_table(rows: Rows) -> StudyTable:
    columns = {
        **LEARNER,
        **with_interval("r2_log", "R² of log cost."),
        **with_interval("r2", "R² of cost, with predictions turned into means."),
        **with_interval("mean_absolute_error", "In money."),
        **with_interval("observed_expected", "The sum of costs over the sum of predictions."),
        **SIZES,
    }
    about = (
        "One row per learner, on all diseases. The last is the build's own, which saw more stays."
    )
    return StudyTable.of("cost_amount_learners", "Predicting a stay's cost", about, columns, rows)
