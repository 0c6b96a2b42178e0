"""Judge a model on held-out data, then fit it on everything."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from wardhouse.learners.base import BaseLearner
from wardhouse.learners.catalogue import make_learner, members_of
from wardhouse.learners.cross_fitting import CrossFits, cross_fit, raw_scores_by_learner
from wardhouse.learners.examples import (
    MIN_TO_TRAIN,
    Examples,
    choose_test_rows,
    hold_out_people,
    rarer_class_size,
)
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.features import MEASUREMENT, SUMMARY, Feature
from wardhouse.tasks.risk.assessment import Holdout, Prediction
from wardhouse.tasks.risk.model import (
    Births,
    Mothers,
    RiskModel,
    assemble,
    either,
    independent_event_scores,
)
from wardhouse.tasks.risk.monitoring import Reference
from wardhouse.tasks.risk.stored import StoredModel, TrainingFolds

BASELINE = "logistic"
NON_BIRTH = "label_non_birth"
FIRST_YEAR = "label_first_year"
# Rows with a year of history must be at least this common in training, relative to the test.
LEAST_ALIKE = 0.25


@dataclass(frozen=True)
class BirthFits:
    mothers: Mothers
    examples: Examples
    fits: CrossFits


@dataclass(frozen=True)
class Fits:
    """All the cross-fits of one training, from which any blend of their learners can be made."""

    examples: Examples
    # What the main fits are calibrated to, and their scores on `examples`.
    label: str
    main: CrossFits
    births: BirthFits | None
    # The rows that the main fits learnt from, and the fold of each.
    learnt: Examples
    fold: np.ndarray

    def blend(self, name: str) -> tuple[RiskModel, np.ndarray, np.ndarray]:
        """The model, and its out-of-fold chances of any event and of one that is no birth."""
        shares = members_of(name)
        model = assemble(self.main, shares, labelled(self.examples, self.label))
        non_birth = model.combine(self.main.held_out)
        if not (births := self.births):
            return model, non_birth, non_birth
        of_births, chance = assemble(births.fits, shares, births.examples), np.zeros(non_birth.size)
        chance[births.mothers.among(self.examples.X)] = of_births.combine(births.fits.held_out)
        probability = either(non_birth, chance)
        scores = independent_event_scores(probability, self.examples)
        model = replace(model, births=Births(births.mothers, of_births), event_scores=scores)
        return model, probability, non_birth


@dataclass(frozen=True)
class Trainer:
    """Given `years`, the learners fit their yearly hazard, and `examples` calibrate it."""

    features: list[Feature]
    settings: RiskSettings
    # How many patients will be scored.
    population: int

    def test(self, examples: Examples, years: Examples | None = None) -> tuple[Holdout, str]:
        """Run the whole recipe without the test rows, beside its members and the baseline."""
        is_training, is_test, description = choose_alike_test_rows(examples.rows)
        training, test = examples.where(is_training), examples.where(is_test)
        chosen = self.settings.learner
        names = list({**members_of(chosen), BASELINE: 0})
        fits = self._fits(training, years and _apart_from(years, training.rows, test.rows), names)
        log_odds = raw_scores_by_learner(fits.main.fits, test.X)
        predictions = {}
        for name in dict.fromkeys([chosen, *names]):
            model, *_ = fits.blend(name)
            non_birth = model.combine(log_odds)
            probability = model.with_births(non_birth, test.X)
            predictions[name] = self.prediction(model, probability, non_birth)
        return Holdout("test", test.rows, predictions, self.settings.max_missed_share), description

    def fit(self, examples: Examples, years: Examples | None = None) -> tuple[StoredModel, Holdout]:
        """The model to use, and its out-of-fold scores."""
        name: str = self.settings.learner
        fits = self._fits(examples, years, list(members_of(name)))
        model, probability, non_birth = fits.blend(name)
        as_of = fits.learnt.rows["as_of"].sort()
        stored = StoredModel(
            name=name,
            model=model,
            feature_names=[(family, name) for family, name in self.features],
            reference=Reference.of(model, fits.learnt, self.features, examples.rows["label"]),
            first_as_of=as_of[0],
            last_as_of=as_of[-1],
            training_folds=TrainingFolds.of(fits.learnt.rows, fits.fold),
        )
        predictions = {name: self.prediction(model, probability, non_birth)}
        limit = self.settings.max_missed_share
        return stored, Holdout("cross_validation", examples.rows, predictions, limit)

    def prediction(
        self, model: RiskModel, probability: np.ndarray, non_birth: np.ndarray
    ) -> Prediction:
        return Prediction.of(model, probability, non_birth, self.settings, self.population)

    def cross_fit(self, examples: Examples, names: list[str], label: str = "label") -> CrossFits:
        return cross_fit(labelled(examples, label), names, self.make)

    def make(self, name: str) -> BaseLearner:
        options = self.settings.options if name == self.settings.learner else {}
        return make_learner(name, self._about_the_matrix(), **options)

    def _fits(self, examples: Examples, years: Examples | None, names: list[str]) -> Fits:
        rows = examples.rows
        is_birth = rows["label"] & ~rows[NON_BIRTH]
        is_apart = _is_enough(rows, is_birth) and _is_enough(rows, rows[NON_BIRTH])
        label = NON_BIRTH if is_apart else "label"
        if years and _is_enough(years.rows, years.rows[FIRST_YEAR]):
            learnt, whole = years, self.cross_fit(years, names, FIRST_YEAR)
            main = whole.at(_positions(rows, years.rows))
        else:
            learnt, whole = examples, self.cross_fit(examples, names, label)
            main = whole
        births = self._birth_fits(examples, is_birth, main.fold, names) if is_apart else None
        return Fits(examples, label, main, births, learnt, whole.fold)

    def _birth_fits(
        self, examples: Examples, is_birth: pl.Series, fold: np.ndarray, names: list[str]
    ) -> BirthFits:
        ages = examples.rows["age"].filter(is_birth).sort()
        mothers = Mothers(self._about_the_matrix()["age_and_sex"], ages[0], ages[-1])
        # Those with another stay teach it nothing, but need their out-of-fold scores.
        weight = pl.when(NON_BIRTH).then(0.0).otherwise("weight")
        rows = examples.rows.with_columns(label=is_birth, weight=weight)
        among = mothers.among(examples.X)
        own = Examples(rows, examples.X).where(among)
        return BirthFits(mothers, own, cross_fit(own, names, self.make, fold[among]))

    def _about_the_matrix(self) -> dict[str, Any]:
        positions = (self.features.index(Feature(SUMMARY, name)) for name in ("age", "is_female"))
        measured = (at for at, (family, _) in enumerate(self.features) if family == MEASUREMENT)
        return {"age_and_sex": tuple(positions), "measurements": tuple(measured)}


def choose_alike_test_rows(rows: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, str]:
    """Hold out people instead of a year, if the years before it have too little history.

    Discharges in the data's first year count only part of a year's care. A model of those alone
    would take the next year's whole counts for sickness, which the model in use does not.
    """
    is_training, is_test, description = choose_test_rows(rows)
    has_a_year = rows["history_months"].to_numpy() >= 12
    if has_a_year[is_training].mean() < LEAST_ALIKE * has_a_year[is_test].mean():
        return hold_out_people(rows)
    return is_training, is_test, description


def labelled(examples: Examples, label: str) -> Examples:
    return Examples(examples.rows.with_columns(label=label), examples.X)


def _is_enough(rows: pl.DataFrame, label: pl.Series) -> bool:
    return rarer_class_size(rows.with_columns(label=label)) >= MIN_TO_TRAIN


def _positions(rows: pl.DataFrame, among: pl.DataFrame) -> np.ndarray:
    key = ["person_key", "as_of"]
    numbered = among.select(key).with_row_index()
    return rows.join(numbered, on=key, how="left", maintain_order="left")["index"].to_numpy()


def _apart_from(years: Examples, training: pl.DataFrame, test: pl.DataFrame) -> Examples:
    """Those that had ended when a test in time began, or else those of other people."""
    start = pl.lit(test["as_of"].min())
    is_apart = pl.col("as_of").dt.offset_by("1y") <= start
    if training.select(pl.col("ends").max() > start).item():
        is_apart = ~pl.col("person_key").is_in(test["person_key"].implode())
    return years.where(years.rows.select(is_apart).to_series().to_numpy())
