"""Itemised bills, with reversals and a few stays billed far too high. Money is whole cents."""

import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.columns import as_date, as_money, event_keys, identifier, unless, visit_id
from wardhouse.demo.days import DAYS_IN_YEAR
from wardhouse.demo.draws import noise
from wardhouse.demo.visits import IS_INPATIENT

YEARLY_INFLATION = 0.03
AGE_EFFECT = 0.004
OVERBILLED_SHARE = 0.015
OVERBILLED_CATEGORIES = ["drugs", "materials", "tests"]
# The excess, as a multiple of the honest bill.
EXCESS_RANGE = (0.7, 1.8)
REVERSED_SHARE = 0.004
UNNUMBERED_SHARE = 0.01
UNLINKED_SHARE = 0.01
PATIENT_SHARE = {"inpatient": 0.05, "emergency": 0.15, "outpatient": 0.2, "other": 0.2}
CONSULTATION_CODES = {
    "inpatient": "99222",
    "emergency": "99284",
    "outpatient": "99213",
    "other": "99442",
}


def draw_bills(
    rng: Generator, visits: pl.DataFrame, final_day: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns the charges table, and the truth about overbilled stays."""
    visits = visits.with_columns(inflation=_inflation(final_day))
    stays = visits.filter(IS_INPATIENT)
    honest = _stay_lines(rng, stays)
    excess = _draw_overbilling(rng, stays, honest)
    # Hidden in the category's own line, so that only its size gives it away.
    billed = honest.join(
        excess, on=["visit", "category"], how="left", maintain_order="left"
    ).select("visit", "category", cents=pl.col("cents") + pl.col("excess").fill_null(0))
    lines = _with_reversals(rng, pl.concat([billed, *_visit_lines(rng, visits)]))
    overbilling = excess.select(visit_id(), "category", excess=as_money(pl.col("excess")))
    return _charges_table(rng, lines, visits), overbilling


def screening_bills(screenings: pl.DataFrame, visits: pl.DataFrame, final_day: int) -> pl.DataFrame:
    lines = screenings.join(visits.drop("code"), on="visit", maintain_order="left")
    cents = (100 * pl.col("price") * _inflation(final_day)).round()
    return lines.with_columns(day="start").select(
        identifier("T", pl.int_range(pl.len())).alias("charge_id"),
        *event_keys(),
        category=pl.lit("tests"),
        amount=as_money(cents),
        patient_amount=as_money(0 * cents),
        code="code",
        paid_date=as_date("paid"),
    )


def _inflation(final_day: int) -> pl.Expr:
    """The catalogues' prices are those of the final day."""
    return (1 + YEARLY_INFLATION) ** ((pl.col("start") - final_day) / DAYS_IN_YEAR)


def _lines(visits: pl.DataFrame, category: str, price: pl.Expr) -> pl.DataFrame:
    cents = (100 * price * pl.col("inflation")).round().cast(pl.Int64)
    return visits.select("visit", category=pl.lit(category), cents=cents).filter(
        pl.col("cents") > 0
    )


def _visit_lines(rng: Generator, visits: pl.DataFrame) -> list[pl.DataFrame]:
    lines = []
    for setting, category, chance, price in catalogue("visit_prices").iter_rows():
        seen = visits.select("visit", "setting", "inflation").filter(setting=setting)
        billed = seen.filter(rng.random(len(seen)) < chance)
        lines.append(_lines(billed, category, pl.lit(price * noise(rng, 0.3, len(billed)))))
    return lines


def _stay_lines(rng: Generator, stays: pl.DataFrame) -> pl.DataFrame:
    diseases = catalogue("admissions").select("code", "intensity", "surgery_fee", "implant")
    stays = stays.join(diseases, on="code", maintain_order="left").with_columns(
        days=(pl.col("end") - pl.col("start")).clip(1),
        level=catalogue("hospitals")["price_level"].gather(stays["hospital"])
        * noise(rng, 0.06, len(stays))
        * (AGE_EFFECT * (stays["age"] - 55)).exp(),
    )
    operation_price = {"surgery": pl.col("surgery_fee"), "materials": pl.col("implant")}
    lines = []
    for item in catalogue("stay_prices").iter_rows(named=True):
        price = item["per_stay"] * ~pl.col("transferred_in") + item["per_day"] * pl.col("days")
        if item["follows_intensity"]:
            price *= pl.col("intensity")
        price += pl.col("operated") * operation_price.get(item["category"], 0)
        price *= pl.when("complicated").then(item["complication_ratio"]).otherwise(1)
        price *= pl.col("level") * pl.lit(noise(rng, 0.15, len(stays)))
        lines.append(_lines(stays, item["category"], price))
    return pl.concat(lines)


def _draw_overbilling(rng: Generator, stays: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    whole = stays.filter(~pl.col("transferred_in"), ~pl.col("transferred_out")).select("visit")
    chosen = whole.filter(rng.random(len(whole)) < OVERBILLED_SHARE).join(
        lines.group_by("visit").agg(pl.col("cents").sum()), on="visit", maintain_order="left"
    )
    category = rng.integers(len(OVERBILLED_CATEGORIES), size=len(chosen))
    return chosen.select(
        "visit",
        category=pl.Series(OVERBILLED_CATEGORIES).gather(category),
        excess=(chosen["cents"] * rng.uniform(*EXCESS_RANGE, len(chosen))).cast(pl.Int64),
    )


def _with_reversals(rng: Generator, lines: pl.DataFrame) -> pl.DataFrame:
    """Some lines are first billed a quarter too high, and taken back."""
    mistaken = lines.filter(rng.random(len(lines)) < REVERSED_SHARE).with_columns(
        pl.col("cents") * 5 // 4
    )
    reversals = mistaken.with_columns(-pl.col("cents"))
    return pl.concat([mistaken, reversals, lines]).sort("visit", maintain_order=True)


def _charges_table(rng: Generator, lines: pl.DataFrame, visits: pl.DataFrame) -> pl.DataFrame:
    # Decided by visit, so that a reversal is never parted from the line that it takes back.
    unlinked = rng.random(len(visits)) < UNLINKED_SHARE
    visit = visits.select(
        "patient",
        "undated",
        "setting",
        "paid",
        day="start",
        unlinked=unlinked,
        own_share=pl.col("setting").replace_strict(PATIENT_SHARE, return_dtype=pl.Float64),
    )[lines["visit"]]
    unnumbered = rng.random(len(lines)) < UNNUMBERED_SHARE
    return lines.hstack(visit).select(
        unless(unnumbered, identifier("B", pl.int_range(pl.len()))).alias("charge_id"),
        *event_keys(undated=pl.col("undated"), unlinked=pl.col("unlinked")),
        "category",
        amount=as_money(pl.col("cents")),
        patient_amount=as_money((pl.col("cents") * pl.col("own_share")).round()),
        code=pl.when(pl.col("category") == "consultation").then(
            pl.col("setting").replace_strict(CONSULTATION_CODES)
        ),
        paid_date=as_date("paid"),
    )
