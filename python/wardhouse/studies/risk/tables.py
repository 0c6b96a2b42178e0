"""The risk study's published tables."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wardhouse.storage.study_tables import (
    COUNT,
    FLAG,
    NUMBER,
    TEXT,
    WHOLE,
    Columns,
    StudyTable,
    with_interval,
)
from wardhouse.studies.risk.comparison import Row, describe
from wardhouse.studies.risk.parts import Parts
from wardhouse.studies.risk.protocol import Contest

SPLIT = {"split": (TEXT, "The test set, or the later year in which the cut-offs fall.")}
MODEL = {"model": (TEXT, "The learner.")}
RECIPE = MODEL | {"imbalance": (TEXT, "How the training rows were resampled or weighted.")}
OPTIONS = {"options": (TEXT, "Its options, as risk.options takes them.")}
FPR = "The share of those without the outcome flagged, at the ROC curve's point of the miss limit."
AUC = "The area under the ROC curve."
RANKING = {**with_interval("fpr_at_miss_limit", FPR), **with_interval("auc", AUC)}


def risk_tables(
    parts: Parts, contest: Contest, validation: list[Row], unseen: list[Row]
) -> list[StudyTable]:
    return [
        StudyTable.of(
            "risk_parts",
            "The parts of the data",
            "One row per part. Nobody is in more than one of training, validation and test.",
            {
                "part": (TEXT, "Training, validation, test or a later year."),
                "first_cut_off": (pl.Date, "The end of the first year that it has cut-offs in."),
                "last_cut_off": (pl.Date, "The end of the last such year."),
                "rows": (COUNT, "Pairs of a patient and a cut-off."),
                "events": (COUNT, "Those with the outcome."),
            },
            _part_rows(parts),
        ),
        StudyTable.of(
            "risk_validation",
            "Learners and treatments of imbalance, on validation",
            "One row per model and treatment. The choices were made here, so these figures flatter "
            "the tuned models.",
            {
                **RECIPE,
                "is_finalist": (FLAG, "Whether it was refitted and tested."),
                "is_winner": (FLAG, "Whether it has the lowest FPR here."),
                **RANKING,
                **_differences("untreated", "the same model with a threshold alone"),
                "thesis_threshold": (NUMBER, "The highest that keeps the limit on these rows."),
                "thesis_missed": (NUMBER, "The share of events below it."),
                **OPTIONS,
            },
            validation,
        ),
        StudyTable.of(
            "risk_thresholds",
            "Who kept the limit on missed events",
            "One row per split and finalist, with thresholds fixed beforehand. The thesis's rule "
            "sits at the limit on validation; the Neyman-Pearson rule (np) leaves room for chance.",
            {**SPLIT, **RECIPE, **_rule("thesis", "thesis's"), **_rule("np", "Neyman-Pearson")},
            unseen,
        ),
        StudyTable.of(
            "risk_results",
            "Ranking and calibration on unseen rows",
            "One row per split and finalist, refitted on training and validation together.",
            {
                **SPLIT,
                **RECIPE,
                **RANKING,
                **with_interval("average_precision", "The area under the precision-recall curve."),
                **with_interval("brier", "The mean squared error of the probabilities."),
                **with_interval("calibration_slope", "Under 1, the probabilities are too extreme."),
                **with_interval("observed_expected", "Events over the sum of the probabilities."),
            },
            unseen,
        ),
        StudyTable.of(
            "risk_differences",
            "Which gaps are noise",
            "One row per split and finalist, with differences paired on the same resamples of "
            "patients. An interval that holds 0 could be noise. None allows for the many "
            "comparisons.",
            {
                **SPLIT,
                **RECIPE,
                **_differences("logistic", "the logistic model"),
                **_differences("winner", "the winner on validation"),
            },
            unseen,
        ),
        StudyTable.of(
            "risk_lasso_features",
            "The features that the lasso keeps",
            "One row per feature with a coefficient in the refitted lasso, the heaviest first.",
            {
                "family": (TEXT, "As in marts.patient_code_features, or summary."),
                "name": (TEXT, "The code, or the column of marts.patient_features."),
                "weight": (NUMBER, "The sum of its absolute standardised coefficients."),
            },
            _lasso_rows(parts, contest),
        ),
        StudyTable.of(
            "risk_search",
            "The search",
            "One row per set of options tried on validation, the lowest FPR first.",
            {
                **MODEL,
                **OPTIONS,
                "is_chosen": (FLAG, "Whether these are the model's best options."),
                "fpr_at_miss_limit": (NUMBER, FPR),
                "auc": (NUMBER, AUC),
                "features_kept": (WHOLE, "For the lasso, the features with a coefficient."),
            },
            _search_rows(contest),
        ),
    ]


def _differences(comparator: str, words: str) -> Columns:
    return {
        **with_interval(
            f"fpr_less_{comparator}", f"Its FPR less that of {words}; below 0 is better."
        ),
        **with_interval(
            f"auc_less_{comparator}", f"Its AUC less that of {words}; above 0 is better."
        ),
    }


def _rule(rule: str, words: str) -> Columns:
    return {
        f"{rule}_threshold": (NUMBER, f"The {words} rule flags probabilities from here up."),
        **with_interval(f"{rule}_missed", f"The share of events that the {words} rule missed."),
        **with_interval(f"{rule}_fpr", "The share of those without the outcome that it flagged."),
        f"{rule}_broke_limit": (FLAG, "Whether it missed more than the limit on these rows."),
    }


def _part_rows(parts: Parts) -> Iterator[Row]:
    named = {"training": parts.training, "validation": parts.validation} | parts.unseen
    for name, part in named.items():
        yield {
            "part": name,
            "first_cut_off": part.rows["year_end"].min(),
            "last_cut_off": part.rows["year_end"].max(),
            "rows": part.y.size,
            "events": int(part.y.sum()),
        }


def _lasso_rows(parts: Parts, contest: Contest) -> Iterator[Row]:
    [weights] = (f.feature_weights for f in contest.finalists if f.feature_weights is not None)
    for column in np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]:
        yield parts.features[column]._asdict() | {"weight": weights[column]}


def _search_rows(contest: Contest) -> Iterator[Row]:
    for attempt in sorted(contest.searched, key=lambda attempt: attempt.fpr):
        yield describe(attempt.recipe) | {
            "is_chosen": attempt in contest.compared,
            "fpr_at_miss_limit": attempt.fpr,
            "auc": attempt.auc,
            "features_kept": attempt.features_kept,
        }
