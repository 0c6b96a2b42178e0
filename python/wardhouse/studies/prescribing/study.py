"""Fit every model on every split and set of inputs, and say what came of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy import sparse

from wardhouse.display.plain_text import table
from wardhouse.errors import DataError, UsageError
from wardhouse.parallel import in_parallel
from wardhouse.settings.base import suggestion
from wardhouse.storage.study_tables import Findings, Progress
from wardhouse.studies.prescribing import comparators, mistakes, networks
from wardhouse.studies.prescribing.comparators import Problem
from wardhouse.studies.prescribing.inputs import (
    CHOSEN,
    GROUP_COLUMNS,
    PLAIN,
    USUAL,
    Matrices,
    beside,
    one_hot,
    parts,
)
from wardhouse.studies.prescribing.measures import measure, threshold_on
from wardhouse.studies.prescribing.plan import Plan
from wardhouse.studies.prescribing.splits import SPLITS, Split
from wardhouse.studies.prescribing.tables import Row, study_tables
from wardhouse.tasks.prescribing.assessment import MIN_TO_MEASURE
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.encoding import Encoder
from wardhouse.tasks.prescribing.model import NAME, assign_folds, learnable_levels
from wardhouse.tasks.prescribing.ranker import blocks, fit_rankers
from wardhouse.tasks.prescribing.visits import LEVELS, Visits, main_level

Rivals = dict[str, Callable[[Problem], np.ndarray]]

COMPARATORS: Rivals = {
    "commonest": comparators.commonest,
    "one-vs-rest logistic": comparators.one_vs_rest,
    "forest": comparators.forest,
    "xgboost for each drug": comparators.xgboost_for_each,
    "xgboost for each drug, tuned": comparators.tuned_xgboost_for_each,
}
NETWORKS: Rivals = {
    "dense network": networks.dense,
    "convolutional network": networks.convolutional,
}
# In the ranker's linear model, a guess is penalised like other terms and a fact hardly at all.
GROUP_SCALE = {PLAIN: 0.0, USUAL: 0.5, CHOSEN: 5.0}


def requested_levels(visits: Visits, requested: str | None) -> list[str]:
    if requested not in (None, "all", *LEVELS):
        raise UsageError(
            f"--level: unknown '{requested}'. {suggestion(requested or '', ['all', *LEVELS])}"
        )
    levels = learnable_levels(visits)
    if not levels or requested not in (None, "all", *levels):
        raise DataError(
            f"Too few visits have a prescription{f' with a {requested}' if levels else ''} to "
            "compare models on. See ml.tasks."
        )
    return levels if requested == "all" else [requested or main_level(levels)]


@dataclass
class PrescribingStudy:
    plan: Plan
    level: str | None
    progress: Progress
    figures: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def conduct(self, visits: Visits) -> Findings:
        # The paper's models know nothing of the doctor, so here ours is not told either.
        visits = replace(visits, habits=visits.habits.clear())
        visits = visits.where(visits.column("is_learnt_from"))
        if not networks.is_installed():
            self.notes.append(
                "The two networks were skipped: they need the `networks` extra (Keras and JAX)."
            )
        confusion, cases = [], []
        for level in requested_levels(visits, self.level):
            # The last split that the data allows is the one looked into.
            *_, (test, drugs, scores) = self._compare(visits, level)
            pairs = mistakes.paired(test, drugs, scores)
            confusion += [{"level": level} | r for r in mistakes.confusion(pairs, drugs).to_dicts()]
            cases += [{"level": level} | r for r in mistakes.typical_cases(test, drugs, scores)]
        return Findings(self._summary(), study_tables(self.figures, confusion, cases))

    def _compare(self, visits: Visits, level: str) -> list[tuple[Visits, Drugs, np.ndarray]]:
        """Gives the default model's plain scores of each split's test visits."""
        prescribing, found = visits.where(visits.drug_counts(level) > 0), []
        for name, make in SPLITS.items():
            split = make(prescribing, self.plan)
            levels = learnable_levels(split.train)
            if level not in levels or min(map(len, parts(split))) < MIN_TO_MEASURE:
                self.notes.append(f"Too few visits for the split '{name}' by {level}.")
                continue
            drugs, size = Drugs.learn(split.train, level), len(split.validation)
            for inputs in _inputs_possible(level, levels):
                self.progress(f"{level}, {name}, {inputs}")
                for model, scores in self._scores(split, drugs, inputs):
                    threshold = threshold_on(split.validation, drugs, scores[:size])
                    key = {"level": level, "split": name, "inputs": inputs, "model": model}
                    rows = measure(split.test, drugs, scores[size:], threshold)
                    self.figures += [key | row for row in rows]
                    if (model, inputs) == (NAME, PLAIN):
                        found.append((split.test, drugs, scores[size:]))
        if not found:
            raise DataError(f"Too few visits have a {level} to hold some out and compare models.")
        return found

    def _scores(self, split: Split, drugs: Drugs, inputs: str) -> Iterator[tuple[str, np.ndarray]]:
        """Each model's scores of the validation visits, and below them of the test visits."""
        groups = GROUP_COLUMNS[inputs](split)
        scaled = [each * GROUP_SCALE[inputs] for each in groups]
        yield NAME, in_parallel(lambda extra: _ranker_scores(split, drugs, extra), [scaled])[0]
        X, *others = map(beside, one_hot(split, drugs.level, self.plan.columns), groups)
        Y, Y_validation = drugs.prescribed(split.train), drugs.prescribed(split.validation)
        problem = Problem(X, Y, others[0], Y_validation, sparse.vstack(others, "csr"), self.plan)
        for name, comparator in (
            COMPARATORS | (NETWORKS if networks.is_installed() else {})
        ).items():
            if inputs == PLAIN or comparator is not comparators.commonest:
                yield name, comparator(problem)

    def _summary(self) -> str:
        shown = [r for r in self.figures if (r["inputs"], r["subgroup"]) == (PLAIN, "all")]
        figures: dict[tuple[str, str], dict[str, Any]] = {}
        for row in shown:
            both = f"{row['top_k_accuracy']:.3f} / {row['recall_at_10']:.3f}"
            figures.setdefault((row["level"], row["model"]), {})[row["split"]] = both
        comparison = table(
            "Top-k accuracy / recall at 10, with no columns of drug groups",
            ["Level", "Model", *SPLITS],
            ([*key, *(row.get(split, "") for split in SPLITS)] for key, row in figures.items()),
        )
        return "\n".join([comparison, *self.notes, self.plan.describe()])


def _inputs_possible(level: str, levels: list[str]) -> list[str]:
    if "drug_group" not in levels:
        return [PLAIN]
    return [PLAIN, USUAL] if level == "drug_group" else [PLAIN, USUAL, CHOSEN]


def _ranker_scores(split: Split, drugs: Drugs, extra: Matrices) -> np.ndarray:
    encoder, train = Encoder.learn(split.train)[0], split.train
    encoded = [
        replace(own, terms=beside(own.terms, columns))
        for own, columns in zip(map(encoder.encode, parts(split)), extra, strict=True)
    ]
    cluster = train.clusters()
    fold = assign_folds(cluster, np.ones(len(train), bool))
    *_, ranker = fit_rankers(
        drugs,
        encoded[0],
        drugs.history(train),
        drugs.prescribed(train),
        cluster,
        fold,
        drugs.group_numbers(),
    )
    return np.vstack(
        [
            ranker.predict(visits.take(rows), history.take(rows))
            for visits, history in zip(
                encoded[1:], map(drugs.history, parts(split)[1:]), strict=True
            )
            for rows in blocks(np.arange(len(visits)), len(drugs))
        ]
    )
