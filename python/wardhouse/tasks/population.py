"""One outcome's rows of `int_risk_examples`. Where they are many, only a sample is read."""

from dataclasses import dataclass
from functools import cached_property

import duckdb
import polars as pl

# Several times what one fit takes, and enough to measure a model to the third decimal.
SAMPLE_ROWS = 300_000
# A rare outcome gets a larger sample, up to a limit, so as to hold this many events.
SAMPLE_EVENTS = 10_000
LARGEST_SAMPLE_ROWS = 1_000_000

IS_LABELLED = "(label is not null or is_censored)"
KEY_DIGITS = 8


def sampled_share(rows: int, events: int) -> float:
    """The share of people to learn from."""
    wanted = max(SAMPLE_ROWS, min(rows * SAMPLE_EVENTS / max(events, 1), LARGEST_SAMPLE_ROWS))
    return min(wanted / max(rows, 1), 1.0)


def people_between(low: float, high: float) -> str:
    """SQL for a random part of everyone, who lie between 0 and 1. A person's rows stay together."""
    first, last = (f"{round(end * (16**KEY_DIGITS - 1)):0{KEY_DIGITS}x}" for end in (low, high))
    return f"substr(person_key, 1, {KEY_DIGITS}) between '{first}' and '{last}'"


@dataclass(frozen=True)
class Population:
    connection: duckdb.DuckDBPyConnection
    table: str

    @cached_property
    def size(self) -> int:
        return self._count("true")

    @cached_property
    def share(self) -> float:
        return sampled_share(self._count(IS_LABELLED), self._count("label"))

    def to_learn_from(self) -> pl.DataFrame:
        return self._read(f"{IS_LABELLED} and {people_between(0, self.share)}")

    def person_years(self) -> pl.DataFrame:
        """The same people's single years, where the horizon is longer than one."""
        return self._read(f"label_first_year is not null and {people_between(0, self.share)}")

    def to_validate_on(self) -> pl.DataFrame:
        """Taken from the other end, where a stored model has seen the fewest."""
        return self._read(f"{IS_LABELLED} and {people_between(1 - self.share, 1)}")

    def to_score(self) -> pl.DataFrame:
        return self._read("is_scored", "patient_id, as_of, person_key")

    @cached_property
    def latest_size(self) -> int:
        return self._count(self._is_latest)

    def latest_sample(self) -> pl.DataFrame:
        share = min(SAMPLE_ROWS / self.latest_size, 1.0)
        return self._read(f"{self._is_latest} and {people_between(0, share)}")

    @property
    def _is_latest(self) -> str:
        """Discharges of every year are scored, but a capacity and drift are about the last."""
        return f"is_scored and year_end = (select max(year_end) from {self.table} where is_scored)"

    def _count(self, condition: str) -> int:
        query = f"select count(*) from {self.table} where {condition}"
        return self.connection.sql(query).fetchall()[0][0]

    def _read(self, condition: str, columns: str = "*") -> pl.DataFrame:
        return self.connection.sql(
            f"select {columns} from {self.table} where {condition} "
            "order by year_end, person_key, as_of"
        ).pl()
