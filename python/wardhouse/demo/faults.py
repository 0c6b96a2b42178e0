"""Plants the faults of real exports, and counts what a correct warehouse must do with them.

A row that must be rejected or is a duplicate is an extra row, so what is kept is the clean data.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.columns import identifier

FAULT_SHARE = 0.0005
UNTIDY_SHARE = 0.002
EVENT_TABLES = ["diagnoses", "surgeries", "charges", "prescriptions", "measurements"]
UNTIDY_SPELLINGS = {
    "patients": pl.col("sex").str.head(1).str.to_uppercase(),
    "visits": pl.col("setting").str.to_titlecase(),
    "diagnoses": pl.format(" {} ", pl.col("code").str.to_lowercase()).alias("code"),
    "prescriptions": pl.col("substance").str.to_uppercase() + " ",
}
DATE_COLUMNS = {
    "coverage": "start_date",
    "visits": "start_date",
    **dict.fromkeys(EVENT_TABLES, "date"),
}
OWN_IDS = {"patients": "patient_id", "visits": "visit_id", "charges": "charge_id"}
IMPOSSIBLE_DATE = pl.lit("2021-02-30")
NOTHING = pl.lit(None, pl.String)
LEDGER_SCHEMA = pl.Schema(
    {"source_table": pl.String(), "fault": pl.String(), "outcome": pl.String(), "rows": pl.Int64()}
)

Tables = dict[str, pl.DataFrame]


class Fault(NamedTuple):
    table: str
    name: str
    outcome: str
    rows: pl.DataFrame


def add_faults(rng: Generator, clean: Tables, last_year: int) -> tuple[Tables, pl.DataFrame]:
    """Returns the spoiled tables, and a ledger with one row for each table and fault."""
    tables, ledger = dict(clean), []
    for name, spelling in UNTIDY_SPELLINGS.items():
        table = tables[name]
        rows = _pick(rng, table, UNTIDY_SHARE)
        untidy = table[rows].select(spelling).to_series()
        tables[name] = table.with_columns(table[untidy.name].scatter(rows, untidy))
        ledger.append((name, "untidy spelling", "kept", len(rows)))

    faults = list(_Spoiler(rng, dict(tables), last_year).faults())
    for fault in faults:
        tables[fault.table] = pl.concat([tables[fault.table], fault.rows])
        ledger.append((fault.table, fault.name, fault.outcome, len(fault.rows)))
    return tables, pl.DataFrame(ledger, LEDGER_SCHEMA, orient="row").filter(pl.col("rows") > 0)


def _pick(rng: Generator, table: pl.DataFrame, share: float) -> np.ndarray:
    return np.sort(rng.choice(len(table), int(share * len(table)), replace=False))


def _shifted(column: str, days: int) -> pl.Expr:
    return (pl.col(column).str.to_date("%Y-%m-%d") + timedelta(days)).cast(pl.String)


class _Spoiler:
    """Makes faulty rows from copies of sound ones. Each has one fault, and so one right outcome."""

    def __init__(self, rng: Generator, tables: Tables, last_year: int) -> None:
        self.rng = rng
        self.tables = tables
        self.final_date = date(last_year, 12, 31).isoformat()
        self.ids_used = 0

    def faults(self) -> Iterator[Fault]:
        yield from self._repeats()
        yield from self._unreadable_values()
        yield from self._unknown_patients()
        yield from self._impossible_visits()

    def _sample(self, table: str) -> pl.DataFrame:
        return self.tables[table][_pick(self.rng, self.tables[table], FAULT_SHARE)]

    def _with_new_ids(self, rows: pl.DataFrame, column: str) -> pl.DataFrame:
        first, self.ids_used = self.ids_used, self.ids_used + len(rows)
        return rows.with_columns(identifier("X", first + pl.int_range(pl.len())).alias(column))

    def _rejected(self, table: str, name: str, rows: pl.DataFrame, **changes: pl.Expr) -> Fault:
        rows = rows.with_columns(**changes).select(self.tables[table].columns)
        if table in OWN_IDS:
            rows = self._with_new_ids(rows, OWN_IDS[table])
        # Equal faulty rows could fairly be counted either as rejected or as duplicates.
        return Fault(table, name, "rejected", rows.unique(maintain_order=True))

    def _repeats(self) -> Iterator[Fault]:
        for table in ("patients", "coverage", "diagnoses", "surgeries", "measurements"):
            yield Fault(table, "repeated row", "duplicate", self._sample(table))
        yield Fault(
            "charges", "repeated row", "duplicate", self._sample("charges").drop_nulls("charge_id")
        )
        repeated = self._sample("visits")
        yield Fault("visits", "repeated row", "duplicate", repeated)
        # Only the clinician differs, so the truth holds whichever of the two rows is kept.
        conflicting = (
            self._sample("visits")
            .filter(~pl.col("visit_id").is_in(repeated["visit_id"].to_list()))
            .with_columns(provider_id=pl.lit("locum"))
        )
        yield Fault("visits", "conflicting id", "rejected", conflicting)

    def _unreadable_values(self) -> Iterator[Fault]:
        cases = [
            *(
                (table, "unreadable date", day, IMPOSSIBLE_DATE)
                for table, day in DATE_COLUMNS.items()
            ),
            ("charges", "unreadable amount", "amount", pl.lit("pending")),
            ("prescriptions", "unreadable amount", "price", pl.lit("#VALUE!")),
            ("measurements", "unreadable value", "value", pl.lit("haemolysed")),
            ("diagnoses", "missing code", "code", NOTHING),
        ]
        for table, name, column, value in cases:
            yield self._rejected(table, name, self._sample(table), **{column: value})

        patients = self._rejected(
            "patients", "unreadable date", self._sample("patients"), birth_date=IMPOSSIBLE_DATE
        )
        yield patients
        visits = self._sample("visits").head(len(patients.rows))
        their_ids = pl.lit(patients.rows["patient_id"].head(len(visits)))
        yield self._rejected("visits", "patient was rejected", visits, patient_id=their_ids)

    def _unknown_patients(self) -> Iterator[Fault]:
        for table, day in DATE_COLUMNS.items():
            rows = self._with_new_ids(self._sample(table).drop_nulls(day), "patient_id")
            if table in EVENT_TABLES:
                rows = rows.with_columns(visit_id=NOTHING)
            yield self._rejected(table, "unknown patient", rows)

    def _impossible_visits(self) -> Iterator[Fault]:
        lives = self.tables["patients"].select("patient_id", "birth_date", "death_date")
        visits = self._sample("visits").join(lives, on="patient_id", maintain_order="left")
        day = _shifted("birth_date", -30)
        yield self._rejected("visits", "before birth", visits, start_date=day, end_date=day)

        day = _shifted("death_date", 30)
        dead = lives.filter(day <= pl.lit(self.final_date))
        visits = self._sample("visits").head(len(dead)).drop("patient_id")
        visits = visits.hstack(dead.head(len(visits)))
        yield self._rejected("visits", "after death", visits, start_date=day, end_date=day)

        backwards = self._rejected(
            "visits",
            "ends before it starts",
            self._sample("visits"),
            end_date=_shifted("start_date", -2),
        )
        yield backwards
        diagnoses = self._sample("diagnoses").head(len(backwards.rows))
        yield self._rejected(
            "diagnoses",
            "visit was rejected",
            diagnoses,
            visit_id=pl.lit(backwards.rows["visit_id"].head(len(diagnoses))),
            patient_id=NOTHING,
            date=NOTHING,
        )
