"""Next year's cost, learnt in constant money and given in that of the year ahead."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.learners.amount_blend import AmountBlend
from wardhouse.learners.examples import Examples
from wardhouse.tasks.features import Feature, FeatureMarts
from wardhouse.tasks.money import fit_blend, money_columns
from wardhouse.tasks.patient_cost.trend import STEP_SD, Trend, in_years

PREDICTED = ["expected_cost", "cost_low", "cost_high"]


@dataclass(frozen=True)
class CostModel:
    blend: AmountBlend
    trend: Trend
    money: tuple[int, ...]
    # Takes out of the scores what the trend already holds. See `normalised`.
    factor: float

    @classmethod
    def fit(
        cls, examples: Examples, features: list[Feature], trend: Trend
    ) -> tuple[Self, pl.DataFrame]:
        """The model, and the examples' rows with their out-of-fold `usual` cost."""
        rows, money = examples.rows, money_columns(features)
        years = in_years(rows["year_end"])
        deflated = Examples(
            rows.with_columns(label=examples.y / trend.level(years + 1)),
            _deflate(examples.X, money, trend.level(years)),
        )
        blend, out_of_fold = fit_blend(deflated, features)
        return cls(blend, trend, money, 1.0), rows.with_columns(usual=out_of_fold)

    def predict(self, X: sparse.csr_array, year_ends: pl.Series) -> pl.DataFrame:
        years = in_years(year_ends)
        scale = self.factor * self.trend.level(years + 1)
        found = self.blend.predict(self.deflated(X, years)) * scale[:, None]
        return pl.DataFrame(found, schema=PREDICTED, orient="row")

    def predict_all(
        self, marts: FeatureMarts, rows: pl.DataFrame, features: list[Feature]
    ) -> pl.DataFrame:
        """`rows` with their predictions, made a batch at a time."""
        parts = [
            self.predict(X, rows["year_end"].slice(start, X.shape[0]))
            for start, X in marts.batches(rows, features)
        ]
        return rows.hstack(pl.concat(parts))

    def deflated(self, X: sparse.csr_array, years: np.ndarray) -> sparse.csr_array:
        return _deflate(X, self.money, self.trend.level(years))

    def normalised(self, learnt: pl.DataFrame, later: pl.DataFrame) -> Self:
        """For `later` members, whose rows have this model's `expected_cost`.

        If everyone has more visits, codes or history than before, scores rise. What that did to
        costs is in the trend, and would count twice. So the mean for an age and sex is held where
        it was in `learnt`, as far as the members are enough for the trend to have seen the change.
        """
        cell = [(pl.col("age") // 10).alias("decade"), pl.col("sex")]
        usual = learnt.group_by(cell).agg(pl.col("usual").mean())
        both = later.with_columns(cell).join(
            usual, on=["decade", "sex"], nulls_equal=True, maintain_order="left"
        )
        if both.is_empty():
            return self
        before = both["usual"].to_numpy()
        now = both["expected_cost"].to_numpy() / self.trend.level(in_years(both["year_end"]) + 1)
        noise = np.sum((now / now.sum() - before / before.sum()) ** 2)
        credibility = STEP_SD**2 / (STEP_SD**2 + noise)
        return replace(self, factor=float((before.sum() / now.sum()) ** credibility))


@dataclass(frozen=True)
class Explainer:
    """Contributions at one cut-off, as shares of a typical member's cost."""

    model: CostModel
    year: float

    def contributions(self, X: sparse.csr_array, exact: bool = False) -> np.ndarray:
        blend = self.model.blend
        found = blend.contributions(self.model.deflated(X, np.full(X.shape[0], self.year)), exact)
        return found / np.median(blend.calibration.means)


def _deflate(X: sparse.csr_array, money: tuple[int, ...], level: np.ndarray) -> sparse.csr_array:
    by_entry = np.where(np.isin(X.indices, money), level.repeat(np.diff(X.indptr)), 1)
    return sparse.csr_array(((X.data / by_entry).astype(X.dtype), X.indices, X.indptr), X.shape)
