"""The demo's reasons, against its own records."""

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.project import project_dir
from wardhouse.tasks.features import SUMMARY, Feature
from wardhouse.tasks.reasons import top_factors

DATE = r"\d{4}-\d\d-\d\d"


class Given:
    def contributions(self, X, exact=False):
        return np.tile([0.9, 0.8, 0.7, 0.6, 0.0, 0.04], (X.shape[0], 1))


def test_sex_a_copayment_and_a_small_change_are_never_reasons():
    features = [
        *(
            Feature(SUMMARY, name)
            for name in ("is_female", "prescription_copay_12m", "visit_trend")
        ),
        Feature("measurement_change", "bmi"),
        Feature("measurement", "bmi"),
        Feature("diagnosis", "icd10:J00"),
    ]
    X = sparse.csr_array(np.array([[1, 50, 1, 0.2, 30, 1], [1, 50, 9, -5, 30, 1]]))
    phrases = pl.read_csv(project_dir() / "seeds" / "feature_phrases.csv")
    factors = top_factors(Given(), X, features, phrases, np.zeros(2, bool))
    assert factors.select("row", "name", "value").rows() == [(1, "visit_trend", 9), (1, "bmi", -5)]


def test_nine_in_ten_of_the_top_tier_get_a_named_and_dated_record(demo):
    top = demo.frame("from scores.patient_risk where tier = 'very high'")
    assert top["reasons"].str.contains(DATE).mean() >= 0.9
    admission = top.filter(outcome="admission")["reasons"]
    assert admission.str.contains(f"[a-z)] on {DATE}").mean() >= 0.9


def test_an_index_names_its_gravest_condition_on_the_day_it_was_last_recorded(demo):
    found = demo.rows("""
        select reason, max(date)
        from scores.patient_risk_reasons
        inner join bi.fact_diagnoses using (patient_id)
        inner join bi.dim_diagnosis using (diagnosis_key)
        where name = 'elixhauser_index' and category = 'I50' and year(date) > 2021
        group by outcome, patient_id, reason
    """)
    assert len(found) > 20
    assert np.mean([f"Heart failure on {day}" in reason for reason, day in found]) > 0.5
    assert all("Heart failure on" in reason for reason, _ in found)


def test_a_readmission_score_says_what_the_stay_was_for(demo):
    scores = demo.frame("from scores.readmission_risk where admitted_for is not null")
    assert scores.height > 0.9 * demo.value("select count(*) from scores.readmission_risk")
    assert scores["reasons"].str.starts_with("stay for " + scores["admitted_for"]).all()
    assert demo.rows(
        "from ml.feature_importance where task = 'readmission' and family like 'stay%'"
    )


def test_a_short_history_is_not_drift_in_the_demo(demo):
    assert not demo.rows("from ml.drift where is_drift")
    before, now = demo.rows(
        "select before, now from ml.drift "
        "where task = 'diabetes' and family = 'measurement' and name like 'bmi%'"
    )[0]
    assert 24 < before < 30 and abs(now - before) < 0.5
