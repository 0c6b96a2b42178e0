"""The rivals' one-hot columns, and the columns of drug groups that any model may get as well."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.preprocessing import StandardScaler

from wardhouse.studies.prescribing.splits import Split
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.encoding import matrix, numbered
from wardhouse.tasks.prescribing.ranker import FOLDS
from wardhouse.tasks.prescribing.visits import Visits

PLAIN, USUAL, CHOSEN = "plain", "usual groups", "true groups"
USUAL_GROUPS = 3

# For the training, validation and test visits.
Matrices = list[sparse.csr_array]


def parts(split: Split) -> list[Visits]:
    return [split.train, split.validation, split.test]


def one_hot(split: Split, level: str, limit: int | None) -> Matrices:
    def terms(visits: Visits) -> pl.DataFrame:
        rows, earlier = visits.rows.with_row_index("row"), visits.history.filter(level=level)
        traits = ("sex", "specialty", "setting", "season", "visit_type")
        return pl.concat(
            [
                *(rows.select("row", term=f"{trait}|" + pl.col(trait)) for trait in traits),
                visits.diagnoses.select("row", term=pl.format("code|{}:{}", "system", "code")),
                earlier.select("row", term="earlier|" + pl.col("drug")),
            ]
        ).drop_nulls()

    def numbers(visits: Visits) -> np.ndarray:
        diagnoses = np.bincount(visits.diagnoses["row"].to_numpy(), minlength=len(visits))
        return np.column_stack([visits.column("age"), visits.column("visit_number"), diagnoses])

    counted = terms(split.train).group_by("term").len()
    common = counted.sort("len", "term", descending=[True, False])["term"][:limit].sort()
    columns, scaler = numbered(common.to_list(), "term"), StandardScaler().fit(numbers(split.train))
    return [
        beside(
            sparse.csr_array(scaler.transform(numbers(part))),
            matrix(terms(part).join(columns, on="term"), "number", None, (len(part), len(common))),
        )
        for part in parts(split)
    ]


def beside(left: sparse.csr_array, right: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(sparse.hstack([left, right], format="csr", dtype=np.float32))


def no_groups(split: Split) -> Matrices:
    return [sparse.csr_array((len(part), 0)) for part in parts(split)]


def true_groups(split: Split) -> Matrices:
    groups = Drugs.learn(split.train, "drug_group")
    return [groups.prescribed(part) for part in parts(split)]


def usual_groups(split: Split) -> Matrices:
    """The groups most often prescribed for each of a visit's diagnoses, in training visits.

    A training visit's come from other folds, or a rare diagnosis would give its answer away.
    """
    train = split.train
    names = numbered(Drugs.learn(train, "drug_group").names, "drug")
    given = train.labels.filter(level="drug_group").join(names, on="drug").select("row", "number")
    key = ["system", "category"]
    pairs = train.diagnoses.select("row", *key).unique().join(given, on="row")

    def usual(pairs: pl.DataFrame, diagnoses: pl.DataFrame) -> pl.DataFrame:
        counted = pairs.group_by(*key, "number").len()
        ranked = counted.sort("len", "number", descending=[True, False])
        best = ranked.group_by(key).head(USUAL_GROUPS)
        return diagnoses.join(best, on=key).select("row", "number").unique()

    fold = pl.lit(pl.Series(train.clusters() % FOLDS)).gather(pl.col("row"))
    out_of_fold = pl.concat(
        usual(pairs.filter(fold != held), train.diagnoses.filter(fold == held))
        for held in range(FOLDS)
    )
    found = [out_of_fold, *(usual(pairs, part.diagnoses) for part in parts(split)[1:])]
    return [
        matrix(rows, "number", None, (len(part), names.height))
        for rows, part in zip(found, parts(split), strict=True)
    ]


GROUP_COLUMNS: dict[str, Callable[[Split], Matrices]] = {
    PLAIN: no_groups,
    USUAL: usual_groups,
    CHOSEN: true_groups,
}
