"""The checks that every build makes of its own models."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wardhouse.learners.examples import age_bands
from wardhouse.model_checks.events import (
    AS_SCORED,
    FEWEST_EXPECTED,
    Row,
    check_events,
    independent_rows,
    ranked_parts,
)

EVENTS = "events"
# The share of stays that should lie on each side of a 90% interval.
TAIL = 0.05
TAILS = {
    "costs above the interval": pl.col("actual_cost") > pl.col("cost_high"),
    "costs below the interval": pl.col("actual_cost") < pl.col("cost_low"),
}
FEWEST_STAYS = round(FEWEST_EXPECTED / TAIL)


def check_risks(held_out: pl.DataFrame, training_events: int) -> Iterator[Row]:
    """Nothing, if too few events are expected to tell."""
    rows = independent_rows(held_out) if held_out.height else held_out
    probability = rows["probability"].to_numpy()
    if probability.sum() < FEWEST_EXPECTED:
        return
    groups = {
        "age": pl.Series(age_bands(rows)),
        "sex": rows["sex"].fill_null("unknown"),
        "decile": ranked_parts(probability, 10),
        "hospital": rows["hospital"],
    }
    ratio = probability.sum() / max(training_events, 1)
    for row in check_events(probability, rows["label"].to_numpy(), groups, ratio):
        yield row | {"quantity": EVENTS}


def check_cost_tails(stays: pl.DataFrame) -> Iterator[Row]:
    """Nothing, if there are too few stays to tell."""
    if stays["patient_id"].n_unique() < FEWEST_STAYS:
        return
    rows = independent_rows(stays.with_columns(weight=1.0))
    groups = {
        "fifth of expected cost": ranked_parts(rows["expected_cost"].to_numpy(), 5),
        "disease": rows["disease"],
        "hospital": rows["hospital"],
    }
    for quantity, is_outside in TAILS.items():
        y = rows.select(is_outside).to_series().to_numpy()
        # The intervals' widths were learnt from about as many stays as are checked.
        for row in check_events(np.full(y.size, TAIL), y, groups, training_ratio=1.0):
            yield row | {"quantity": quantity}


def describe_misfit(row: Row) -> str:
    """Gives no count, since a small one could point at a person."""
    name = row["subgroup"]
    where = f"{name} by score" if name != "everyone" else "the whole"
    if row["dimension"] != AS_SCORED:
        where = f"{row['dimension']} {name}"
    ratio = row["observed"] / row["expected"]
    return f"{where} had {ratio:.2f} times as many {row['quantity']} as the model replicates"
