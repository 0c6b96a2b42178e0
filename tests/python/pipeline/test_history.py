"""Which deliveries may carry on a folder's score history."""

from datetime import date

import duckdb
import pytest

from wardhouse.errors import UsageError
from wardhouse.pipeline.history import keeps_history

SCORED, LATER = date(2023, 12, 31), date(2024, 12, 31)
BORN = "make_date(1930 + (hash(n) % 80)::int, 3, 7)"
STRANGERS = "make_date(1930 + (hash(n + 7777) % 80)::int, 3, 7)"


def deliver(first, last, born=BORN, as_of=SCORED, replace=False, scored=1000):
    """Patients `first` to `last`, into a folder that scored 0 to 999."""
    people = "(select n::text patient_id, {} birth_date, 'kept' status from range({}, {}) t(n))"
    with duckdb.connect() as db:
        return keeps_history(
            db,
            history=f"(select n::text patient_id, date '{SCORED}' as_of from range({scored}) t(n))",
            published=people.format(BORN, 0, 1000),
            incoming=people.format(born, first, last),
            as_of=as_of,
            place="out",
            replace=replace,
        )


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    "delivery",
    [
        {"first": 0, "last": 1000},
        {"first": 100, "last": 1100},
        {"first": 0, "last": 20_000},
        {"first": 0, "last": 1000, "born": f"make_date(year({BORN}), 7, 3)"},
        {"first": 700, "last": 1700, "as_of": LATER},
        {"first": 0, "last": 0},
        {"first": 5000, "last": 6000, "scored": 0},
    ],
)
def test_a_corrected_or_later_delivery_carries_the_history_on(delivery, replace):
    assert deliver(**delivery, replace=replace)


@pytest.mark.parametrize("as_of", [SCORED, LATER])
@pytest.mark.parametrize("delivery", [(1000, 2000), (0, 1000, STRANGERS), (0, 100, STRANGERS)])
def test_another_population_is_refused_unless_it_is_to_replace_the_history(delivery, as_of):
    with pytest.raises(UsageError, match=r"history of another population.*--replace"):
        deliver(*delivery, as_of=as_of)
    assert not deliver(*delivery, as_of=as_of, replace=True)


def test_a_part_of_the_population_replaces_that_dates_scores_only_when_told_to():
    with pytest.raises(UsageError, match=r"scores of 2023-12-31.*fewer than 51%"):
        deliver(0, 500)
    assert deliver(0, 500, replace=True)


def test_scored_patients_count_though_a_later_delivery_dropped_them():
    with pytest.raises(UsageError, match=r"scores of 2023-12-31.*fewer than 21%"):
        deliver(0, 1000, scored=5000)
    assert deliver(0, 5000, scored=5000)
