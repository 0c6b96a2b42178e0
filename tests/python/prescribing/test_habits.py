"""What a visit sees of its doctor's past, and what that is worth."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from planted_prescriptions import planted_tables
from wardhouse.tasks.prescribing import training
from wardhouse.tasks.prescribing.habits import MAX_VISITS, Habits
from wardhouse.tasks.prescribing.task import PrescribingTask
from wardhouse.tasks.prescribing.visits import Visits


def with_doctors(count, seed):
    """Each of 40 doctors always picks the same drug of a group."""
    tables = planted_tables(count, drugs=48, codes=60, seed=seed)
    doctor = pl.col("visit_id").cast(int) % 40
    rows = tables["rows"].with_columns(provider_id=pl.format(f"{seed} {{}}", doctor))
    favourite = pl.col("drug_group").str.slice(6).cast(int) * 8 + (doctor + seed) % 8
    drug = pl.when(level="substance").then(pl.format("drug {}", favourite)).otherwise("drug")
    labels = tables["labels"].with_columns(drug=drug).unique(["visit_id", "level", "drug"])
    habits = labels.join(rows, on="visit_id").join(
        tables["diagnoses"].filter("is_main"), on="visit_id"
    )
    return tables | {
        "rows": rows,
        "labels": labels,
        "history": tables["history"].clear(),
        "habits": habits.rename({"start_date": "known_date"}),
    }


def accuracy(visits, stored):
    rows = training.reuse(visits, stored).metrics
    return next(row["value"] for row in rows if row["metric"] == "top_k_accuracy")


@pytest.fixture(scope="module")
def learnt():
    return with_doctors(1500, seed=0)


@pytest.fixture(scope="module")
def stored(learnt):
    trained = training.train(Visits.of(**learnt)).stored
    return PrescribingTask.load(PrescribingTask.dump(trained))


def test_a_visit_sees_only_its_own_doctors_earlier_days():
    tables = planted_tables(8, drugs=8, codes=10)
    rows = (
        tables["rows"]
        .head(3)
        .with_columns(
            person_key=pl.lit("0"),
            provider_id=pl.Series(["a", None, "c"]),
            start_date=date(2024, 6, 15),
        )
    )
    diagnoses = tables["diagnoses"].with_columns(category=pl.lit("J06"), chapter=pl.lit("J"))
    past = [
        ("a", date(2024, 6, 14), "J06", "J", "same disease"),
        ("a", date(2024, 6, 1), "J20", "J", "same chapter"),
        ("a", date(2023, 6, 16), None, None, "a year ago"),
        ("a", date(2023, 6, 15), "J06", "J", "too old"),
        ("a", date(2024, 6, 15), "J06", "J", "same day"),
        ("a", date(2024, 6, 16), "J06", "J", "later"),
        ("b", date(2024, 6, 14), "J06", "J", "a colleague's"),
        *[("c", date(2024, 6, 2), "J06", "J", "same disease")] * MAX_VISITS,
        ("c", date(2024, 6, 1), "J06", "J", "too old"),
    ]
    columns = ["provider_id", "known_date", "category", "chapter", "drug"]
    habits = pl.DataFrame(past, columns, orient="row").with_row_index("visit_id")
    habits = habits.with_columns(system=pl.lit("icd10"), level=pl.lit("substance"))
    visits = Visits.of(rows, diagnoses, tables["history"], habits=habits)
    counted = Habits.of(visits, "substance", [row[-1] for row in past[:7]]).counted()
    for seen, each in zip([3, 2, 1], counted, strict=True):
        assert each.visits.ravel().tolist() == [seen, 0, MAX_VISITS]
        assert each.drugs[0].tolist() == [1] * seen + [0] * (7 - seen)
        assert (
            each.drugs[1:].sum(axis=1).tolist() == [0, MAX_VISITS] and not each.drugs[2, 1:].any()
        )


def test_a_doctors_favourites_are_found_though_the_model_never_met_that_doctor(stored):
    later = with_doctors(1000, seed=1)
    assert accuracy(Visits.of(**later), stored) > 0.7
    assert accuracy(Visits.of(**later | {"habits": None}), stored) < 0.3


def test_a_new_doctors_visits_lose_nothing(learnt, stored):
    without = training.train(Visits.of(**learnt | {"habits": None})).stored
    new = Visits.of(**with_doctors(400, seed=1) | {"habits": learnt["habits"]})
    own, other = (each.model.on(new) for each in (stored, without))
    rows = np.arange(len(new))
    np.testing.assert_array_equal(
        *(each.separate_chances(rows, each.histories())["substance"] for each in (own, other))
    )


def test_no_score_depends_on_its_own_day_or_a_later_one(stored):
    later = with_doctors(400, seed=1)
    day = later["rows"]["start_date"].sort()[200]
    later["rows"] = later["rows"].filter(pl.col("start_date") <= day)
    before = later | {"habits": later["habits"].filter(pl.col("known_date") < day)}
    assert_frame_equal(
        *(stored.score(Visits.of(**each)) for each in (later, before)), check_row_order=False
    )
