"""Rows to learn from or to score, with their features, and the ways to split them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.evaluation.censoring import censoring_weights

FOLDS = 4
# With this many patients in the rarer class, two fits to halves do as well as four.
ENOUGH_FOR_HALVES = 1000
AGE_BANDS = {"0-17": 18, "18-44": 45, "45-64": 65, "65-79": 80, "80+": np.inf}
# The fewest patients with the outcome, and without it, to learn from and to test on.
MIN_TO_TRAIN = 30
MIN_TO_TEST = 8
# The most rows for one fit. Each fold draws its own, so together they see several times as many.
MAX_FIT_ROWS = 60_000


@dataclass(frozen=True)
class Examples:
    """`X` has a row for each of `rows`, whose `label` is yes or no, or an amount."""

    rows: pl.DataFrame
    X: sparse.csr_array

    @property
    def y(self) -> np.ndarray:
        label = self.rows["label"]
        return label.cast(pl.Float64 if is_amount(self.rows) else pl.Int8).to_numpy()

    @property
    def weight(self) -> np.ndarray:
        return self.rows["weight"].to_numpy()

    @property
    def person(self) -> np.ndarray:
        return person_numbers(self.rows)

    def where(self, mask: np.ndarray) -> Self:
        return type(self)(self.rows.filter(mask), self.X[np.flatnonzero(mask)])

    def sample(self, mask: np.ndarray, seed: int) -> Self:
        """The rows of `mask`. If too many, a sample that keeps most of the rarer class.

        Weights give the classes their true shares again, so predictions need no correction. Of
        amounts, the rarer class is the highest tenth.
        """
        if mask.sum() <= MAX_FIT_ROWS:
            return self.where(mask)
        random, scale = np.random.default_rng(seed), np.zeros(mask.size)
        classes = self.y > np.quantile(self.y[mask], 0.9) if is_amount(self.rows) else self.y
        rarer, commoner = sorted((np.flatnonzero(mask & (classes == k)) for k in (0, 1)), key=len)
        from_rarer = min(rarer.size, MAX_FIT_ROWS // 2)
        for rows, count in ((rarer, from_rarer), (commoner, MAX_FIT_ROWS - from_rarer)):
            scale[random.choice(rows, count, replace=False)] = rows.size / max(count, 1)
        drawn = self.where(scale > 0)
        weight = drawn.weight * scale[scale > 0] * (MAX_FIT_ROWS / mask.sum())
        return type(self)(drawn.rows.with_columns(weight=weight), drawn.X)


def is_amount(rows: pl.DataFrame) -> bool:
    return rows["label"].dtype != pl.Boolean


def person_numbers(rows: pl.DataFrame) -> np.ndarray:
    """A number for each person that is as good as random, and the same in every build."""
    return rows["person_key"].str.head(15).str.to_integer(base=16).to_numpy()


def age_bands(rows: pl.DataFrame) -> np.ndarray:
    band = np.searchsorted(list(AGE_BANDS.values()), rows["age"].to_numpy(), side="right")
    return np.array(list(AGE_BANDS))[band]


def weighted_labels(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with a known outcome, with IPCW weights for the censored of their age band."""
    rows = rows.filter(pl.col("label").is_not_null() | pl.col("is_censored"))
    weight = censoring_weights(
        rows["days_observed"].to_numpy(), rows["is_censored"].to_numpy(), age_bands(rows)
    )
    return rows.with_columns(weight=weight).filter(~pl.col("is_censored"))


def rarer_class_size(rows: pl.DataFrame) -> int:
    """People with the outcome, or without it if those are fewer; or with any amount above 0."""
    if is_amount(rows):
        return rows.filter(pl.col("label") > 0)["person_key"].n_unique()
    return min(rows.filter(label=label)["person_key"].n_unique() for label in (True, False))


def fold_count(rows: pl.DataFrame) -> int:
    """Amounts are skewed, and always gain from more."""
    return 2 if not is_amount(rows) and rarer_class_size(rows) >= ENOUGH_FOR_HALVES else FOLDS


def assign_folds(rows: pl.DataFrame, folds: int) -> np.ndarray:
    """Equal folds of people, with all their rows, stratified by events or by total amount."""
    _, person = np.unique(person_numbers(rows), return_inverse=True)
    total = np.bincount(person, rows["label"].cast(pl.Float64).to_numpy())
    turn = np.argsort(np.argsort(total if is_amount(rows) else total > 0, kind="stable"))
    return (turn % folds)[person]


def choose_test_rows(rows: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, str]:
    """The rows to train on, the rows to test on, and how to say so.

    The test is the latest labelled year when earlier outcomes had all ended by its cut-off, as they
    will have in use. Otherwise it is a fifth of the patients.
    """
    latest = rows["year_end"].max()
    is_test = (rows["year_end"] == latest).to_numpy()
    is_past = (rows["ends"] <= rows.filter(is_test)["as_of"].min()).to_numpy() & ~is_test
    if (
        rarer_class_size(rows.filter(is_past)) >= MIN_TO_TRAIN
        and rarer_class_size(rows.filter(is_test)) >= MIN_TO_TEST
    ):
        return is_past, is_test, f"the latest labelled year (cut-offs up to {latest!s})"
    return hold_out_people(rows)


def hold_out_people(rows: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, str]:
    is_test = assign_folds(rows, 5) == 0
    return ~is_test, is_test, "a held-out fifth of the patients"
