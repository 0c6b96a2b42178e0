"""Prescriptions, which follow a visit's diagnoses and the patient's age and earlier drugs."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_money, event_keys
from wardhouse.demo.draws import happens, noise

# How often a long-term drug is renewed when its condition is the main diagnosis, or another.
RENEWAL_AS_MAIN = 0.85
RENEWAL_AS_OTHER = 0.35
PRICE_LEVEL_BY_MAKER = {"Norvale": 1.0, "Aldermed": 1.3}
LIQUID_BELOW_AGE = 7
UNLINKED_SHARE = 0.03


def prescriptions_table(
    rng: Generator, cohort: Cohort, visits: pl.DataFrame, diagnoses: pl.DataFrame
) -> pl.DataFrame:
    chosen = _choose_substances(rng, cohort, visits, diagnoses)
    rows = chosen.hstack(visits.select("patient", "age", day="end")[chosen["visit"]]).join(
        catalogue("drugs"), on="substance", maintain_order="left"
    )
    size = len(rows)
    maker = rng.integers(len(PRICE_LEVEL_BY_MAKER), size=size)
    level = np.array(list(PRICE_LEVEL_BY_MAKER.values()))[maker] * noise(rng, 0.08, size)
    cents = np.rint(100 * rows["price"].to_numpy() * level)
    # Children pay nothing; adults a fixed fee and a fifth of the price, up to the whole price.
    copay = np.minimum(np.rint(250 + cents / 5), cents) * (rows["age"].to_numpy() >= 18)
    form = (
        pl.when((pl.col("form") == "tablets") & (pl.col("age") < LIQUID_BELOW_AGE))
        .then(pl.lit("liquid"))
        .otherwise("form")
    )
    return rows.with_columns(
        maker=pl.Series(list(PRICE_LEVEL_BY_MAKER)).gather(maker),
        cents=cents,
        copay=copay,
        filled=~happens(rng, np.minimum(0.06 + copay / 15_000, 0.4)),
        unlinked=rng.random(size) < UNLINKED_SHARE,
    ).select(
        *event_keys(unlinked=pl.col("unlinked")),
        product=pl.concat_str("substance", "maker", form, separator=" "),
        substance="substance",
        drug_group="drug_group",
        price=as_money(pl.col("cents")),
        copay=as_money(pl.col("copay")),
        filled="filled",
    )


def _choose_substances(
    rng: Generator, cohort: Cohort, visits: pl.DataFrame, diagnoses: pl.DataFrame
) -> pl.DataFrame:
    visit = visits.select("patient", "age", "died", "transferred_out")[diagnoses["visit"]]
    treatable = diagnoses.hstack(visit).filter(~pl.col("died"), ~pl.col("transferred_out"))
    by_code = treatable.partition_by("code", as_dict=True)
    chronic_codes = set(catalogue("conditions")["code"])
    parts = []
    for index, entry in enumerate(catalogue("treatments").iter_rows(named=True)):
        codes, substances = entry["codes"].split("|"), pl.Series(entry["substances"].split("|"))
        cases = pl.concat(by_code.get((code,), treatable.clear()) for code in codes).filter(
            pl.col("age").is_between(entry["from_age"], entry["below_age"] or np.inf, "left")
        )
        # One draw a patient keeps them on the same long-term drug; acute care is drawn afresh.
        if codes[0] in chronic_codes:
            renewal = np.where(cases["rank"].to_numpy() == 1, RENEWAL_AS_MAIN, RENEWAL_AS_OTHER)
            cases = cases.filter(happens(rng, renewal)).filter(pl.col("visit").is_first_distinct())
            habit = cohort.drug_habits.setdefault(index, rng.random(len(cohort)))
            draw = habit[cases["patient"].to_numpy()]
        else:
            draw = rng.random(len(cases))
        popularity = 1 / np.arange(1, len(substances) + 1)
        choice = np.searchsorted(entry["chance"] * popularity.cumsum() / popularity.sum(), draw)
        given = choice < len(substances)
        parts.append(
            cases.filter(given).select("visit", substance=substances.gather(choice[given]))
        )
    return pl.concat(parts).unique(maintain_order=True).sort("visit", maintain_order=True)
