"""Run the comparisons, and say what they found."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from time import thread_time

import numpy as np

from wardhouse.errors import DataError
from wardhouse.evaluation.amounts import measure_amounts, r_squared
from wardhouse.evaluation.bootstrap import Bootstrap, Estimate
from wardhouse.evaluation.metrics import Metrics
from wardhouse.parallel import in_parallel, one_blas_thread
from wardhouse.rows import Row
from wardhouse.storage.study_tables import Findings, Progress
from wardhouse.studies.cost import comparators
from wardhouse.studies.cost.comparators import Predictor
from wardhouse.studies.cost.parts import Parts, Problem
from wardhouse.studies.cost.plan import DEPTH, WIDTH, Plan
from wardhouse.studies.cost.tables import amounts_table, clusters_table, sweep_table
from wardhouse.tasks.stay_cost.assessment import MODEL

PAPER_POINTS = 5.75
DEEP_TREES = 8


@dataclass(frozen=True)
class Trial:
    """One learner's predictions for the test stays, and for those that it stopped early on."""

    test: np.ndarray
    stop: np.ndarray
    sizes: Row

    @staticmethod
    def run(problem: Problem, fit: Callable[[Problem], Predictor]) -> "Trial":
        started = thread_time()
        predict = fit(problem)
        sizes = {
            "training_seconds": thread_time() - started,
            "training_stays": problem.train.size,
            "test_stays": problem.test.size,
        }
        return Trial(predict(problem.X[problem.test]), predict(problem.X[problem.stop]), sizes)


@dataclass(frozen=True)
class CostStudy:
    plan: Plan
    progress: Progress

    def conduct(self, parts: Parts) -> Findings:
        self.progress(f"Predicting the clusters of {parts.disease}")
        clusters = [*self._clusters(parts, True), *self._clusters(parts, False)]
        self.progress("Sweeping the network's depth and width")
        sweep = self._sweep(parts)
        self.progress("Predicting cost")
        amounts = self._amounts(parts)
        tables = [clusters_table(clusters), sweep_table(sweep), amounts_table(amounts)]
        return Findings(_summary(parts.disease, clusters, sweep, amounts), tables)

    def _contest(self, problem: Problem) -> dict[str, Trial]:
        plan = self.plan
        learners: dict[str, Callable[[Problem], Predictor]] = {
            "baseline": comparators.baseline,
            "adaboost": partial(comparators.adaboost, rounds=plan.adaboost_rounds),
            "adaboost_deep": partial(
                comparators.adaboost, rounds=plan.adaboost_rounds, depth=DEEP_TREES
            ),
            "network": partial(
                comparators.network, depth=DEPTH, width=WIDTH, most_steps=plan.most_steps
            ),
            "xgboost": comparators.boosted_trees,
        }
        trials = in_parallel(partial(Trial.run, problem), learners.values())
        return dict(zip(learners, trials, strict=True))

    def _clusters(self, parts: Parts, knows_length: bool) -> list[Row]:
        problem = parts.clusters(knows_length).thinned(self.plan.most_stays)
        if np.unique(problem.y[problem.train]).size < 2:
            raise DataError(f"Nearly all stays of {parts.disease} are in one cluster. Try another.")
        trials, bootstrap = self._contest(problem), _bootstrap(parts, problem)
        is_right = {name: trial.test == problem.y[problem.test] for name, trial in trials.items()}
        return [
            {"disease": parts.disease, "knows_length_of_stay": knows_length, "learner": name}
            | _means(
                bootstrap,
                accuracy=is_right[name],
                points_over_adaboost=100.0 * is_right[name] - 100.0 * is_right["adaboost"],
            )
            | trial.sizes
            for name, trial in trials.items()
        ]

    def _sweep(self, parts: Parts) -> list[Row]:
        plan = self.plan
        problem = parts.clusters(with_length_of_stay=True).thinned(plan.most_sweep_stays)
        bootstrap = _bootstrap(parts, problem)

        def measure(size: tuple[int, int]) -> Row:
            shape: Row = dict(zip(["depth", "width"], size, strict=True))
            fit = partial(comparators.network, **shape, most_steps=plan.most_sweep_steps)
            trial = Trial.run(problem, fit)
            accuracy = _means(bootstrap, accuracy=trial.test == problem.y[problem.test])
            return {"disease": parts.disease} | shape | accuracy | trial.sizes

        # One at a time: small networks hold the interpreter, and would slow each other.
        with one_blas_thread():
            return [measure(size) for size in product(plan.depths, plan.widths)]

    def _amounts(self, parts: Parts) -> list[Row]:
        problem = parts.log_cost().thinned(self.plan.most_stays)
        bootstrap, cost = _bootstrap(parts, problem), parts.stays.cost

        def judge(log_cost: np.ndarray, expected: np.ndarray) -> Row:
            def metrics(rows: np.ndarray, weights: np.ndarray) -> Metrics:
                at = problem.test[rows]
                fit = r_squared(problem.y[at], log_cost[rows], weights)
                return {"r2_log": fit} | measure_amounts(cost[at], expected[rows], weights)

            return _flat(bootstrap.estimate(metrics))

        rows = []
        for name, trial in self._contest(problem).items():
            smearing = cost[problem.stop].sum() / np.exp(trial.stop).sum()
            judged = judge(trial.test, smearing * np.exp(trial.test))
            rows.append({"learner": name} | judged | trial.sizes)
        built = parts.built[problem.test]
        judged = judge(np.log(built["typical"].to_numpy()), built["expected"].to_numpy())
        return [*rows, {"learner": MODEL, "test_stays": built.height} | judged]


def _bootstrap(parts: Parts, problem: Problem) -> Bootstrap:
    return Bootstrap(parts.stays.person[problem.test], np.ones(problem.test.size))


def _means(bootstrap: Bootstrap, **values: np.ndarray) -> Row:
    def metrics(rows: np.ndarray, weights: np.ndarray) -> Metrics:
        return {name: weights @ each[rows] / weights.sum(axis=1) for name, each in values.items()}

    return _flat(bootstrap.estimate(metrics))


def _flat(estimates: dict[str, Estimate]) -> Row:
    return {
        name + ending: value
        for name, estimate in estimates.items()
        for ending, value in zip(["", "_low", "_high"], vars(estimate).values(), strict=True)
    }


def _summary(disease: str, clusters: list[Row], sweep: list[Row], amounts: list[Row]) -> str:
    by_learner = {row["learner"]: row for row in clusters if row["knows_length_of_stay"]}
    network, best = by_learner["network"], max(sweep, key=lambda row: row["accuracy"])
    accuracies = ", ".join(f"{name} {row['accuracy']:.1%}" for name, row in by_learner.items())
    fits = ", ".join(f"{row['learner']} {row['r2_log']:.3f}" for row in amounts)
    return "\n".join(
        [
            f"Accuracy on the clusters of {disease}: {accuracies}.",
            "Against AdaBoost the network scores {points_over_adaboost:+.2f} points "
            "({points_over_adaboost_low:.2f} to {points_over_adaboost_high:.2f}); ".format(
                **network
            )
            + f"the paper reports {PAPER_POINTS:+}.",
            f"Over {len(sweep)} sizes of network, accuracy runs from "
            f"{min(row['accuracy'] for row in sweep):.1%} to {best['accuracy']:.1%} "
            f"({best['depth']} layers of {best['width']}).",
            f"R² of log cost: {fits}.",
        ]
    )
