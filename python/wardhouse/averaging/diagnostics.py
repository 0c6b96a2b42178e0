"""What a reader of an averaged model must be told about its columns."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from wardhouse.averaging.fitting import Average
from wardhouse.averaging.newton import PRIOR_DEVIATION

_MOST_NAMED = 12


def fit_warnings(average: Average, X: np.ndarray, names: Sequence[str]) -> Iterator[str]:
    def listed(columns: Iterable[int]) -> str:
        found = [str(names[at]) for at in columns]
        rest = f" and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
        return ", ".join(found[:_MOST_NAMED]) + rest

    unused = np.setdiff1d(np.arange(X.shape[1]), average.used)
    is_constant = np.array([np.ptp(X[:, at]) == 0 for at in unused], dtype=bool)
    was_offered = np.isin(unused, average.offered)
    reasons = {
        "constant": is_constant,
        "a combination of other columns": was_offered & ~is_constant,
        "adding least to the columns chosen": ~was_offered & ~is_constant,
    }
    for reason, applies in reasons.items():
        if applies.any():
            yield f"Left out as {reason}: {listed(unused[applies])}."
    if average.is_separated.any():
        smallest = min(average.masks[average.is_separated], key=np.count_nonzero)
        yield (
            f"Separation: in {average.is_separated.sum()} of {average.weights.size} candidates "
            "some rows are predicted perfectly, so the likelihood has no maximum. The smallest has "
            f"{listed(average.used[smallest[1:]])}. They were fitted with a weak prior (deviation "
            f"{PRIOR_DEVIATION} on standardised columns), which sets the size of those "
            "coefficients. Check for a column that gives the outcome away, or a rare category."
        )
