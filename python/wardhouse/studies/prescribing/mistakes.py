"""What a model names in place of what was prescribed."""

import numpy as np
import polars as pl

from wardhouse.learners.examples import age_bands
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.rankings import best_of
from wardhouse.tasks.prescribing.visits import Visits

CONFUSED_DRUGS = 20
OTHER = "(another)"
CASES = 15
MIN_CASE_VISITS = 20
NAMED_IN_A_CASE = 3


def paired(visits: Visits, drugs: Drugs, scores: np.ndarray) -> pl.DataFrame:
    """Each prescribed drug, with the one of the visit's k best scores that stands for it.

    Drugs pair with themselves first, then within their group, then in the order of the scores.
    """
    counts = visits.drug_counts(drugs.level)
    best = best_of(scores, int(counts.max()))
    row, place = np.nonzero(np.arange(best.shape[1]) < counts[:, None])
    known = pl.DataFrame(
        {"drug": drugs.names, "group": drugs.groups}, {"drug": pl.String, "group": pl.String}
    )
    predicted = known[best[row, place]].with_columns(row=row.astype(np.uint32), predicted="drug")
    true = visits.labels.filter(level=drugs.level).select(
        "row",
        "drug",
        group=pl.col("drug").replace_strict(known["drug"], known["group"], default="drug_group"),
        prescribed="drug",
    )
    pairs = []
    for match, keys in {"drug": ["drug"], "group": ["group"], "none": []}.items():
        turn = pl.int_range(pl.len()).over("row", *keys)
        true, predicted = true.with_columns(turn=turn), predicted.with_columns(turn=turn)
        on = ["row", *keys, "turn"]
        found = true.join(predicted, on=on).select("prescribed", "predicted", match=pl.lit(match))
        pairs.append(found)
        true, predicted = (
            one.join(other, on=on, how="anti", maintain_order="left")
            for one, other in ((true, predicted), (predicted, true))
        )
    return pl.concat(pairs)


def in_group_share(pairs: pl.DataFrame, drugs: Drugs) -> float | None:
    if drugs.level == "drug_group" or not any(drugs.groups):
        return None
    return (
        pairs.filter(pl.col("match") != "drug").select((pl.col("match") == "group").mean()).item()
    )


def confusion(pairs: pl.DataFrame, drugs: Drugs) -> pl.DataFrame:
    common, predicted = drugs.names[:CONFUSED_DRUGS], pl.col("predicted")
    return (
        pairs.filter(pl.col("prescribed").is_in(common))
        .with_columns(pl.when(predicted.is_in(common)).then(predicted).otherwise(pl.lit(OTHER)))
        .group_by("prescribed", "predicted")
        .agg(visits=pl.len())
        .with_columns(share=pl.col("visits") / pl.col("visits").sum().over("prescribed"))
        .sort("visits", "prescribed", "predicted", descending=[True, False, False])
    )


def typical_cases(visits: Visits, drugs: Drugs, scores: np.ndarray) -> list[dict]:
    """The commonest main diagnoses by age band. Drugs are named without counts, which are small."""
    words = pl.concat_str("category", "category_description", separator=" ", ignore_nulls=True)
    cases = (
        visits.diagnoses.filter(pl.col("is_main") | ~pl.col("is_main").any().over("row"))
        .with_columns(age_band=pl.lit(pl.Series(age_bands(visits.rows))).gather(pl.col("row")))
        .group_by("system", "age_band", diagnosis=words)
        .agg(pl.col("row").unique().sort(), visits=pl.col("row").n_unique())
        .filter(pl.col("visits") >= MIN_CASE_VISITS)
        .sort("visits", "diagnosis", "system", "age_band", descending=[True, False, False, False])
    )
    prescribed = drugs.prescribed(visits)

    def named(totals: np.ndarray) -> str:
        best = best_of(totals[None, :], NAMED_IN_A_CASE)[0]
        return "; ".join(drugs.names[drug] for drug in best if totals[drug] > 0)

    return [
        case
        | {
            "prescribed": named(prescribed[rows].sum(axis=0)),
            "predicted": named(scores[rows].sum(0)),
        }
        for case in cases.head(CASES).to_dicts()
        for rows in [case.pop("row")]
    ]
