"""Judge any model's scores of the test visits."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.metrics import f1_score

from wardhouse.studies.prescribing.mistakes import in_group_share, paired
from wardhouse.tasks.prescribing.assessment import MIN_TO_MEASURE, means
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.ranker import blocks
from wardhouse.tasks.prescribing.rankings import Rankings, best_threshold, shares_found
from wardhouse.tasks.prescribing.visits import Visits


def ranked(scores: np.ndarray, prescribed: sparse.csr_array) -> Rankings:
    rows = blocks(np.arange(len(scores)), scores.shape[1])
    return Rankings.of(((each, scores[each]) for each in rows), prescribed)


def threshold_on(visits: Visits, drugs: Drugs, scores: np.ndarray) -> float:
    rankings = ranked(scores, drugs.prescribed(visits))
    return best_threshold(rankings.score, rankings.hits(), visits.drug_counts(drugs.level).sum())


def micro_auc(scores: np.ndarray, prescribed: sparse.csr_array) -> float:
    """Few pairs are prescribed, so placing those among all is far quicker than a whole curve."""
    own, everything = scores[prescribed.nonzero()], np.sort(scores, axis=None)
    if not 0 < own.size < everything.size:
        return np.nan
    below = (everything.searchsorted(own) + everything.searchsorted(own, "right")).mean() / 2
    return float((below - own.size / 2) / (everything.size - own.size))


def weighted_f1(is_suggested: np.ndarray, prescribed: sparse.csr_array, total: int) -> float:
    """`total` counts unseen drugs too, whose F1 is 0."""
    # Two empty columns keep scikit-learn from reading a single drug as two classes.
    empty = sparse.csr_array((len(is_suggested), 2))
    true, predicted = (
        sparse.hstack([sparse.csr_array(each), empty], "csr", np.int8)
        for each in (prescribed, is_suggested)
    )
    return f1_score(true, predicted, average="weighted", zero_division=0) * prescribed.nnz / total


def measure(
    test: Visits, drugs: Drugs, scores: np.ndarray, threshold: float
) -> Iterator[dict[str, Any]]:
    """A row for everyone, and one for children if there are enough of both them and adults."""
    groups = test.age_groups()
    for subgroup in ("all", "children"):
        is_in = groups[subgroup]
        if is_in.sum() < MIN_TO_MEASURE or (subgroup != "all" and is_in.all()):
            continue
        visits, own = test.where(is_in), scores[is_in]
        prescribed, counts = drugs.prescribed(visits), visits.drug_counts(drugs.level)
        shares = means(shares_found(ranked(own, prescribed).place, counts), visits.clusters())
        accuracy = shares["top_k_accuracy"]
        yield {name: estimate.value for name, estimate in shares.items()} | {
            "subgroup": subgroup,
            "visits": len(visits),
            "top_k_accuracy_low": accuracy.low,
            "top_k_accuracy_high": accuracy.high,
            "micro_auc": micro_auc(own, prescribed),
            "weighted_f1": weighted_f1(own >= threshold, prescribed, counts.sum()),
            "errors_in_group": in_group_share(paired(visits, drugs, own), drugs),
        }
