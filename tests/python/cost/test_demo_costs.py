"""The demo's published costs against what the generator planted."""

import numpy as np
import polars as pl
import pytest


def test_every_stay_with_a_cost_is_scored(demo):
    scores = demo.frame("from scores.stay_costs")
    stays = "select visit_id from marts.encounters where setting = 'inpatient' and total_cost > 0"
    assert set(scores["visit_id"]) == set(demo.frame(stays)["visit_id"])
    covered = scores.select(pl.col("actual_cost").is_between("cost_low", "cost_high").mean())
    assert 0.88 < covered.item() < 0.92
    ratio = float(scores["expected_cost"].sum()) / float(scores["actual_cost"].sum())
    assert ratio == pytest.approx(1, abs=0.005)


def test_planted_overbilling_is_found_with_its_category_and_amount(demo, population):
    scores, truth = demo.frame("from scores.stay_costs"), population.truth["overbilling"]
    padded = scores.join(truth, on="visit_id")
    assert padded["is_outlier"].mean() >= 0.9
    assert scores.join(truth, on="visit_id", how="anti")["is_outlier"].mean() <= 0.01
    found = padded.filter("is_outlier")
    assert (found["outlier_category"] == found["category"]).mean() > 0.95
    ratio = found["excess_amount"].cast(float) / found["excess"].cast(float)
    assert ratio.is_between(0.85, 1.15).all()


def test_the_stated_excess_is_that_of_the_padded_bills(demo, population):
    flags, truth = (
        demo.frame("from ml.cost_flags").row(0, named=True),
        population.truth["overbilling"],
    )
    clear = demo.frame("from scores.stay_costs where q_value <= 0.05")
    assert clear["visit_id"].is_in(truth["visit_id"].implode()).mean() >= 0.95
    assert flags["beyond_chance"] == clear.height
    assert float(flags["excess_amount"]) == pytest.approx(
        truth["excess"].cast(float).sum(), rel=0.1
    )


def test_a_complication_is_not_case_mix(demo):
    groups = "select distinct factor_group from marts.stay_factors where factor = 'complications'"
    assert demo.value(groups) == "stay"


def test_planted_drivers_come_out_on_top(demo):
    drivers = demo.frame(
        "from ml.cost_drivers where disease_group = '(all)' and kind = 'factor' "
        "order by contribution_weight desc"
    )
    raising = {"length of stay", "surgery", "complications", "age", "date"}
    assert set(drivers["name"].head(7)) == raising | {"disease", "hospital"}
    assert set(drivers.filter(pl.col("name").is_in(raising))["direction"]) == {"raises"}
    assert drivers.filter(name="hospital")["dearest_level", "cheapest_level"].row(0) == ("H8", "H5")
    associated = drivers.sort("membership_weight", descending=True)["name"].head(4)
    assert set(associated) <= raising


def test_hospitals_have_their_planted_price_levels(demo, population):
    hospitals = demo.frame("from ml.hospital_costs where disease_group = '(all)'").join(
        population.truth["hospitals"], on="facility_id"
    )
    observed = hospitals["observed_cost"].cast(float)
    true = hospitals["price_level"] * (observed / hospitals["price_level"]).sum() / observed.sum()
    np.testing.assert_allclose(hospitals["shrunk_ratio"], true, atol=0.05)
    severity = hospitals.select("facility_id", mean=pl.col("expected_cost") / pl.col("stays"))
    assert (
        severity.filter(pl.col("mean") > 1.2 * pl.col("mean").median())["facility_id"].item()
        == "H8"
    )
    verdicts = dict(hospitals["facility_id", "verdict"].rows())
    assert [verdicts[name] for name in ("H3", "H8", "H5")] == ["above", "above", "below"]


def test_funnel_limits_hold_the_true_ratio_of_small_groups(demo, population):
    rows = demo.frame("from ml.hospital_costs where disease_group <> '(all)'").join(
        population.truth["hospitals"], on="facility_id"
    )
    weight, level = pl.col("expected_cost").cast(float), pl.col("price_level")
    true = level / ((level * weight).sum() / weight.sum()).over("disease_group")
    found = rows.select(
        inside=(pl.col("ratio") / true).is_between("limit_95_low", "limit_95_high").mean(),
        raw=((pl.col("ratio") - true) ** 2).mean(),
        shrunk=((pl.col("shrunk_ratio") - true) ** 2).mean(),
    ).row(0, named=True)
    assert 0.91 < found["inside"] < 0.99
    assert found["shrunk"] < found["raw"]


def test_the_yearly_change_in_price_is_the_planted_inflation(demo):
    changes = demo.frame("from ml.cost_changes")
    parts = changes["case_mix_effect"] + changes["stay_effect"] + changes["price_effect"]
    assert (parts == changes["mean_cost"] - changes["earlier_mean_cost"]).all()
    overall = changes.filter(disease_group="(all)")
    growth = overall["price_effect"].cast(float) / overall["earlier_mean_cost"].cast(float)
    assert overall.height == 6 and growth.is_between(0.01, 0.05).all()
    assert growth.mean() == pytest.approx(0.03, abs=0.005)


def test_memberships_add_up_for_every_disease_that_is_not_pooled(demo):
    sums = demo.frame(
        "select disease, sum(membership) as total, sum(is_nearest::int) as nearest "
        "from scores.stay_clusters group by visit_id, disease"
    )
    np.testing.assert_allclose(sums["total"], 1)
    assert (sums["nearest"] == 1).all()
    own = demo.rows("select disease, stays from marts.diseases where not is_pooled")
    assert sorted(sums["disease"].value_counts().rows()) == sorted(own)


def test_benchmarks_agree_with_numpy(demo):
    stays = demo.frame(
        "select total_cost::double as cost, drugs_share from marts.stays "
        "where disease = 'icd10:J18' and facility_id = 'H1' and not has_complication"
    )
    row = demo.frame(
        "from marts.cost_benchmarks where disease_group = 'icd10:J18' and period = '(all)' "
        "and facility_id = 'H1' and population = 'uncomplicated'"
    ).row(0, named=True)
    assert row["stays"] == stays.height > 20
    for percent in (10, 25, 50, 75, 90):
        expected = np.percentile(stays["cost"], percent)
        assert float(row[f"cost_p{percent}"]) == pytest.approx(expected, abs=0.011)
    assert row["drugs_share"] == pytest.approx(
        np.average(stays["drugs_share"], weights=stays["cost"])
    )
