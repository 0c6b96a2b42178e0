"""From visits to results: train the model or take a stored one, and judge it."""

import numpy as np
import polars as pl

from wardhouse.parallel import in_parallel
from wardhouse.tasks.prescribing.assessment import Row, assess, probabilities
from wardhouse.tasks.prescribing.model import (
    MIN_PATIENTS,
    MIN_VISITS,
    NAME,
    Forecast,
    Model,
    learnable_levels,
)
from wardhouse.tasks.prescribing.rankings import Rankings, best_threshold
from wardhouse.tasks.prescribing.stored import StoredModel, TopDrugs, rank
from wardhouse.tasks.prescribing.visits import LEVELS, Visits, main_level
from wardhouse.tasks.protocol import ModelRecord, Result

# Earlier visits join the scored ones in validation until there are this many.
MIN_VALIDATION_VISITS = 10_000
# A stored model is refused, or warned of, when a feature is this much rarer than in training.
MISSING = 0.5
TOO_LITTLE = (
    f"It takes {MIN_VISITS} visits with a prescription, of {MIN_PATIENTS} patients, to learn from, "
    "and the last 36 months have fewer."
)


def train(visits: Visits) -> Result[StoredModel]:
    visits = visits.where(visits.column("is_learnt_from"))
    if not (levels := learnable_levels(visits)):
        return Result("skipped", TOO_LITTLE)
    model, fold = Model.fit(visits, levels)
    days = visits.rows["start_date"]
    is_latest = days.rank("ordinal", descending=True) <= MIN_VALIDATION_VISITS
    is_judged = visits.column("is_scored") | is_latest.to_numpy()
    forecast = model.on(visits.where(is_judged), fold[is_judged])
    rankings = rank(forecast)
    thresholds = {
        level: best_threshold(
            probabilities(forecast, each), each.hits(), forecast.visits.drug_counts(level).sum()
        )
        for level, each in rankings.items()
    }
    first_day, last_day = days.sort().gather([0, -1])
    stored = StoredModel(
        model.for_new_visits(),
        thresholds,
        first_day,
        last_day,
        np.sort(visits.fingerprints()),
        TopDrugs.of(forecast, rankings),
        _share_with(visits.diagnoses, visits),
        _share_with(visits.history, visits),
    )
    rows, events = stored.trained_on.size, int((visits.drug_counts() > 0).sum())
    record = ModelRecord(NAME, first_day, last_day, model.encoder.terms, rows, events)
    result = Result("trained", "", stored, record, findings=_threshold(stored))
    _evaluate(result, stored, forecast, rankings, "cross_validation")
    if missing := [level for level in LEVELS if level not in levels]:
        result.message += (
            f" Too few prescriptions name a {' or '.join(missing)}; `prescribing.drug_list` can "
            "fill in substances and groups."
        )
    for level in levels:
        known, labels = model.drugs(level).names, visits.labels.filter(level=level)
        if rare := labels.filter(~pl.col("drug").is_in(known)).height:
            result.warnings.append(
                f"Only the {len(known):,} commonest names of a {level.replace('_', ' ')} are "
                f"learnt. The others, {rare / labels.height:.1%} of those prescribed, are never "
                "suggested or counted in a scenario. Spell each drug one way, without its dose."
            )
    return result


def reuse(visits: Visits, stored: StoredModel) -> Result[StoredModel]:
    if _known_share(visits, stored) < MISSING * stored.diagnosed_share:
        return Result.lacking(["diagnoses in the code system that it knows"])
    origin = f"Scored with a stored model of {stored.first_day} to {stored.last_day}. "
    result = Result("stored", origin, stored, findings=_threshold(stored))
    is_seen = stored.has_seen(visits)
    unseen = visits.where(visits.column("is_labelled") & ~is_seen)
    if unseen.labels.height:
        forecast = stored.model.on(unseen)
        _evaluate(result, stored, forecast, rank(forecast), "external")
    else:
        result.message += "This data has no prescriptions that it had not seen."
    if stored.history_share > 0.1 and (
        _share_with(visits.history, visits) < MISSING * stored.history_share
    ):
        result.warnings.append(
            "Far fewer visits have earlier prescriptions than in training, so repeat prescriptions "
            "are understated. Include the year before the visits."
        )
    is_kept = np.isin(visits.fingerprints(), stored.out_of_fold.fingerprints)
    if (is_seen & ~is_kept & visits.column("is_scored")).any():
        result.warnings.append(
            "Some visits are not scored: the stored model learnt from them, and kept no "
            "out-of-fold scores that far back. Build without --models to score them."
        )
    return result


def _evaluate(
    result: Result,
    stored: StoredModel,
    forecast: Forecast,
    rankings: dict[str, Rankings],
    split: str,
) -> None:
    def measure(level: str) -> list[Row]:
        return list(assess(forecast, level, rankings[level], stored.thresholds[level]))

    parts = in_parallel(measure, rankings)
    breakdown = [row | {"split": split} for part in parts for row in part]
    headline = main_level(stored.thresholds), "all"
    result.findings["breakdown"] = breakdown
    result.metrics = [row for row in breakdown if (row["level"], row["subgroup"]) == headline]
    found = {(row["model"], row["metric"]): row for row in result.metrics}
    if not found:
        result.message += "Too few of the visits to judge it on have a prescription."
        return
    accuracy, recall = found[NAME, "top_k_accuracy"], found[NAME, "recall_at_10"]
    result.message += (
        f"By {main_level(rankings).replace('_', ' ')}, "
        f"{'on visits that it had not seen' if split == 'external' else 'out of fold'}, "
        f"top-k accuracy is {accuracy['value']:.3f} and recall at 10 is {recall['value']:.3f}."
    )
    if accuracy["low"] <= found["commonest", "top_k_accuracy"]["value"]:
        result.warnings.append("The model is not clearly better than naming the commonest drugs.")
    ratio = found[NAME, "observed_expected"]["value"]
    if not 0.8 <= ratio <= 1.25:
        result.warnings.append(
            f"The drugs that it lists were prescribed {ratio:.2f} times as often as it expected, "
            "so its probabilities are off by about that much."
        )


def _threshold(stored: StoredModel) -> Row:
    threshold = stored.thresholds[main_level(stored.thresholds)]
    return {"threshold": threshold, "is_miss_limit_promised": False}


def _share_with(table: pl.DataFrame, visits: Visits) -> float:
    return table["row"].n_unique() / len(visits)


def _known_share(visits: Visits, stored: StoredModel) -> float:
    return _share_with(stored.model.encoder.recognised(visits), visits)
