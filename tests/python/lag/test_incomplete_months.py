"""Which months count, with paid dates and without."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from pytest import approx

from claims_lag import months_left_out
from support import build, write_input
from wardhouse.demo import generate

AS_OF = date(2024, 12, 31)


@pytest.mark.parametrize("population", [(7, 2_000, 0.02), (3, 15_000, 0.08), (1, 2_000, 0.04)])
def test_noise_seldom_moves_as_of_and_lag_always_does(models, population):
    rng = np.random.default_rng(0)
    assert (months_left_out(models, rng, population, [], 30) > 0).sum() <= 1
    found = months_left_out(models, rng, population, [0.1, 0.25, 0.6], 30)
    assert found.min() >= 1 and np.median(found) in (2, 2.5, 3)


def settled(models, unpaid=13, short=13, clear=False, fewer=True, enrolled=12, paid_from=1):
    """Each number is a month of 2024. November has only begun to fill, and 2030 is a stray."""
    starts = [*(date(2024, number, 1) for number in range(1, 12)), date(2030, 1, 1)]
    months = pl.DataFrame({"month_start": starts, "visit_count": [50] + [100] * 9 + [5, 1]})
    active, month = months.head(10), pl.col("month_start").dt.month()
    tables = {
        "int_visit_months": months.with_columns(is_active=pl.col("visit_count") >= 10),
        "int_completion": active.filter(month >= paid_from).with_columns(
            is_incomplete=month >= unpaid, first_paid_month=date(2024, paid_from, 1)
        ),
        "int_use_shortfalls": active.with_columns(
            is_incomplete=month >= short, is_clearly_short=clear, is_fewer=fewer
        ),
        "int_daily_use": active.select(date="month_start", is_enrolled=month <= enrolled),
    }
    for name, table in tables.items():
        models.given(f"intermediate.{name}", table)
    settings = pl.select(has_shifted_dates=False, data_start=pl.lit(None, pl.Date))
    models.given("input.input_settings", settings)
    found = models.run("int_data_end").row(0, named=True)
    assert found["data_end"] == date(2024, 11, 30)
    return found["first_month"].month, found["complete_to"].month, found["lag_method"]


def test_the_evidence_settles_the_first_and_last_complete_months(models):
    assert settled(models) == (1, 10, "few visits")
    assert settled(models, unpaid=9, short=8) == (1, 8, "paid dates")
    assert settled(models, unpaid=9, short=8, clear=True) == (1, 7, "use")
    assert settled(models, short=8) == (1, 7, "use")
    assert settled(models, short=8, clear=True, fewer=False) == (1, 10, "few visits")
    assert settled(models, enrolled=6) == (1, 6, "enrolment")
    assert settled(models, paid_from=3) == (2, 10, "few visits")


def test_the_demo_s_late_months_are_shown_and_enter_nothing(demo):
    lag = demo.frame("from quality.claims_lag").row(0, named=True)
    assert (lag["as_of"], lag["incomplete_months"], lag["method"]) == (AS_OF, 3, "paid dates")
    later = demo.frame("from bi.monthly_costs where not is_complete order by month_start")
    assert later["month_start"].to_list() == [date(2025, month, 1) for month in (1, 2, 3)]
    assert later["cost_per_member_month"].null_count() == 3
    assert later["completion_factor"].to_list() == approx([0.93, 0.67, 0.2], abs=0.03)
    usual = demo.value(
        "select avg(total_cost) from bi.monthly_costs where year(month_start) = 2024"
    )
    assert later["estimated_cost"].cast(float).mean() == approx(usual, rel=0.15)
    every_cent = "select sum(total_cost + uncovered_cost) from bi.monthly_costs"
    assert demo.value(every_cent) == demo.value("select sum(amount) from marts.charges")
    assert demo.value("select max(month_start) from bi.fact_member_months") < AS_OF
    assert demo.value("select max(start_date) from marts.encounters") == AS_OF
    subject = demo.value("select subject from quality.notices where topic = 'claims_lag'")
    assert subject == "2025-01 to 2025-03"


@pytest.mark.slow
def test_without_paid_dates_the_missing_claims_are_found_from_use(tmp_path):
    tables = generate(dirty=False).tables
    month = pl.col("start_date").str.head(7)
    missing = month.replace_strict({"2024-10": 0.1, "2024-11": 0.25, "2024-12": 0.6}, default=0)
    draws = pl.Series(np.random.default_rng(0).random(len(tables["visits"])))
    late = tables["visits"].filter(missing > draws)
    folder = write_input(
        tmp_path / "in",
        patients=tables["patients"],
        coverage=tables["coverage"],
        visits=tables["visits"].join(late, on="visit_id", how="anti"),
        charges=tables["charges"].join(late, on="visit_id", how="anti").drop("paid_date"),
    )
    db = build(folder, tmp_path / "out", "+monthly_costs +claims_lag")
    assert db.rows("select as_of, method, unpaid_cost from quality.claims_lag") == [
        (date(2024, 9, 30), "use", None)
    ]
    assert db.rows("""
        select month(month_start), is_complete, total_cost > 0, estimated_cost = total_cost
        from bi.monthly_costs where month_start >= '2024-09-01' order by month_start
    """) == [(9, True, True, True), *((number, False, True, None) for number in (10, 11, 12))]
