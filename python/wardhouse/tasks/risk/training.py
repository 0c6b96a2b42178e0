"""Judge a model on held-out data, then fit it on everything."""

from dataclasses import dataclass
from typing import Any

from wardhouse.learners.base import BaseLearner
from wardhouse.learners.catalogue import make_learner, members_of
from wardhouse.learners.cross_fitting import CrossFits, cross_fit, raw_scores_by_learner
from wardhouse.learners.examples import Examples, choose_test_rows
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.features import MEASUREMENT, SUMMARY, Feature
from wardhouse.tasks.risk.assessment import Holdout, Prediction
from wardhouse.tasks.risk.model import assemble
from wardhouse.tasks.risk.monitoring import Reference
from wardhouse.tasks.risk.policy import flags
from wardhouse.tasks.risk.stored import StoredModel, TrainingFolds

BASELINE = "logistic"


@dataclass(frozen=True)
class Trainer:
    features: list[Feature]
    settings: RiskSettings
    # How many patients will be scored.
    population: int

    def test(self, examples: Examples) -> tuple[Holdout, str]:
        """Run the whole recipe without the test rows, beside its members and the baseline."""
        is_training, is_test, description = choose_test_rows(examples.rows)
        training, test = examples.where(is_training), examples.where(is_test)
        chosen = self.settings.learner
        names = list({**members_of(chosen), BASELINE: 0})
        cross_fits = self.cross_fit(training, names)
        log_odds = raw_scores_by_learner(cross_fits.fits, test.X)
        predictions = {}
        for name in dict.fromkeys([chosen, *names]):
            model = assemble(cross_fits, members_of(name), training)
            probability = model.combine(log_odds)
            flagged = flags(probability, model, self.settings, self.population)
            predictions[name] = Prediction(probability, flagged)
        return Holdout("test", test.rows, predictions, self.settings.max_missed_share), description

    def fit(self, examples: Examples) -> tuple[StoredModel, Holdout]:
        """The model to use, and its out-of-fold scores."""
        name, as_of = self.settings.learner, examples.rows["as_of"].sort()
        cross_fits = self.cross_fit(examples, list(members_of(name)))
        model = assemble(cross_fits, members_of(name), examples)
        stored = StoredModel(
            name=name,
            model=model,
            feature_names=[(family, name) for family, name in self.features],
            reference=Reference.of(model, examples),
            first_as_of=as_of[0],
            last_as_of=as_of[-1],
            training_folds=TrainingFolds.of(examples.rows, cross_fits.fold),
        )
        probability = model.combine(cross_fits.held_out)
        prediction = Prediction(
            probability, flags(probability, model, self.settings, self.population)
        )
        limit = self.settings.max_missed_share
        return stored, Holdout("cross_validation", examples.rows, {name: prediction}, limit)

    def cross_fit(self, examples: Examples, names: list[str]) -> CrossFits:
        return cross_fit(examples, names, self.make)

    def make(self, name: str) -> BaseLearner:
        options = self.settings.options if name == self.settings.learner else {}
        return make_learner(name, self._about_the_matrix(), **options)

    def _about_the_matrix(self) -> dict[str, Any]:
        positions = (self.features.index(Feature(SUMMARY, name)) for name in ("age", "is_female"))
        measured = (at for at, (family, _) in enumerate(self.features) if family == MEASUREMENT)
        return {"age_and_sex": tuple(positions), "measurements": tuple(measured)}
