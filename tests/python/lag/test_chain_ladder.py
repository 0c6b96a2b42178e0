"""Completion factors from paid dates."""

from datetime import date

import numpy as np
import polars as pl
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.genmod.families import Poisson

from claims_lag import LAST_DAY, chain_ladder, draw_claims, unpaid_errors

# Taylor and Ashe's (1983) payments, the usual example for Mack's method. Its years are months here.
TAYLOR_ASHE = [
    [357848, 766940, 610542, 482940, 527326, 574398, 146342, 139950, 227229, 67948],
    [352118, 884021, 933894, 1183289, 445745, 320996, 527804, 266172, 425046],
    [290507, 1001799, 926219, 1016654, 750816, 146923, 495992, 280405],
    [310608, 1108250, 776189, 1562400, 272482, 352053, 206286],
    [443160, 693190, 991983, 769488, 504851, 470639],
    [396132, 937085, 847498, 805037, 705960],
    [440832, 847631, 1131398, 1063269],
    [359480, 1061648, 1443370],
    [376686, 986608],
    [344014],
]
IS_PAID = pl.col("paid_date") <= LAST_DAY


@pytest.fixture(scope="module")
def claims():
    return draw_claims(np.random.default_rng(0), 2_000, years=2)


def test_the_textbook_triangle_has_its_known_reserves_and_errors(models):
    """The answers are those of chainladder 0.10.1, with Mack's rule for the last variance."""
    cells = [
        (date(2024, 3 + month, 1), date(2024, 3 + month + lag, 28), float(amount))
        for month, row in enumerate(TAYLOR_ASHE)
        for lag, amount in enumerate(row)
    ]
    months, total = chain_ladder(
        models, pl.DataFrame(cells, schema=["booked_date", "paid_date", "amount"], orient="row")
    )
    reserves = [0, 94634, 469511, 709638, 984889, 1419459, 2177641, 3920301, 4278972, 4625811]
    errors = [0, 75535, 121699, 133549, 261406, 411010, 558317, 875328, 971258, 1363155]
    assert months["unpaid"].to_list() == approx(reserves, abs=1)
    assert months["standard_error"].to_list() == approx(errors, abs=1)
    assert float(total["unpaid_cost"]) == approx(18_680_855.61, abs=0.01)
    spread = np.sqrt(np.log1p((2_447_095 / 18_680_856) ** 2))
    assert float(total["unpaid_high"] / total["unpaid_low"]) == approx(np.exp(2 * 1.96 * spread))


def test_the_estimates_are_those_of_a_poisson_regression(models, claims):
    months, _ = chain_ladder(models, claims.filter(IS_PAID))
    booked, paid = (12 * pl.col(c).dt.year() + pl.col(c).dt.month() for c in claims.columns[:2])
    sums = claims.filter(IS_PAID).group_by(month=booked - booked.min(), lag=paid - booked)
    cells = (
        pl.select(month=pl.int_range(24, dtype=pl.Int32))
        .join(pl.select(lag=pl.int_range(24, dtype=pl.Int32)), how="cross")
        .join(sums.agg(pl.sum("amount")), on=["month", "lag"], how="left")
        .fill_null(0)
        .to_pandas()
    )
    is_past = cells["month"] + cells["lag"] < 24
    fitted = smf.glm("amount ~ C(month) + C(lag)", cells[is_past], family=Poisson()).fit()
    to_come = (fitted.predict(cells) * ~is_past).groupby(cells["month"]).sum()
    assert months["unpaid"].to_list() == approx(to_come.tolist(), abs=0.5)


def test_it_agrees_with_the_chainladder_library(models, claims):
    """Its numba would hold back NumPy, so it is no dependency: `uv run --with chainladder`."""
    library = pytest.importorskip("chainladder")
    paid = claims.filter(IS_PAID)
    months, _ = chain_ladder(models, paid)
    triangle = library.Triangle(
        paid.to_pandas(), "booked_date", "paid_date", "amount", cumulative=False
    ).incr_to_cum()
    fitted = library.Chainladder().fit(triangle)
    assert months["ultimate"].to_list() == approx(fitted.ultimate_.values.ravel().tolist())


@pytest.mark.parametrize("extracted", [LAST_DAY, date(2024, 12, 12)])
def test_the_unpaid_amount_is_near_the_truth_on_any_day(models, extracted):
    errors = unpaid_errors(models, np.random.default_rng(1), 3_000, 8, extracted)
    assert errors["ratio"].mean() == approx(1, abs=0.1)
    assert errors["is_held"].sum() >= 6


def test_a_mistyped_date_and_older_claims_change_nothing(models, claims):
    _, plain = chain_ladder(models, claims.filter(IS_PAID))
    typo = claims.head(1).with_columns(paid_date=date(2042, 1, 1), amount=0.0)
    older = claims.head(500).with_columns(booked_date=date(2022, 11, 5)).filter(IS_PAID)
    _, spoiled = chain_ladder(models, pl.concat([claims.filter(IS_PAID), typo, older]))
    assert spoiled["unpaid_cost"] == plain["unpaid_cost"]


def test_claims_that_are_all_paid_or_all_billed_are_complete(models, claims):
    months, total = chain_ladder(models, claims)
    assert not months["is_incomplete"].any()
    assert total["unpaid_cost"] < 0.01 * months["billed"].mean()
    # A hospital has its bills from the start, and learns only later when they are paid.
    months, total = chain_ladder(models, claims.with_columns(pl.when(IS_PAID).then("paid_date")))
    assert total["unpaid_cost"] < 0.2 * claims.filter(~IS_PAID)["amount"].sum()


@pytest.mark.parametrize("paid_date", [pl.lit(None, pl.Date), pl.lit(LAST_DAY)])
def test_no_paid_dates_or_one_for_all_tell_nothing(models, claims, paid_date):
    months, total = chain_ladder(models, claims.with_columns(paid_date=paid_date))
    assert months.is_empty() and total["unpaid_cost"] is None
