"""A measured effect in the decision, what a trial is worth, and the holdout."""

import duckdb
import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy import stats

from wardhouse.decision.programme import Appraisal
from wardhouse.pipeline.steps.measured_effect import known_effect
from wardhouse.settings import Settings
from wardhouse.settings.programme import Programme

COLUMNS = ["programme", "design", "relative_change", "relative_low", "relative_high"]
HEART = "heart", "observational", -0.2, -0.3, -0.1
TRIAL = "heart (trial)", "trial", -0.1, -0.25, 0.05
UNFINISHED = "heart (trial)", "trial", None, None, None
LUNG = "lung", "observational", None, None, None


def known(name, *rows):
    programme = {"name": name, "cost_per_patient": 1, "effect": "measured"}
    written = Settings.model_validate({"programme": programme}).model_dump_json()
    settings = Settings.model_validate_json(written)
    effects = pl.DataFrame(list(rows), COLUMNS, orient="row").with_columns(
        pl.col("programme").cast(pl.String),
        outcome=pl.lit("admission"),
        estimate="relative_change",
        message=pl.lit("No estimate: too few."),
    )
    return known_effect(settings.programme, settings, duckdb.from_arrow(effects.to_arrow()))


@pytest.mark.parametrize(
    ("name", "rows", "source", "mean", "width"),
    [
        ("Heart", [HEART, LUNG], "measured", 0.2, 0.2),
        ("programme", [HEART], "measured", 0.2, 0.2),
        ("heart", [HEART, TRIAL], "trial", 0.1, 0.3),
        ("heart", [HEART, UNFINISHED], "measured", 0.2, 0.2),
        ("programme", [HEART, ("programme (trial)", *UNFINISHED[1:])], "measured", 0.2, 0.2),
        ("programme", [HEART, ("programme (trial)", *TRIAL[1:])], "trial", 0.1, 0.3),
    ],
)
def test_the_estimate_reaches_the_decision_with_its_uncertainty(name, rows, source, mean, width):
    found = known(name, *rows)
    assert found.source == source
    ends = found.programme.effect.quantile(np.array([0.025, 0.975]))
    assert ends == approx([mean - width / 2, mean + width / 2])


@pytest.mark.parametrize(
    ("name", "rows", "message"),
    [
        ("heart", [], "takes an enrolments table"),
        ("lung", [HEART, LUNG], "No estimate: too few"),
        ("kidney", [HEART], "the one that was measured: 'heart'"),
        ("programme", [HEART, LUNG], "'heart', 'lung'"),
    ],
)
def test_without_its_own_estimate_the_decision_is_skipped(name, rows, message):
    found = known(name, *rows)
    assert found.programme is None
    assert message in found.message


def test_a_trial_s_worth_agrees_with_the_normal_loss_function():
    """A thousand alike, so that the choice is all or none. It breaks even at an effect of 15%."""
    effect = {"mean": 0.2, "sd": 0.1}
    programme = Programme(cost_per_patient=450, effect=effect, event_cost=10_000)
    appraisal = Appraisal(programme, np.full(1000, 0.3), np.full(1000, 10_000.0), None)

    def worth(spread):
        z = 0.05 / spread
        return 3e6 * spread * (stats.norm.pdf(z) - z * stats.norm.sf(z))

    assert appraisal.total()["value_of_knowing_effect"] == approx(worth(0.1), rel=0.01)
    # 60 events are expected among those held out, and 192 among the rest.
    error = 0.8 * (1 / 60 + 1 / 192) ** 0.5
    assert appraisal.value_of_trial(0.2) == approx(worth(0.01 / np.hypot(0.1, error)), rel=0.01)


def test_a_bare_share_is_a_holdout():
    assert Settings.model_validate({"holdout": "20%"}).holdout.share == 0.2
    with pytest.raises(ValueError, match=r"0\.5"):
        Settings.model_validate({"holdout": 20})
