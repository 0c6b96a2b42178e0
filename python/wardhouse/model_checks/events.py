"""Observed against replicated counts of events, in groups of held-out rows."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from scipy import sparse, special

from wardhouse.criticism.verdicts import ALARM_RATE, adjusted_p_values
from wardhouse.evaluation.recalibration import DRAWS, Bins, Recalibration
from wardhouse.rows import Row

AS_SCORED = "as scored"
# Smaller groups are pooled: their checks could find nothing, and would dilute the others.
FEWEST_EXPECTED, FEWEST_ROWS = 5, 20
POOLED = "(smaller groups)"
# With enough data every model is measurably wrong. A smaller misfit than this raises no alarm.
TOLERANCE = 0.1


def independent_rows(rows: pl.DataFrame) -> pl.DataFrame:
    """Each patient's first row, thinned so that every one stands for as many patients.

    `rows` are in order of time. Rows of one patient, or weighted rows, would vary more than the
    replicas do, and so raise false alarms.
    """
    first = rows.unique("patient_id", keep="first", maintain_order=True)
    weight = first["weight"].to_numpy()
    return first.filter(np.random.default_rng(0).random(weight.size) * weight.max() < weight)


def ranked_parts(values: np.ndarray, parts: int) -> pl.Series:
    """'01' for the lowest part. Equal values share a part."""
    rank = pl.Series(values).rank("min").cast(pl.Int64)
    return ((rank - 1) * parts // values.size + 1).cast(pl.String).str.zfill(2)


def check_events(
    probability: np.ndarray, y: np.ndarray, groups: Mapping[str, pl.Series], training_ratio: float
) -> Iterator[Row]:
    """Groups are replicated from the recalibration's posterior; a null is in no group.

    That posterior would absorb a wrong level or slope, so three counts are also replicated from the
    scores as they are. `training_ratio` is these rows' events over those the model learnt from.
    """
    bins, random = Bins.of(probability), np.random.default_rng(0)
    as_scored = special.expit(bins.log_odds)[None]
    recalibrated = Recalibration.of(probability, y).chances(bins)
    decile = ranked_parts(probability, 10)
    whole = {"everyone": decile >= "01", "lower half": decile <= "05", "top tenth": decile == "10"}
    divisions = [
        (AS_SCORED, pl.select(pl.when(is_in).then(pl.lit(name))).to_series(), as_scored)
        for name, is_in in whole.items()
        if 0 < is_in.sum() < y.size or name == "everyone"
    ]
    for dimension, labels in groups.items():
        if (pooled := _pool_small(labels, probability)).drop_nulls().n_unique() > 1:
            divisions.append((dimension, pooled, recalibrated))
    for dimension, labels, chances in divisions:
        names, rows = labels.drop_nulls().unique().sort(), labels.is_not_null().to_numpy()
        group = labels.drop_nulls().rank("dense").to_numpy().astype(np.int64) - 1
        members = sparse.csr_array(
            (np.ones(group.size), (bins.of_row[rows], group)), (bins.size.size, names.len())
        )
        size, observed = np.bincount(group), np.bincount(group, y[rows]).astype(np.int64)
        found = _replicated(size, observed, chances @ members / size, training_ratio, random)
        for row in found.with_columns(subgroup=names).iter_rows(named=True):
            yield row | {"dimension": dimension}


def with_verdicts(checks: list[Row]) -> list[Row]:
    """Judges all of a build's checks together."""
    tails = (np.array([row[tail] for row in checks]) for tail in ("p_at_least", "p_at_most"))
    judged = []
    for row, p in zip(checks, adjusted_p_values(*tails).tolist(), strict=True):
        is_large = abs(row["observed"] - row["expected"]) > TOLERANCE * row["expected"]
        status = "passed" if p >= ALARM_RATE else "failed" if is_large else "slight"
        judged.append(row | {"adjusted_p": p, "status": status})
    return judged


def _pool_small(labels: pl.Series, probability: np.ndarray) -> pl.Series:
    is_small = (pl.len() < FEWEST_ROWS) | (pl.col("p").sum() < FEWEST_EXPECTED)
    is_pooled = is_small.over("label") & pl.col("label").is_not_null()
    frame = pl.DataFrame({"label": labels.cast(pl.String), "p": probability})
    return frame.select(pl.when(is_pooled).then(pl.lit(POOLED)).otherwise("label")).to_series()


def _replicated(
    size: np.ndarray,
    observed: np.ndarray,
    chance: np.ndarray,
    training_ratio: float,
    random: np.random.Generator,
) -> pl.DataFrame:
    """`chance` is draws by groups.

    A binomial at the group's mean chance varies at least as much as its rows' own sum does, and its
    tails can be summed exactly, far beyond what counting replicas could reach.
    """
    # Even a model of the right form knows a group's rate only as well as its training data shows.
    # The arcsine scale gives that error one size at any rate.
    noise = random.permutation(special.ndtri((np.arange(DRAWS) + 0.5) / DRAWS))[:, None]
    angle = np.arcsin(np.sqrt(chance.clip(0, 1))) + noise * np.sqrt(training_ratio / (4 * size))
    drawn = np.sin(angle.clip(0, np.pi / 2)) ** 2
    low, high = np.quantile(random.binomial(size, drawn), [0.025, 0.975], axis=0)
    return pl.DataFrame(
        {
            "patients": size,
            "observed": observed,
            "expected": size * chance.mean(axis=0),
            "low": low,
            "high": high,
            "p_at_least": special.bdtrc(observed - 1, size, drawn).mean(axis=0),
            "p_at_most": special.bdtr(observed, size, drawn).mean(axis=0),
        }
    )
