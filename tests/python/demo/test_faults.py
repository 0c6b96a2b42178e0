"""The ledger of faults, against a plain reading of the staging rules."""

from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from wardhouse.demo import generate

TABLES = [
    "patients",
    "coverage",
    "visits",
    "diagnoses",
    "surgeries",
    "charges",
    "prescriptions",
    "measurements",
]
REQUIRED = ["birth_date", "start_date", "code", "amount", "value"]
NUMBERS = ["amount", "price", "value"]


@pytest.fixture(scope="module")
def dirty():
    return generate(2_500, years=3)


@pytest.fixture(scope="module")
def clean():
    return generate(2_500, years=3, dirty=False)


def readable(table):
    dates = [name for name in table.columns if name.endswith("date")]
    parsed = {name: pl.col(name).str.to_date("%Y-%m-%d", strict=False) for name in dates}
    parsed |= {name: pl.col(name).cast(float, strict=False) for name in NUMBERS if name in table}
    required = set(REQUIRED) - ({"code"} if "amount" in table else set())
    return table.filter(
        *(pl.col(name).is_null() | value.is_not_null() for name, value in parsed.items()),
        *(pl.col(name).is_not_null() for name in required if name in table),
    )


def acceptable(name, table, kept):
    rows = readable(table)
    if name == "patients":
        return rows
    known = pl.col("patient_id").is_in(kept["patients"]["patient_id"].to_list())
    if name == "coverage":
        return rows.filter(known)
    if name != "visits":
        return rows.filter(known | pl.col("visit_id").is_in(kept["visits"]["visit_id"].to_list()))
    return (
        rows.join(kept["patients"], on="patient_id", maintain_order="left")
        .filter(
            pl.col("start_date").is_between(pl.col("birth_date"), pl.col("end_date")),
            pl.col("end_date") <= pl.col("death_date").fill_null(str(date.max)),
        )
        .select(table.columns)
    )


def without_duplicates(name, rows):
    if name == "prescriptions":
        return rows
    may_repeat = pl.col("charge_id").is_null() if name == "charges" else False
    return rows.filter(pl.struct(pl.all()).is_first_distinct() | may_repeat)


@pytest.fixture(scope="module")
def staged(dirty):
    """The rows kept, and the counts of the others."""
    kept, counts = {}, {}
    for name in TABLES:
        accepted = acceptable(name, dirty.tables[name], kept)
        rows = without_duplicates(name, accepted)
        duplicate = len(accepted) - len(rows)
        if name == "visits":
            rows = rows.filter(pl.col("visit_id").is_first_distinct())
        kept[name] = rows
        rejected = len(dirty.tables[name]) - len(rows) - duplicate
        counts[name] = {"duplicate": duplicate, "rejected": rejected}
    return kept, counts


@pytest.mark.parametrize("name", TABLES)
def test_the_ledger_counts_what_staging_finds(dirty, staged, name):
    ledger = dirty.truth["dirty_rows"].filter(source_table=name)
    _, counts = staged
    assert counts[name] == {
        outcome: ledger.filter(outcome=outcome)["rows"].sum() for outcome in counts[name]
    }
    assert ledger["rows"].sum() < 0.01 * len(dirty.tables[name])


@pytest.mark.parametrize("name", TABLES)
def test_what_is_kept_is_the_clean_data(clean, staged, name):
    def tidied(table):
        spelled = pl.selectors.by_name("code", "setting", "substance", require_all=False)
        sex = pl.selectors.by_name("sex", require_all=False)
        return table.with_columns(
            spelled.str.strip_chars().str.to_lowercase(), sex.str.head(1).str.to_lowercase()
        )

    kept, _ = staged
    assert_frame_equal(tidied(kept[name]), tidied(clean.tables[name]))


def test_only_dirty_data_has_faults(dirty, clean):
    assert clean.truth["dirty_rows"].is_empty()
    assert dirty.truth["dirty_rows"]["fault"].n_unique() == 13
    assert_frame_equal(dirty.truth["risk"], clean.truth["risk"])
