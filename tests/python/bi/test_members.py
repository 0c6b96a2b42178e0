"""The demo's tables of members and money, against its input and independent arithmetic."""

import numpy as np
import polars as pl
from polars import col
from pytest import approx
from scipy import stats


def test_every_cut_holds_all_covered_cost_and_cover(demo):
    whole = demo.rows("""
        select sum(total_cost + prescription_cost), sum(member_months) from bi.fact_member_months
    """)[0]
    cuts = demo.rows("""
        select
            dimension,
            sum(cost) filter (service_category = '(all)'),
            sum(cost) filter (service_category <> '(all)'),
            sum(member_months) filter (service_category = 'acute')
        from bi.cost_and_use group by dimension
    """)
    expected = (whole[0], whole[0], approx(whole[1]))
    names = ["(all)", "payer", "plan", "income", "region"]
    assert {name: tuple(rest) for name, *rest in cuts} == dict.fromkeys(names, expected)


def test_use_by_a_dimension_is_that_of_the_inputs_people(demo, population):
    poor = population.tables["patients"].filter(income="low")["patient_id"].implode()
    years = demo.frame("from marts.patient_years where year = 2023")
    own = years.filter(col("patient_id").is_in(poor))
    rate = demo.value("""
        select use_per_1000 from bi.cost_and_use
        where year = 2023 and value = 'low' and service_category = 'emergency'
    """)
    assert rate == approx(12000 * own["emergency_count"].sum() / own["member_months"].sum())


def test_a_trends_parts_add_up_to_the_change_in_the_yearly_rate(demo):
    rows = demo.frame("""
        select mix_effect + use_effect + price_effect as parts, now.cost_per_member_month
            - before.cost_per_member_month as change
        from bi.cost_trend as trend
        join bi.cost_and_use as now using (year, dimension, value, service_category)
        join (select * replace (year + 1 as year) from bi.cost_and_use) as before
            using (year, dimension, value, service_category)
    """)
    assert rows.height > 300
    assert rows["parts"].to_numpy() == approx(rows["change"].to_numpy(), abs=1e-6)


def test_panels_intervals_are_those_of_a_scaled_poisson_count(demo):
    members = demo.frame("""
        select provider_id, sex, age, elixhauser_count, member_months,
            (total_cost + prescription_cost)::double as cost
        from marts.attribution join marts.patient_years using (patient_id, year) where year = 2023
    """)
    alike = ["sex", "band", "conditions"]
    months = col("member_months")
    rows = members.with_columns(
        band=np.digitize(members["age"], [18, 45, 65, 80]),
        conditions=np.digitize(members["elixhauser_count"], [1, 2, 3, 5, 7]),
    ).with_columns(expected=(months * col("cost").sum() / months.sum()).over(alike))
    spread = ((col("cost") - col("expected")) ** 2).sum() * pl.len() / (pl.len() - 1).clip(1)
    panels = (
        rows.with_columns(variance=(months * spread / months.sum()).over(alike))
        .group_by("provider_id")
        .agg(col("cost", "expected", "variance").sum())
        .join(demo.frame("from bi.panels where year = 2023 and members >= 20"), on="provider_id")
    )
    lump = (panels["variance"] / panels["expected"]).to_numpy()
    count, scale = panels["cost"].to_numpy() / lump, lump / panels["expected"].to_numpy()
    assert panels.height > 50
    # Byar's limits approximate these.
    low, high = stats.gamma.ppf(0.025, count) * scale, stats.gamma.ppf(0.975, count + 1) * scale
    assert panels["cost_ratio"].to_numpy() == approx(count * scale, abs=0.005)
    assert panels["cost_ratio_low"].to_numpy() == approx(low, abs=0.03)
    assert panels["cost_ratio_high"].to_numpy() == approx(high, rel=0.01)


def test_a_dimension_audits_the_models_and_is_no_feature(demo):
    sizes = demo.frame("""
        select dimension, sum(value) from ml.subgroup_metrics
        where task = 'admission' and split = 'test' and metric = 'rows' group by dimension
    """)
    everyone = dict(sizes.rows())["sex"]
    assert dict(sizes.rows()).items() >= {"income": everyone, "region": everyone}.items()
    assert demo.value("select count(*) from ml.predictive_ratios where dimension = 'income'") == 3
    assert not demo.rows("""
        select name from marts.patient_code_features where name similar to '.*(income|region).*'
    """)


def test_all_bill_lines_are_published(demo):
    kept = (
        "select rows_kept, amount_kept from quality.reconciliation where source_table = 'charges'"
    )
    assert demo.rows("select count(*), sum(amount) from marts.charges") == demo.rows(kept)
